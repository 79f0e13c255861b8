//! The lesson for the terminal.

use super::Lesson;
use crate::teach::spelling::kind_of;

const WIDTH: usize = 88;

pub(super) fn paragraph(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  ").break_words(false))
        + "\n"
}

/// With two decimals, or as many more as keep it from looking whole.
pub(super) fn fraction(value: f64) -> String {
    let gap = (value - value.round()).abs();
    let decimals = (2..6).find(|&decimals| gap >= 0.95 / 10f64.powi(decimals)).unwrap_or(6);
    format!("{value:.*}", decimals as usize)
}

/// Within a section.
pub(super) fn heading(title: &str) -> String {
    format!("\n  {title}\n  {}\n", "-".repeat(title.chars().count()))
}

impl Lesson<'_> {
    pub fn text(&self, colour: bool) -> String {
        let subject = &self.subject;
        let bold = if colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
        let puzzle = self.puzzle();
        let rules = subject.rules_in_words().map(|words| format!(" ({words})")).unwrap_or_default();
        let mut text = format!("A {}{rules} as an integer program\n", kind_of(puzzle));
        for ((entry, section), number) in self.sections.iter().zip(1..) {
            text += &format!("\n{bold}{number}. {}{bold:#}\n{}", entry.title, section.text(subject));
            for exercise in section.exercises(subject) {
                text += &format!("\n{}", paragraph(&format!("Exercise. {}", exercise.question)));
                if !subject.is_handout {
                    text += &paragraph(&format!("Answer. {}", exercise.answer));
                }
            }
        }
        // It comes last, where a reader looks for the result.
        if !subject.is_handout && self.sections.iter().any(|(entry, _)| entry.name == "search") {
            text += &format!("\n{bold}The cross-check{bold:#}\n{}", subject.search.conclusion(subject, colour));
        }
        text
    }
}
