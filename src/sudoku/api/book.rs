//! From a plan to a printable book.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Generator;
use super::book_file::{Found, Part, Plan, Supply};
use super::files::Folder;
use crate::draw::book::{self, Entry, Section};
use crate::puzzle::VerdictKind;
use crate::setting::editing::{self, MOST_PUZZLES, UNGRADED};
use crate::setting::generate::{Failure, Made, Series};
use crate::setting::paper::fine_print;
use crate::setting::rate::Difficulty;
use crate::text::fault::fault;
use crate::work::deadline::Deadline;
use crate::work::parallel::{cores, map_numbered};
use crate::work::pipeline::Event;
use crate::{Error, Monitor};

/// The plan of a puzzle book, as `bincube book` reads it.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("plan.toml");
/// std::fs::write(&path, "title = 'Warm-up'\n[[sections]]\ncount = 2")?;
/// let book = bincube::sudoku::BookPlan::read(&path)?.seed(1).threads(1).make()?;
/// assert!(book.pdf.starts_with(b"%PDF") && book.warnings.is_empty());
/// # Ok::<(), bincube::Error>(())
/// ```
pub struct BookPlan {
    path: PathBuf,
    /// With no sections yet.
    book: book::Book,
    parts: Vec<(Part, Supply)>,
    folder: Folder,
    seed: Option<u64>,
    time_limit: Duration,
    threads: usize,
    monitor: Option<Monitor>,
}

/// What a [`BookPlan`] makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The file's content.
    pub pdf: Vec<u8>,
    /// The reader's notes, the puzzles that don't have exactly one solution, those that repeat others, and print that
    /// is finer than printers ask for.
    pub warnings: Vec<String>,
}

/// A book before it is printed.
pub(crate) struct Draft {
    pub book: book::Book,
    pub flaws: Vec<Flaw>,
}

/// A puzzle that isn't known to have exactly one solution.
pub(crate) struct Flaw {
    pub source: String,
    pub verdict: VerdictKind,
    pub grade: String,
}

/// Why a section could not be generated.
pub(crate) struct Setback<E> {
    pub place: String,
    pub cause: E,
}

impl BookPlan {
    /// Reads and checks a plan, and the files that it names. They are looked for beside it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let plan = Plan::read(path)?;
        let mut book = plan.paper.empty_book(plan.title.as_deref().unwrap_or("Sudoku"), plan.binding_margin)?;
        book.title_page = Some(plan.subtitle.into_iter().chain(plan.author).collect());
        let mut folder = Folder { path: path.parent().unwrap_or(Path::new("")).into(), files_read: vec![path.into()] };
        let mut parts = Vec::new();
        let mut total = 0;
        for (part, number) in plan.sections.into_iter().zip(1..) {
            let supply = part.supply(&mut folder).map_err(|cause| fault!("{}: {cause}", place(path, number)))?;
            total += supply.count();
            if total > MOST_PUZZLES {
                return Err(fault!("a book holds at most {MOST_PUZZLES} puzzles").into());
            }
            parts.push((part, supply));
        }
        let time_limit = Generator::USUAL_TIME;
        Ok(Self {
            path: path.into(),
            book,
            parts,
            folder,
            seed: plan.seed,
            time_limit,
            threads: cores(),
            monitor: None,
        })
    }

    /// Takes the place of the plan's own seed. With neither, the seed is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// For each puzzle. The default is 20 s.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// From 1 to 1,024. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 1024), ..self }
    }

    /// Lets a monitor cancel.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Whether it generates puzzles, and neither the plan nor [`seed`](Self::seed) gave a seed.
    pub fn lacks_seed(&self) -> bool {
        self.seed.is_none() && self.parts.iter().any(|(_, supply)| matches!(supply, Supply::Generated { .. }))
    }

    /// The plan, and the files that it names.
    pub fn files(&self) -> &[PathBuf] {
        &self.folder.files_read
    }

    /// Generates or solves the puzzles, and sets the pages.
    pub fn make(self) -> Result<Book, Error> {
        let mut warnings = self.notes();
        let monitor = self.monitor.clone();
        let draft = self.draft::<Error>().map_err(|Setback { place, cause }| match cause {
            Error::Undecided { reason } => Error::Undecided { reason: format!("{place}: {reason}") },
            Error::NoGrid => fault!("{place}: {cause}").into(),
            other => other,
        })?;
        Deadline::default().watched_by(monitor.as_ref()).unless_cancelled(())?;
        warnings.extend(draft.flaws.iter().map(|flaw| {
            format!("{}: it is {}, so the book marks it {:?}", flaw.source, flaw.verdict.word(), flaw.grade)
        }));
        warnings.extend(editing::repeats(&draft.book));
        let printed = draft.book.print();
        warnings.extend(fine_print(&draft.book, &printed));
        Ok(Book { pdf: printed.pdf, warnings })
    }

    /// What the reader remarked on the puzzles from files.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (_, supply) in &self.parts {
            let Supply::Read(puzzles) = supply else { continue };
            for Found { source, note, .. } in puzzles {
                notes.extend(note.as_ref().map(|note| format!("{source}: {note}")));
            }
        }
        notes
    }

    pub(crate) fn draft<E: From<Failure> + From<io::Error>>(mut self) -> Result<Draft, Setback<E>> {
        let mut flaws = Vec::new();
        for ((part, supply), number) in std::mem::take(&mut self.parts).into_iter().zip(1..) {
            let entries = match supply {
                Supply::Read(puzzles) => self.edit(&puzzles, &mut flaws),
                Supply::Generated { series, count } => self
                    .generate(*series, count, number)
                    .map_err(|cause| Setback { place: place(&self.path, number), cause })?,
            };
            self.book.sections.push(Section {
                title: part.title.unwrap_or(format!("Part {number}")),
                text: part.text,
                per_page: part.per_page,
                entries,
            });
        }
        Ok(Draft { book: self.book, flaws })
    }

    fn generate<E>(&self, series: Series, count: usize, section: u64) -> Result<Vec<Entry>, E>
    where
        E: From<Failure> + From<io::Error>,
    {
        // With one seed, sections that differ only in difficulty would have the same solutions.
        let seed = xxh3_64_with_seed(&section.to_le_bytes(), self.seed.unwrap_or(0));
        let monitor = self.monitor.clone();
        let series = Series { seed, monitor, time_limit: self.time_limit, is_graded: true, ..series };
        let mut entries = Vec::new();
        series.run::<E>(count as u64, self.threads, |event| {
            if self.monitor.as_ref().is_some_and(Monitor::poll) {
                return Err(Failure::Cancelled.into());
            }
            if let Event::Result((Made { puzzle, solution }, grade)) = event {
                let grade = grade.map_or(UNGRADED, Difficulty::name).into();
                entries.push(Entry { puzzle, grade, solution: Some(solution) });
            }
            Ok(())
        })?;
        Ok(entries)
    }

    fn edit(&self, puzzles: &[Found], flaws: &mut Vec<Flaw>) -> Vec<Entry> {
        let edited = map_numbered(puzzles.len(), self.threads, |at| {
            let deadline = Deadline::after(Some(self.time_limit)).watched_by(self.monitor.as_ref());
            editing::entry(puzzles[at].puzzle.clone(), deadline)
        });
        let mut entries = Vec::new();
        for (found, (entry, verdict)) in puzzles.iter().zip(edited) {
            if verdict != VerdictKind::Unique {
                flaws.push(Flaw { source: found.source.clone(), verdict, grade: entry.grade.clone() });
            }
            entries.push(entry);
        }
        entries
    }
}

impl fmt::Debug for BookPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BookPlan").field("path", &self.path).finish_non_exhaustive()
    }
}

fn place(plan: &Path, section: u64) -> String {
    format!("{}: section {section}", plan.display())
}
