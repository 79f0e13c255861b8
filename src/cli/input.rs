//! From `INPUT` arguments to a stream of puzzles of any kind.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use super::guard::{self, Role};
use super::messages;
use super::text::with_flags;
use crate::Error;
use crate::sudoku::api::files::{self, Folder};
use crate::text::fault::Fault;
use crate::text::source::Record;

/// A puzzle, or why there is none, and where.
pub struct Item<P> {
    /// `top95.txt:1`
    pub source: String,
    pub puzzle: Result<P, String>,
    pub note: Option<String>,
    pub id: Option<String>,
    /// How much of the input had been read by then.
    pub bytes_read: u64,
}

type Items<P> = Box<dyn Iterator<Item = Item<P>> + Send>;

pub struct Stream<P> {
    pub items: Items<P>,
    /// Known only if all of the input is in plain files.
    pub total_bytes: Option<u64>,
}

enum Input {
    Stdin,
    File(PathBuf),
    Text { name: String, text: String },
}

pub struct Sources(Vec<Input>);

impl Sources {
    pub fn new(arguments: &[OsString], is_typed: impl Fn(&str) -> bool) -> Result<Self> {
        let input = |(index, argument): (usize, &OsString)| match argument.to_str() {
            Some("-") => Input::Stdin,
            // Dots alone are an empty grid, even where the system would take them for a folder.
            Some(text)
                if !Path::new(text).is_file() && is_typed(text) && (text.len() >= 16 || !Path::new(text).exists()) =>
            {
                Input::Text {
                    name: if index == 0 { "argument".into() } else { format!("argument {}", index + 1) },
                    text: text.into(),
                }
            }
            _ => Input::File(argument.into()),
        };
        let mut list: Vec<Input> = arguments.iter().enumerate().map(input).collect();
        if list.is_empty() {
            list.push(Input::Stdin);
            if io::stdin().is_terminal() {
                messages::note("reading from the terminal; Ctrl-D ends the input");
            }
        }
        for input in &list {
            match input {
                Input::Stdin => guard::claim_standard_stream(Role::Input)?,
                Input::File(path) => guard::claim(path, Role::Input)?,
                Input::Text { .. } => {}
            }
        }
        Ok(Self(list))
    }

    pub fn typed(text: String) -> Self {
        Self(vec![Input::Text { name: "typed".into(), text }])
    }

    pub fn read_with<P: Send + 'static, R>(
        self,
        reader: impl Fn(Box<dyn Read + Send>) -> R + Send + 'static,
    ) -> Stream<P>
    where
        R: Iterator<Item = Record<P>> + Send + 'static,
    {
        let length = |input: &Input| match input {
            Input::File(path) => fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len()),
            _ => None,
        };
        let total_bytes = self.0.iter().map(length).sum();
        let bytes_read = Arc::new(AtomicU64::new(0));
        let items = self.0.into_iter().flat_map(move |input| {
            let (name, bytes) = input.open(bytes_read.clone());
            items_of(name, bytes.map(&reader), bytes_read.clone())
        });
        Stream { items: Box::new(items), total_bytes }
    }
}

impl Input {
    fn open(self, counter: Arc<AtomicU64>) -> (String, Result<Box<dyn Read + Send>, Fault>) {
        match self {
            Self::Stdin => ("stdin".into(), Ok(Box::new(io::stdin()))),
            Self::Text { name, text } => (name, Ok(Box::new(Cursor::new(text)))),
            Self::File(path) => {
                (path.display().to_string(), files::open(&path).map(|file| Box::new(Counted { file, counter }) as _))
            }
        }
    }
}

/// At least one item, so that an empty or missing input is reported in its place.
fn items_of<P: Send + 'static>(
    name: String,
    records: Result<impl Iterator<Item = Record<P>> + Send + 'static, Fault>,
    bytes_read: Arc<AtomicU64>,
) -> Items<P> {
    let failure = |cause: String| {
        Box::new(std::iter::once(Item {
            source: name.clone(),
            puzzle: Err(cause),
            note: None,
            id: None,
            bytes_read: 0,
        }))
    };
    let mut records = match records {
        Ok(records) => records.peekable(),
        Err(error) => return failure(error.to_string()),
    };
    if records.peek().is_none() {
        return failure("there is no puzzle in this input".into());
    }
    Box::new(records.map(move |Record { line, puzzle, note, id, .. }| Item {
        id,
        source: format!("{name}:{line}"),
        puzzle: puzzle.map_err(|fault| with_flags(&fault)),
        note: note.as_ref().map(with_flags),
        bytes_read: bytes_read.load(Ordering::Relaxed),
    }))
}

struct Counted {
    file: File,
    counter: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&length| _ = self.counter.fetch_add(length as u64, Ordering::Relaxed))
    }
}

/// A small text file in any Unicode encoding.
pub fn read_text(path: &Path, most_bytes: usize) -> Result<String> {
    guard::claim(path, Role::Input)?;
    Ok(files::read_text(path, most_bytes)?)
}

/// Runs `read` on the current folder, and keeps what it read from being written over.
pub fn from_files<T>(read: impl FnOnce(&mut Folder) -> Result<T, Error>) -> Result<T> {
    let mut folder = Folder::default();
    let result = read(&mut folder)?;
    guard::claim_inputs(&folder.files_read)?;
    Ok(result)
}
