//! Puzzles, and where they come from.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use bincube::Error;
use bincube::sudoku::{self, Experiment, Generator, Grid, Model, Record, Variant};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::call::{call, exception, named, seconds, whole};

#[pyclass(frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Puzzle(pub sudoku::Puzzle);

type Bounded<B> = (String, B, B);
type Entry = (usize, usize, i64);
/// The variables, the constraints, and the matrix's entries.
type Parts = (Vec<Bounded<i64>>, Vec<Bounded<Option<i64>>>, Vec<Entry>);

#[pymethods]
impl Puzzle {
    fn clues(&self) -> &[u8] {
        self.0.clues().digits()
    }

    fn line(&self) -> String {
        self.0.line(self.0.clues())
    }

    fn variant(&self) -> &str {
        self.0.variant_name()
    }

    fn rules(&self) -> Vec<String> {
        self.0.rules()
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let format = named("format", format)?;
        call(py, |_| self.0.write(format))
    }

    fn model(&self, py: Python<'_>, drop: Vec<String>, formulation: &str, sums: &str) -> PyResult<Parts> {
        let (formulation, sums) = (named("formulation", formulation)?, named("sums", sums)?);
        call(py, |_| {
            let model = Model::new(Experiment::new(&self.0, &drop)?, formulation, sums)?;
            let (mut rows, mut entries) = (Vec::new(), Vec::new());
            for (number, row) in model.constraints().enumerate() {
                entries.extend(row.terms.iter().map(|&(variable, coefficient)| (number, variable, coefficient)));
                rows.push((row.name, row.lower, row.upper));
            }
            Ok((model.variables().map(|x| (x.name, x.lower, x.upper)).collect(), rows, entries))
        })
    }
}

#[derive(FromPyObject)]
pub enum Source {
    Text(PyBackedStr),
    Read(Puzzle),
    /// A file's content, with any number of puzzles.
    File(PyBackedBytes),
    Digits(Vec<i64>),
}

/// What the reader wants the user to know, each said once.
#[derive(Default)]
pub struct Notes(Mutex<BTreeSet<String>>);

impl Notes {
    fn take_from(&self, record: Record) -> sudoku::Puzzle {
        record.note.into_iter().for_each(|note| _ = self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(note));
        record.puzzle
    }

    pub fn warn(self, py: Python<'_>) -> PyResult<()> {
        let notes = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let warn =
            |note: &String| PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note.replace('\0', ""))?, 3);
        notes.iter().try_for_each(warn)
    }
}

#[pyclass(frozen)]
pub struct Reader {
    of_text: sudoku::Reader,
    variant: Option<Variant>,
    rules: String,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(name: Option<&str>, toml: Option<&str>, rules: String, symbols: Option<&str>) -> PyResult<Self> {
        let build = || {
            let variant = name.map(str::parse).transpose()?.or(toml.map(Variant::from_toml).transpose()?);
            let reader = variant.iter().fold(sudoku::Reader::new(), sudoku::Reader::variant).rules(&rules)?;
            Ok(Self { of_text: symbols.into_iter().try_fold(reader, sudoku::Reader::symbols)?, variant, rules })
        };
        build().map_err(exception)
    }

    fn one(&self, py: Python<'_>, source: Source) -> PyResult<Puzzle> {
        let notes = Notes::default();
        let puzzle = call(py, |_| self.puzzle(&source, &notes))?;
        notes.warn(py).map(|()| Puzzle(puzzle))
    }

    fn all(&self, py: Python<'_>, sources: Vec<Source>) -> PyResult<Vec<Puzzle>> {
        let notes = Notes::default();
        let puzzles = call(py, |_| self.puzzles(&sources, &notes).map(|puzzle| puzzle.map(Puzzle)).collect())?;
        notes.warn(py).map(|()| puzzles)
    }

    /// The four in `how` are the size, the difficulty, the symmetry, and whether it must be minimal.
    fn generate(
        &self,
        py: Python<'_>,
        seed: i128,
        count: i128,
        how: (Option<i128>, &str, &str, bool),
        time_limit: f64,
    ) -> PyResult<Vec<Puzzle>> {
        let (size, difficulty, symmetry, is_minimal) = how;
        let generator = Generator::new(&self.variant_or_classic())
            .difficulty((difficulty != "any").then(|| named("difficulty", difficulty)).transpose()?)
            .symmetry(named("symmetry", symmetry)?)
            .minimal(is_minimal)
            .time_limit(seconds("time_limit", time_limit)?);
        let generator = size.map(|size| whole("size", size)).transpose()?.into_iter().fold(generator, Generator::size);
        let (seed, count, mut puzzles) = (whole("seed", seed)?, whole("count", count)?, Vec::new());
        call(py, |monitor| {
            generator.monitor(monitor).generate_many(seed, count, |made| puzzles.push(Puzzle(made.puzzle)))
        })?;
        Ok(puzzles)
    }
}

impl Reader {
    fn variant_or_classic(&self) -> Variant {
        self.variant.clone().unwrap_or_else(Variant::classic)
    }

    fn puzzle(&self, source: &Source, notes: &Notes) -> Result<sudoku::Puzzle, Error> {
        let read = |text: &str| self.of_text.read_one(text).map(|record| notes.take_from(record));
        match source {
            Source::Text(text) => read(text),
            Source::File(bytes) => read(&String::from_utf8_lossy(bytes)),
            Source::Read(Puzzle(puzzle)) if self.variant.is_some() => read(&puzzle.write(sudoku::Format::Json)?),
            Source::Read(Puzzle(puzzle)) => puzzle.with_rules(&self.rules),
            Source::Digits(digits) => {
                sudoku::Puzzle::new(Grid::new(digits.iter().copied())?, &self.variant_or_classic())?
                    .with_rules(&self.rules)
            }
        }
    }

    pub fn puzzles(
        &self,
        sources: &[Source],
        notes: &Notes,
    ) -> impl Iterator<Item = Result<sudoku::Puzzle, Error>> + Send {
        sources.iter().flat_map(move |source| -> Box<dyn Iterator<Item = _> + Send> {
            match source {
                Source::File(bytes) => {
                    let records = self.of_text.read(Cursor::new(bytes.to_vec()));
                    Box::new(records.map(|record| record.map(|record| notes.take_from(record))))
                }
                _ => Box::new(std::iter::once(self.puzzle(source, notes))),
            }
        })
    }
}
