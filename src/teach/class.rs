//! A class's puzzles, and the files that its students hand in.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::grade::{Grade, Outcome, Standing};
use crate::formats::json::joined;
use crate::puzzle::Puzzle;
use crate::text::fault::{Fault, fault};

const LARGEST_CLASS: usize = 10_000;
const LONGEST_NAME: usize = 60;

/// Puzzles, each under the name that its student's file has. [`Marker`](crate::sudoku::Marker) has an example.
#[derive(Clone, Debug, Default)]
pub struct Class {
    pub(crate) assignments: Vec<Assignment>,
    /// The source of each name, in lower case. Names that differ only in case would share a file.
    sources: HashMap<String, String>,
    has_ids: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub name: String,
    pub source: String,
    pub puzzle: Result<Puzzle, String>,
}

/// What a folder holds.
pub(crate) struct HandIns {
    /// Each name in lower case, with the files that have it, whatever their endings.
    pub by_name: BTreeMap<String, Vec<PathBuf>>,
    pub strays: Vec<PathBuf>,
}

/// One student's row of a gradebook. [`Marker`](crate::sudoku::Marker) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marked<G = Grade> {
    /// The puzzle's id, or else its number.
    pub id: String,
    /// The name of the answer's file. If there are several, commas part them.
    pub file: Option<String>,
    /// What came of it.
    pub grade: G,
}

/// With the fields of `bincube check --format json`.
impl serde::Serialize for Marked {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { id, file, grade } = self;
        let mut record = serde_json::json!({"id": id, "result": grade.result, "file": file, "detail": grade.detail(), "note": grade.note});
        if let Some(score) = grade.score {
            record = joined(record, score);
        }
        record.serialize(serializer)
    }
}

impl Class {
    /// With no puzzles yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn assign(
        &mut self,
        id: Option<&str>,
        source: String,
        puzzle: Result<Puzzle, String>,
    ) -> Result<(), Fault> {
        let number = self.assignments.len() + 1;
        if number > LARGEST_CLASS {
            return Err(fault!("a class has at most {LARGEST_CLASS} puzzles"));
        }
        let name = id.map_or(number.to_string(), as_file_name);
        if let Some(earlier) = self.sources.get(&name.to_lowercase()) {
            return Err(fault!("{earlier} and {source} would both be named {name:?}; give each its own id"));
        }
        self.sources.insert(name.to_lowercase(), source.clone());
        self.has_ids |= id.is_some();
        self.assignments.push(Assignment { name, source, puzzle });
        Ok(())
    }

    /// A single puzzle that has no id, and no file named after it, was set to everybody who has a file in the folders.
    pub(crate) fn enrolled_from(&self, folders: &[&Path]) -> Result<Cow<'_, Self>, Fault> {
        let ([Assignment { source, puzzle, .. }], false) = (&self.assignments[..], self.has_ids) else {
            return Ok(Cow::Borrowed(self));
        };
        let mut files = Vec::new();
        for folder in folders {
            let HandIns { by_name, strays } = self.hand_ins(folder)?;
            if by_name.values().any(|paths| !paths.is_empty()) {
                return Ok(Cow::Borrowed(self));
            }
            files.extend(strays.iter().map(|path| name_of(path).into_owned()));
        }
        let mut class = Self::new();
        for student in students_behind(&files) {
            class.assign(Some(student), source.clone(), puzzle.clone())?;
        }
        Ok(if files.is_empty() { Cow::Borrowed(self) } else { Cow::Owned(class) })
    }

    pub(crate) fn hand_ins(&self, folder: &Path) -> Result<HandIns, Fault> {
        let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = list().map_err(|error| fault!("can't read the folder {}: {error}", folder.display()))?;
        paths.sort();
        let mut by_name: BTreeMap<_, _> = self.sources.keys().map(|name| (name.clone(), Vec::new())).collect();
        let mut strays = Vec::new();
        for path in paths {
            let name = name_of(&path).to_lowercase();
            let stems = std::iter::successors(Some(&*name), |name| Some(name.rsplit_once('.')?.0));
            match stems.map(as_file_name).find(|stem| by_name.contains_key(stem)) {
                Some(stem) => by_name.entry(stem).or_default().push(path),
                None if name.starts_with('.') => {}
                None => strays.push(path),
            }
        }
        Ok(HandIns { by_name, strays })
    }
}

impl HandIns {
    /// Finds a student's one answer and marks it. The two functions say what kind of answer that is.
    pub fn mark<G: From<Grade>>(
        &self,
        Assignment { name, source, puzzle }: &Assignment,
        is_answer: impl Fn(&Path) -> bool,
        mark: impl Fn(&Puzzle, &Path) -> Result<G, String>,
    ) -> Marked<G> {
        let all = &self.by_name[&name.to_lowercase()];
        let answers: Vec<PathBuf> = all.iter().filter(|path| is_answer(path)).cloned().collect();
        let unreadable = |cause: &str| Grade::new(Outcome::Unreadable, cause);
        let grade = match (puzzle, &answers[..]) {
            (Err(cause), _) => {
                unreadable(&format!("the puzzle itself, at {source}: {cause}")).with(Standing::BadPuzzle).into()
            }
            (_, []) if all.is_empty() => Grade::new(Outcome::Missing, "no file has this name").into(),
            (_, []) => Grade::new(Outcome::Missing, format!("there is no answer, only {}", names_of(all))).into(),
            (Ok(puzzle), [path]) if path.is_file() => {
                mark(puzzle, path).unwrap_or_else(|cause| unreadable(&cause).into())
            }
            (_, [_]) => unreadable("this is not a plain file").into(),
            _ => unreadable("several files have this name; keep one").into(),
        };
        let file = (!answers.is_empty()).then(|| names_of(&answers));
        Marked { id: name.clone(), file, grade }
    }
}

/// The files' names without their endings, each once and in order. `ada.lp.sol` beside `ada.lp` is Ada's too.
fn students_behind(files: &[String]) -> impl Iterator<Item = &str> {
    let whole_names: HashSet<&str> = files.iter().map(String::as_str).collect();
    let mut students = BTreeMap::new();
    for file in files {
        let stem = file.rsplit_once('.').map_or(file.as_str(), |(stem, _)| stem);
        if !(stem.contains('.') && whole_names.contains(stem)) {
            students.entry(as_file_name(stem).to_lowercase()).or_insert(stem);
        }
    }
    students.into_values()
}

fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

fn names_of(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| name_of(path)).collect::<Vec<_>>().join(", ")
}

/// What could lead out of a folder, or is barred from names on some system, becomes `_`.
pub(crate) fn as_file_name(id: &str) -> String {
    let plain = |(at, c): (usize, char)| {
        if c.is_control() || r#"/\:*?"<>|"#.contains(c) || at == 0 && c == '.' { '_' } else { c }
    };
    id.trim().chars().take(LONGEST_NAME).enumerate().map(plain).collect()
}
