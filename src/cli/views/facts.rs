//! What was run, for the head of a report.

use std::ffi::{OsStr, OsString};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::html::Fact;
use crate::text::words::{abridged, duration, printable};

/// Under Python, the process's own arguments start with the interpreter and a script.
static ARGUMENTS: Mutex<Vec<OsString>> = Mutex::new(Vec::new());

/// The first is the program's name.
pub fn remember_command(arguments: &[OsString]) {
    *ARGUMENTS.lock().unwrap_or_else(PoisonError::into_inner) = arguments.to_vec();
}

/// As a shell must be given it.
fn quoted(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    if !word.is_empty() && word.chars().all(|sign| sign.is_alphanumeric() || "-_./,:=+@%".contains(sign)) {
        word.into()
    } else if word.contains(['\n', '\r', '\t']) {
        let escapes = [("\\", r"\\"), ("'", r"\'"), ("\n", r"\n"), ("\r", r"\r"), ("\t", r"\t")];
        format!("$'{}'", escapes.iter().fold(word.into_owned(), |text, (sign, escape)| text.replace(sign, escape)))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

pub fn inputs_in_words(inputs: &[OsString]) -> String {
    let named = |input: &OsString| if input == "-" { "standard input".into() } else { quoted(input) };
    if inputs.is_empty() { "standard input".into() } else { inputs.iter().map(named).collect::<Vec<_>>().join(", ") }
}

pub fn run_facts(input: String, time_limit: Option<Duration>, threads: usize, seed: Option<String>) -> Vec<Fact> {
    let arguments = ARGUMENTS.lock().unwrap_or_else(PoisonError::into_inner);
    let words: Vec<String> = arguments.iter().skip(1).map(|word| quoted(word)).collect();
    vec![
        ("Command", printable(&format!("bincube {}", words.join(" ")))),
        ("Input", abridged(printable(&input))),
        (
            "Time limit",
            time_limit.map_or("none".into(), |limit| format!("{} for each solve", duration(limit.as_secs_f64()))),
        ),
        ("Threads", threads.to_string()),
        ("Seed", seed.unwrap_or("none, since nothing is drawn at random".into())),
        ("Version", env!("CARGO_PKG_VERSION").into()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_where_a_shell_would_change_it() {
        let words = ["--option=a=1,2", "r1c1 < 2*r1c2", "it's", "", "1 2\n3'"];
        let expected = ["--option=a=1,2", "'r1c1 < 2*r1c2'", r"'it'\''s'", "''", r"$'1 2\n3\''"];
        assert_eq!(words.map(|word| quoted(word.as_ref())), expected);
    }
}
