//! Where results go: stdout, or a file that is written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::destination::{Destination, draft_for, publish};
use super::guard::{self, Role};
use super::messages::beside_progress;

const BUFFER_BYTES: usize = 1 << 16;

pub struct Output {
    /// Whole records only, so that an interrupted run ends on a record's end.
    pending: Vec<u8>,
    target: Target,
    pub has_colour: bool,
}

enum Target {
    Stdout,
    /// Written in place: a device, a pipe or a dataset.
    Special(File),
    File {
        path: PathBuf,
        draft: File,
    },
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

impl Output {
    /// Fails at once if the file can't be written, before any work is done.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let cannot_write = || format!("can't write {}", path.unwrap_or(Path::new("-")).display());
        let destination = Destination::of(path).with_context(cannot_write)?;
        match &destination {
            Destination::Stdout => guard::claim_standard_stream(Role::Output)?,
            Destination::Stream(path) | Destination::File(path) => guard::claim(path, Role::Output)?,
        }
        let target = match destination {
            Destination::Stdout => Target::Stdout,
            Destination::Stream(path) => {
                Target::Special(File::options().append(true).open(path).with_context(cannot_write)?)
            }
            Destination::File(path) => Target::File { draft: draft_for(&path).with_context(cannot_write)?, path },
        };
        let has_colour = matches!(target, Target::Stdout)
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Ok(Self { pending: Vec::new(), target, has_colour })
    }

    /// A file that grows by whole records.
    pub fn growing(file: File) -> Self {
        Self { pending: Vec::new(), target: Target::Special(file), has_colour: false }
    }

    pub fn print(&mut self, record: impl AsRef<[u8]>) -> Result<()> {
        self.pending.extend_from_slice(record.as_ref());
        if self.pending.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let written = match &mut self.target {
            Target::Stdout => beside_progress(|| {
                let mut stdout = io::stdout().lock();
                stdout.write_all(&self.pending).and_then(|()| stdout.flush())
            }),
            Target::Special(file) | Target::File { draft: file, .. } => file.write_all(&self.pending),
        };
        self.pending.clear();
        written.context("can't write the results")
    }

    /// Without this, a file stays as it was.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.target {
            Target::File { path, draft } => {
                publish(draft, &path).with_context(|| format!("can't write {}", path.display()))
            }
            _ => Ok(()),
        }
    }

    /// Writes one document, however large.
    pub fn write_whole(mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut stdout = io::stdout();
        let mut buffered = BufWriter::new(match &mut self.target {
            Target::Stdout => &mut stdout as &mut dyn Write,
            Target::Special(file) | Target::File { draft: file, .. } => file,
        });
        write(&mut buffered).and_then(|()| buffered.flush()).context("can't write the results")?;
        drop(buffered);
        self.finish()
    }
}
