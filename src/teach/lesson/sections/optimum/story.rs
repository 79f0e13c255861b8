//! A section that is told once, as a list of blocks, for both the terminal and the page.

use minijinja::{Value, context};

use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::picture::Picture;
use crate::teach::lesson::sections::{Exercise, Part, Section};
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::{heading, paragraph};
use crate::work::deadline::Stopped;

#[derive(Default)]
pub(in crate::teach::lesson::sections) struct Story {
    text: String,
    /// `story.html` shows them.
    blocks: Vec<Value>,
    /// Those that follow each other stand side by side.
    pictures: Vec<Value>,
    exercise: Option<[String; 2]>,
    figures: Option<serde_json::Value>,
    /// The lesson's time limit, and not the section's own, ended its work.
    is_cut_short: bool,
}

impl Story {
    fn add(&mut self, block: Value) {
        self.blocks.extend(self.last_pictures());
        self.pictures.clear();
        self.blocks.push(block);
    }

    fn last_pictures(&self) -> Option<Value> {
        (!self.pictures.is_empty()).then(|| context! { pictures => self.pictures.clone() })
    }

    pub fn say(&mut self, words: impl AsRef<str>) {
        self.text += &paragraph(words.as_ref());
        self.add(context! { words => words.as_ref() });
    }

    /// A result, which the page sets off.
    pub fn find(&mut self, finding: impl AsRef<str>) {
        self.text += &paragraph(finding.as_ref());
        self.add(context! { finding => finding.as_ref() });
    }

    pub fn heading(&mut self, title: &str) {
        self.text += &heading(title);
        self.add(context! { title });
    }

    pub fn equations(&mut self, equations: Vec<String>) {
        let options = textwrap::Options::new(88).initial_indent("      ").subsequent_indent("          ");
        self.text.extend(equations.iter().map(|equation| textwrap::fill(equation, &options) + "\n"));
        self.add(context! { equations });
    }

    /// The first row is the header.
    pub fn table(&mut self, table: Vec<Vec<String>>) {
        let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
        for row in &table {
            let line: String = row.iter().zip(&widths).map(|(entry, width)| format!("{entry:width$}  ")).collect();
            self.text += &format!("      {}\n", line.trim_end());
        }
        self.add(context! { table });
    }

    pub fn draw(&mut self, picture: &Picture, caption: &str) {
        self.draw_in_text(picture, caption);
        self.draw_on_page(picture, caption);
    }

    pub fn draw_in_text(&mut self, picture: &Picture, caption: &str) {
        self.text += &picture.text(caption);
    }

    pub fn draw_on_page(&mut self, picture: &Picture, caption: &str) {
        self.pictures.push(picture.html(caption));
    }

    pub fn put_on_page(&mut self, figure: Value) {
        self.add(context! { figure });
    }

    /// Details that only the page has, folded away.
    pub fn fold(&mut self, summary: &str, inside: &Self) {
        self.add(context! { summary, inside => inside.html() });
    }

    /// Details that the terminal has too, and that the page starts with unfolded.
    pub fn unfolded(&mut self, summary: &str, inside: &Self) {
        self.text += &(heading(summary) + &inside.text + "\n");
        self.add(context! { summary, inside => inside.html(), is_open => true });
    }

    pub fn ask(&mut self, question: impl Into<String>, answer: impl Into<String>) {
        self.exercise = Some([question.into(), answer.into()]);
    }

    /// Says what is undecided, and why.
    pub fn give_up(&mut self, what: &str, stopped: &Stopped, limit: Cutoff) {
        if *stopped == Stopped::TimeLimit && limit != Cutoff::Deadline {
            self.find(format!("{what} is undecided: the lesson stopped at {limit}."));
        } else {
            self.find(format!("{what} is undecided: {stopped}."));
            self.is_cut_short = true;
        }
    }

    /// A section that has nothing else to say.
    pub fn given_up(what: &str, stopped: &Stopped, limit: Cutoff) -> Box<Self> {
        let mut story = Self::default();
        story.give_up(what, stopped, limit);
        Box::new(story)
    }

    pub fn record(&mut self, figures: serde_json::Value) {
        self.figures = Some(figures);
    }

    fn page_part(&self) -> Part {
        let blocks: Vec<Value> = self.blocks.iter().cloned().chain(self.last_pictures()).collect();
        Part::new(include_str!("story.html"), context! { blocks })
    }

    fn html(&self) -> Value {
        Value::from_safe_string(self.page_part().html)
    }
}

impl Section for Story {
    fn figures(&self, _: &Subject) -> serde_json::Value {
        self.figures.clone().unwrap_or_else(|| serde_json::json!({}))
    }

    fn text(&self, _: &Subject) -> String {
        self.text.clone()
    }

    fn part(&self, _: &Subject) -> Part {
        self.page_part()
    }

    fn exercises(&self, _: &Subject) -> Vec<Exercise> {
        self.exercise.iter().map(|[question, answer]| Exercise::new(question, answer)).collect()
    }

    fn is_finished(&self) -> bool {
        !self.is_cut_short
    }
}
