//! Puzzles, and where they come from.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use bincube::sudoku::{self, Experiment, Grid, Record, Variant};
use bincube::{Error, Fault};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::call::{call, exception, named, whole};

#[pyclass(frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Puzzle(pub sudoku::Puzzle);

/// What an array holds where the board has no cell.
const HOLE: i64 = -2;

type Bounded<B> = (String, B, B);
type Entry = (usize, usize, i64);
/// The variables, the constraints, the matrix's entries, the costs, and whether those are the objective's negative.
type Parts = (Vec<Bounded<i64>>, Vec<Bounded<Option<i64>>>, Vec<Entry>, Vec<(usize, i64)>, bool);

#[pymethods]
impl Puzzle {
    fn clues(&self) -> &[u8] {
        self.0.clues().digits()
    }

    /// The rows and the columns.
    fn shape(&self) -> (usize, usize) {
        (self.0.clues().rows(), self.0.clues().columns())
    }

    /// The lowest digit and the highest.
    fn digits(&self) -> (u8, u8) {
        self.0.clues().digit_range().into_inner()
    }

    /// Their numbers among all places, in reading order.
    fn holes(&self) -> Vec<usize> {
        let grid = self.0.clues();
        places(grid).enumerate().filter(|&(_, (row, column))| !grid.has_cell(row, column)).map(|(at, _)| at).collect()
    }

    fn extra(&self) -> Vec<String> {
        self.0.clues().extra_names()
    }

    fn line(&self) -> String {
        self.0.clue_line()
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

    fn random_weights(&self, seed: i128) -> PyResult<String> {
        Ok(self.0.random_weights(whole("seed", seed)?))
    }

    fn with_rule(&self, line: &str) -> PyResult<Self> {
        self.0.with_rule(line).map(Self).map_err(exception)
    }

    fn model(&self, py: Python<'_>, drop: Vec<String>, formulation: &str, sums: &str) -> PyResult<Parts> {
        let formulation = named("formulation", formulation)?;
        let sums = named("sums", sums)?;
        call(py, |monitor| {
            let solver = sudoku::Solver::new().formulation(formulation).sums(sums).monitor(monitor);
            let model = solver.model(Experiment::new(&self.0, &drop)?)?;
            let mut rows = Vec::new();
            let mut entries = Vec::new();
            for (number, row) in model.constraints().enumerate() {
                entries.extend(row.terms.iter().map(|&(variable, coefficient)| (number, variable, coefficient)));
                rows.push((row.name, row.lower, row.upper));
            }
            let variables = model.variables().map(|x| (x.name, x.lower, x.upper)).collect();
            Ok((variables, rows, entries, model.costs().to_vec(), model.is_maximised()))
        })
    }
}

fn places(grid: &Grid) -> impl Iterator<Item = (usize, usize)> {
    (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| (row, column)))
}

/// An empty puzzle with the clues of an array such as `Puzzle.clues`.
pub fn filled(blank: &sudoku::Puzzle, values: &[i64], shape: Option<(usize, usize)>) -> Result<sudoku::Puzzle, Error> {
    let grid = blank.clues();
    let name = blank.variant_name();
    let rows = grid.rows();
    let columns = grid.columns();
    if values.len() != rows * columns || shape.is_some_and(|shape| shape != (rows, columns)) {
        return Err(Fault::from(format!("an array for variant {name} has the shape ({rows}, {columns})")).into());
    }
    let (lowest, highest) = grid.digit_range().into_inner();
    let empty = i64::from(lowest) - 1;
    let mut digits = Vec::new();
    for ((row, column), &value) in places(grid).zip(values) {
        let refusal = |cause| Fault::from(format!("r{}c{} holds {value}, {cause}", row + 1, column + 1)).into();
        match grid.has_cell(row, column) {
            true if (empty..=highest.into()).contains(&value) => digits.push(value - empty),
            true => {
                return Err(refusal(format!(
                    "which is neither a digit from {lowest} to {highest} nor {empty} for a blank"
                )));
            }
            false if value == HOLE || value == empty => {}
            false => return Err(refusal(format!("but is a hole in variant {name}"))),
        }
    }
    blank.with_digits(digits)
}

#[derive(FromPyObject)]
pub enum Source {
    Text(PyBackedStr),
    Read(Puzzle),
    /// A file's content, with any number of puzzles.
    File(PyBackedBytes),
    Digits(Vec<i64>),
    /// An array that only a variant with a board of its own can take.
    Oblong {
        shape: (usize, usize),
        values: Vec<i64>,
    },
    /// What Python already knows to be no grid.
    Refused {
        refusal: String,
    },
}

/// What the reader found besides puzzles: its notes for the user, and each record's id.
#[derive(Default)]
pub struct Notes(Mutex<(BTreeSet<String>, Vec<Option<String>>)>);

type Found = Result<(sudoku::Puzzle, Option<String>, Option<String>), Error>;

fn found(record: Result<Record, Error>) -> Found {
    record.map(|record| (record.puzzle, record.note, record.id))
}

impl Notes {
    fn take_from(&self, found: Found) -> Result<sudoku::Puzzle, Error> {
        let (notes, ids) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        ids.push(found.as_ref().ok().and_then(|(.., id)| id.clone()));
        found.map(|(puzzle, note, _)| (puzzle, notes.extend(note)).0)
    }

    /// Gives each note once, and returns the ids.
    pub fn warn(self, py: Python<'_>) -> PyResult<Vec<Option<String>>> {
        let (notes, ids) = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        for note in notes {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note.replace('\0', ""))?, 3)?;
        }
        Ok(ids)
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

    /// The same reader, told what a text's content doesn't show.
    fn told(&self, input_format: &str, index_order: Option<&str>, order: Option<i128>) -> PyResult<Self> {
        let mut of_text = self.of_text.clone().input_format(input_format).map_err(exception)?;
        if let Some(index_order) = index_order {
            of_text = of_text.index_order(index_order).map_err(exception)?;
        }
        if let Some(order) = order {
            of_text = of_text.order(whole("order", order)?).map_err(exception)?;
        }
        Ok(Self { of_text, variant: self.variant.clone(), rules: self.rules.clone() })
    }

    fn one(&self, py: Python<'_>, source: Source) -> PyResult<Puzzle> {
        let notes = Notes::default();
        let puzzle = call(py, |_| notes.take_from(self.only(&source)))?;
        notes.warn(py).map(|_| Puzzle(puzzle))
    }

    fn all(&self, py: Python<'_>, sources: Vec<Source>) -> PyResult<Vec<Puzzle>> {
        let notes = Notes::default();
        let puzzles = call(py, |_| self.puzzles(&sources, &notes).map(|puzzle| puzzle.map(Puzzle)).collect())?;
        notes.warn(py).map(|_| puzzles)
    }
}

impl Reader {
    fn variant_or_classic(&self) -> Variant {
        self.variant.clone().unwrap_or_else(Variant::classic)
    }

    fn only(&self, source: &Source) -> Found {
        let read = |text: &str| found(self.of_text.read_one(text));
        let plain = |puzzle: &sudoku::Puzzle| Ok((puzzle.with_rules(&self.rules)?, None, None));
        match source {
            Source::Text(text) => read(text),
            Source::Read(Puzzle(puzzle)) if self.variant.is_some() => read(&puzzle.write(sudoku::Format::Json)?),
            Source::Read(Puzzle(puzzle)) => plain(puzzle),
            Source::Digits(values) => match self.variant.as_ref().and_then(Variant::blank) {
                Some(blank) => plain(&filled(&blank, values, None)?),
                None => plain(&sudoku::Puzzle::new(Grid::new(values.iter().copied())?, &self.variant_or_classic())?),
            },
            Source::Oblong { shape, values } => {
                let refusal = || format!("a grid is N×N, or one list of its cells, but this has the shape {shape:?}");
                let blank = self.variant.as_ref().and_then(Variant::blank).ok_or_else(|| Fault::from(refusal()))?;
                plain(&filled(&blank, values, Some(*shape))?)
            }
            Source::Refused { refusal } => Err(Fault::from(refusal.as_str()).into()),
            Source::File(_) => {
                let mut records = self.each(source);
                let first = records.next().ok_or(Fault::from("there is no puzzle"))??;
                records
                    .next()
                    .map_or(Ok(first), |second| second.and(Err(Fault::from("there is more than one puzzle").into())))
            }
        }
    }

    fn each(&self, source: &Source) -> Box<dyn Iterator<Item = Found> + Send> {
        match source {
            Source::File(bytes) => Box::new(self.of_text.read(Cursor::new(bytes.to_vec())).map(found)),
            _ => Box::new(std::iter::once(self.only(source))),
        }
    }

    pub fn puzzles(
        &self,
        sources: &[Source],
        notes: &Notes,
    ) -> impl Iterator<Item = Result<sudoku::Puzzle, Error>> + Send {
        sources.iter().flat_map(|source| self.each(source)).map(|found| notes.take_from(found))
    }
}
