//! Writes unsolved puzzles in any format, for `convert` and `generate`.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::args::OutputArgs;
use super::messages;
use super::output::Output;
use super::paper;
use super::sheet::Sheet;
use crate::draw::book::{self, Book};
use crate::draw::svg::Figure;
use crate::draw::terminal;
use crate::formats::fpuzzles::Cover;
use crate::formats::json::{self, PuzzleFields};
use crate::formats::loss::Loss;
use crate::formats::{line, table};
use crate::setting::editing::MOST_PUZZLES;
use crate::setting::paper::{Paper, check_letters};
use crate::sudoku::{self, Grid, Puzzle};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Grid,
    Line,
    Json,
    Csv,
    Xml,
    Triples,
    Svg,
    Pdf,
    Fpuzzles,
    Link,
    Canonical,
    Dlx,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A book (--format pdf) or a link")]
pub struct BookArgs {
    /// The heading of each page, or the title of each link
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,
    /// The author of each link
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Puzzles on a page [default: 4, or fewer for a large board or small print]
    #[arg(long, value_name = "N", value_parser = ["1", "2", "4", "6", "9", "12"])]
    per_page: Option<String>,
    /// The paper's size
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: Paper,
    /// More margin on the side of the spine
    #[arg(long, value_name = "MM", default_value_t = 0.0)]
    binding_margin: f32,
}

/// What is known of a puzzle besides its clues.
pub struct Answer {
    pub grade: String,
    pub solution: Option<Grid>,
}

pub struct Writer {
    format: Format,
    is_first: bool,
    losses_told: HashSet<&'static str>,
    sheet: Sheet,
    book: Option<Book>,
    title: String,
    author: Option<String>,
}

impl Format {
    pub fn is_fpuzzles(self) -> bool {
        matches!(self, Self::Fpuzzles | Self::Link)
    }

    fn loss(self, puzzle: &Puzzle) -> Loss {
        match self {
            Self::Grid => Loss::in_a_grid(puzzle),
            Self::Line => Loss::in_a_line(puzzle),
            Self::Xml | Self::Triples => Loss::in_numbers(puzzle),
            Self::Fpuzzles | Self::Link => Loss { variant: false, ..Loss::in_numbers(puzzle) },
            Self::Json | Self::Csv | Self::Svg | Self::Pdf | Self::Canonical | Self::Dlx => Loss::default(),
        }
    }
}

impl Writer {
    pub fn new(format: Format, book: &BookArgs, output: &OutputArgs) -> Result<Self> {
        ensure!(book.author.is_none() || format.is_fpuzzles(), "--author goes with --format link or fpuzzles");
        let new_book = || {
            check_letters("--title", &book.title)?;
            paper::refuse_terminal(output)?;
            let section = book::Section {
                title: book.title.clone(),
                text: None,
                per_page: book.per_page.as_deref().map(str::parse).transpose()?,
                entries: Vec::new(),
            };
            anyhow::Ok(Book { sections: vec![section], ..book.paper.empty_book(&book.title, book.binding_margin)? })
        };
        Ok(Self {
            format,
            is_first: true,
            losses_told: HashSet::new(),
            sheet: Sheet::default(),
            book: (format == Format::Pdf).then(new_book).transpose()?,
            title: book.title.clone(),
            author: book.author.clone(),
        })
    }

    /// If the format can't hold this puzzle, the error is a [`crate::Error`], and others can still be added.
    pub fn add(&mut self, output: &mut Output, source: &str, puzzle: Puzzle, answer: Option<Answer>) -> Result<()> {
        let cover = Cover {
            title: Some(&self.title),
            author: self.author.as_deref(),
            solution: answer.as_ref().and_then(|answer| answer.solution.as_ref()),
        };
        let written = |format| puzzle.write_with(format, cover).with_context(|| source.to_owned());
        if let Some(lost) = self.format.loss(&puzzle).in_words().filter(|lost| self.losses_told.insert(lost)) {
            messages::note(&format!("{source}: this format doesn't hold a puzzle's {lost}; JSON and CSV do"));
        }
        if self.format == Format::Grid
            && terminal::draws_cages(&puzzle)
            && !puzzle.rules.definition.is_bare_board()
            && self.losses_told.insert("cages")
        {
            messages::note(&format!(
                "{source}: a grid with cages is a picture, and doesn't read back; JSON and CSV do"
            ));
        }
        let solution = || cover.solution.map(|grid| puzzle.line(grid));
        let extras = || {
            answer
                .iter()
                .flat_map(|answer| [("difficulty", answer.grade.clone()), ("solution", solution().unwrap_or_default())])
        };
        match (std::mem::take(&mut self.is_first), self.format) {
            (true, Format::Csv) => output.print(table::write_row(
                ["puzzle", "variant"].into_iter().chain(extras().map(|(name, _)| name)).chain(table::CARRIED_COLUMNS),
            ))?,
            (false, Format::Dlx) => {
                return Err(crate::Error::Invalid("a DLX file holds one puzzle, and this is a later one".into()).into());
            }
            (false, Format::Grid) => output.print("\n")?,
            _ => {}
        }
        let text = match self.format {
            Format::Grid if puzzle.rules.definition.is_bare_board() => written(sudoku::Format::Grid)?,
            Format::Grid => terminal::write(&puzzle, output.has_colour),
            Format::Line => written(sudoku::Format::Line)?,
            Format::Json => {
                let mut record = json!(PuzzleFields::new(source, &puzzle));
                for (name, text) in extras() {
                    record[name] = Value::String(text);
                }
                json::write_line(&record)
            }
            Format::Csv => {
                let fields = [line::clues_of(&puzzle), puzzle.rules.variant_name().into()]
                    .into_iter()
                    .chain(extras().map(|(_, text)| text));
                table::write_row(fields.chain(table::carried_fields(&puzzle)))
            }
            Format::Fpuzzles => written(sudoku::Format::Fpuzzles)?,
            Format::Link => written(sudoku::Format::Link)?,
            Format::Canonical => written(sudoku::Format::Canonical)?,
            Format::Dlx => written(sudoku::Format::Dlx)?,
            Format::Xml => written(sudoku::Format::Xml)?,
            Format::Triples => written(sudoku::Format::Triples)?,
            Format::Svg => {
                return self.sheet.add([Figure::new(
                    &puzzle,
                    &puzzle.clues,
                    &format!("{source} ({})", puzzle.rules.variant_name()),
                )]);
            }
            Format::Pdf => {
                for section in self.book.iter_mut().flat_map(|book| &mut book.sections) {
                    ensure!(section.entries.len() < MOST_PUZZLES, "a book holds at most {MOST_PUZZLES} puzzles");
                    let entry = |answer: &Answer| book::Entry {
                        puzzle: puzzle.clone(),
                        grade: answer.grade.clone(),
                        solution: answer.solution.clone(),
                    };
                    section.entries.extend(answer.as_ref().map(entry));
                }
                return Ok(());
            }
        };
        output.print(text)
    }

    pub fn finish(self, output: &mut Output) -> Result<()> {
        match self.book.filter(|book| !book.sections[0].entries.is_empty()) {
            Some(book) => paper::print(&book, output),
            None => self.sheet.print(output),
        }
    }
}
