//! What a book is printed on, whether its print is large enough there, and what its font can set.

use crate::draw::book::{Book, PER_PAGE, Printed};
use crate::draw::fonts::unprintable;
use crate::draw::pdf::Finest;
use crate::text::fault::{Fault, fault};

const MOST_BINDING_MM: f32 = 40.0;

#[derive(Clone, Copy, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Paper {
    #[default]
    #[serde(alias = "A4")]
    A4,
    #[serde(alias = "A5")]
    A5,
    #[serde(alias = "Letter")]
    Letter,
    /// Inches
    #[cfg_attr(feature = "cli", value(name = "6x9"))]
    #[serde(rename = "6x9", alias = "6×9")]
    SixByNine,
}

impl Paper {
    /// From the smallest.
    const ALL: [(Self, &str); 4] =
        [(Self::A5, "a5"), (Self::SixByNine, "6x9"), (Self::Letter, "letter"), (Self::A4, "a4")];

    fn points(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::A5 => [419.53, 595.28],
            Self::Letter => [612.0, 792.0],
            Self::SixByNine => [432.0, 648.0],
        }
    }

    /// With no puzzles yet.
    pub fn empty_book(self, title: &str, binding_mm: f32) -> Result<Book, Fault> {
        if !(0.0..=MOST_BINDING_MM).contains(&binding_mm) {
            return Err(fault!("the binding margin is from 0 to {MOST_BINDING_MM} millimetres"));
        }
        let binding = binding_mm * 72.0 / 25.4;
        Ok(Book { title: title.into(), title_page: None, paper: self.points(), binding, sections: Vec::new() })
    }
}

/// A warning for each part of a book that came out finer than printers ask for. The layout that it names has been tried.
pub(crate) fn fine_print(book: &Book, printed: &Printed) -> Vec<String> {
    let mut papers = Paper::ALL.map(|(paper, name)| (paper.points(), name));
    papers.sort_by_key(|&(points, _)| points != book.paper);
    let mut warnings = Vec::new();
    for (place, &(per_page, finest)) in printed.sections.iter().enumerate() {
        if finest.is_printable() {
            continue;
        }
        let counts = PER_PAGE.into_iter().rev().filter(|&count| count <= per_page);
        let mut layouts = papers.iter().flat_map(|paper| counts.clone().map(move |count| (paper, count)));
        let layout = layouts.find(|&(&(paper, _), count)| book.suits_section(place, paper, count));
        let part = format!("{:?} at {per_page} per page", book.sections[place].title);
        warnings.push(too_fine(
            &part,
            finest,
            layout.map(|((_, name), count)| format!("{count} per page on {name} paper")),
        ));
    }
    if !printed.answers.is_printable() {
        let paper = papers.iter().find(|&&(paper, _)| book.suits_answers(paper));
        warnings.push(too_fine("the answers", printed.answers, paper.map(|(_, name)| format!("{name} paper"))));
    }
    warnings
}

fn too_fine(part: &str, Finest { text, line }: Finest, layout: Option<String>) -> String {
    let asked = Finest::ASKED;
    let sizes = [("text is as small", text, asked.text), ("lines are as thin", line, asked.line)];
    let faults = sizes.into_iter().filter(|(_, size, least)| size < least);
    let faults = faults.map(|(what, size, least)| format!("{what} as {size} pt, and printers ask for {least} pt"));
    let sizes = faults.collect::<Vec<_>>().join("; ");
    format!("{part}: {sizes}; {} would meet that", layout.as_deref().unwrap_or("no paper or layout"))
}

pub(crate) fn check_letters(place: &str, text: &str) -> Result<(), Fault> {
    match unprintable(text) {
        Some(letter) => {
            Err(fault!("{place}: the book can't set {letter:?}; its font has Latin, Greek and Cyrillic letters"))
        }
        None => Ok(()),
    }
}
