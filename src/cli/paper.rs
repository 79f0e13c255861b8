//! What `book` and `--format pdf` share.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use super::args::OutputArgs;
use super::messages;
use super::output::Output;
use crate::draw::book::Book;
use crate::setting::editing::repeats;
use crate::setting::paper::fine_print;

const MOST_WARNINGS: usize = 20;

pub fn refuse_terminal(output: &OutputArgs) -> Result<()> {
    ensure!(output.output.is_some() || !io::stdout().is_terminal(), "pdf is a binary format; name a file with -o");
    Ok(())
}

pub fn print(book: &Book, output: &mut Output) -> Result<()> {
    let warnings = repeats(book);
    for warning in warnings.iter().take(MOST_WARNINGS) {
        messages::note(warning);
    }
    if warnings.len() > MOST_WARNINGS {
        messages::note(&format!("{} more puzzles repeat earlier ones", warnings.len() - MOST_WARNINGS));
    }
    let printed = book.print();
    for warning in fine_print(book, &printed) {
        messages::note(&warning);
    }
    output.print(printed.pdf)
}
