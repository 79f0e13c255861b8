//! A printable book: perhaps a title page, sections of puzzles, and the answers at the back.

use pdf_writer::{Filter, Finish, Pdf, Rect, Ref, TextStr};

use super::fonts::NAMES;
use super::pdf::Finest;
use super::press::Press;
use crate::puzzle::{Grid, Puzzle};

/// The numbers of puzzles that a page can hold.
pub(crate) const PER_PAGE: [usize; 6] = [1, 2, 4, 6, 9, 12];

pub(crate) struct Book {
    pub title: String,
    /// The lines below the title, if there is a title page.
    pub title_page: Option<Vec<String>>,
    /// Width and height, in points.
    pub paper: [f32; 2],
    /// More margin on the side of the spine.
    pub binding: f32,
    pub sections: Vec<Section>,
}

pub(crate) struct Section {
    pub title: String,
    /// The author's own words for the rules that all its puzzles share.
    pub text: Option<String>,
    pub per_page: Option<usize>,
    pub entries: Vec<Entry>,
}

pub(crate) struct Entry {
    pub puzzle: Puzzle,
    pub grade: String,
    pub solution: Option<Grid>,
}

/// A book's file, and how fine its print came out.
pub(crate) struct Printed {
    pub pdf: Vec<u8>,
    /// Each with the number of puzzles on a page.
    pub sections: Vec<(usize, Finest)>,
    pub answers: Finest,
}

impl Book {
    /// Each section, with the number of its first puzzle.
    fn numbered_sections(&self) -> impl Iterator<Item = (&Section, usize)> {
        self.sections.iter().scan(1, |next, section| {
            *next += section.entries.len();
            Some((section, *next - section.entries.len()))
        })
    }

    /// Whether a section would be printable on this paper, with so many puzzles on a page.
    pub fn suits_section(&self, place: usize, paper: [f32; 2], per_page: usize) -> bool {
        let (section, first) = self.numbered_sections().nth(place).expect("it is one of the book's sections");
        Press::trial(self, paper).section(section, first, per_page).is_printable()
    }

    pub fn suits_answers(&self, paper: [f32; 2]) -> bool {
        Press::trial(self, paper).answers().is_printable()
    }

    /// Unless the section says otherwise: 4, or as many as are printable. A large board such as a Samurai stands alone.
    fn puzzles_on_a_page(&self, place: usize) -> usize {
        let is_large = |entry: &Entry| {
            let board = entry.puzzle.board();
            !board.is_square() && board.rows().max(board.columns()) > 16
        };
        let section = &self.sections[place];
        let choices: &[usize] = if section.entries.iter().any(is_large) { &[] } else { &[4, 2] };
        let fitting = || choices.iter().copied().find(|&count| self.suits_section(place, self.paper, count));
        section.per_page.or_else(fitting).unwrap_or(1)
    }

    pub fn print(&self) -> Printed {
        let mut press = Press::new(self);
        if let Some(below) = &self.title_page {
            press.title_page(below);
        }
        let mut sections = Vec::new();
        for (place, (section, first)) in self.numbered_sections().enumerate() {
            let per_page = self.puzzles_on_a_page(place);
            sections.push((per_page, press.section(section, first, per_page)));
        }
        let answers = press.answers();
        Printed { pdf: self.bind(&press), sections, answers }
    }

    fn bind(&self, press: &Press) -> Vec<u8> {
        let mut pdf = Pdf::new();
        let mut next_id = Ref::new(1);
        let [catalogue, tree, information, regular, bold] = [(); 5].map(|()| next_id.bump());
        pdf.catalog(catalogue).pages(tree);
        pdf.document_info(information).title(TextStr(&self.title));
        press.canvas.fonts.embed(&mut pdf, [regular, bold], &mut next_id);
        let mut kids = Vec::new();
        for page in &press.pages {
            let id = next_id.bump();
            let content = next_id.bump();
            kids.push(id);
            let mut sheet = pdf.page(id);
            sheet.parent(tree).media_box(Rect::new(0.0, 0.0, self.paper[0], self.paper[1])).contents(content);
            sheet.resources().fonts().pair(NAMES[0], regular).pair(NAMES[1], bold);
            sheet.finish();
            pdf.stream(content, page).filter(Filter::FlateDecode);
        }
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        pdf.finish()
    }
}
