//! A line of the language in pieces. A pattern and a quoted sentence stay as typed, and all else is tidied.

use crate::text::fault::{Fault, fault};
use crate::text::source::normalise;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Number,
    Word,
    Sign,
    Pattern,
    /// With its quotation marks.
    Sentence,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub class: Class,
    pub text: String,
    /// From 1, in characters.
    pub column: usize,
    pub follows_space: bool,
}

/// Up to a comment.
pub(super) fn tokens(line: &str) -> Result<Vec<Token>, Fault> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut follows_space = false;
    let mut closing_quote = None;
    let uncoloured = if line.contains('\x1b') { &anstream::adapter::strip_str(line).to_string() } else { line };
    for (column, typed) in (1..).zip(uncoloured.chars()) {
        let last = tokens.last_mut();
        if let Some(closing) = closing_quote {
            let is_end = typed == closing || typed == '"';
            // A terminal would obey a control character, and XML can't hold one.
            let kept = if typed.is_control() { ' ' } else { typed };
            last.into_iter().for_each(|sentence| sentence.text.push(if is_end { '"' } else { kept }));
            closing_quote = closing_quote.filter(|_| !is_end);
            continue;
        }
        let wants_pattern = last.as_ref().is_some_and(|last| match last.class {
            Class::Pattern => !follows_space,
            _ => follows_space && last.class == Class::Word && last.text == "regex",
        });
        let tidied = normalise(typed.encode_utf8(&mut [0; 4])).to_lowercase();
        for plain in tidied.chars() {
            let (class, character) = match plain {
                '#' => return Ok(tokens),
                _ if plain.is_whitespace() => {
                    follows_space = true;
                    continue;
                }
                _ if wants_pattern => (Class::Pattern, typed),
                '"' => {
                    closing_quote = Some(if typed == '“' { '”' } else { typed });
                    (Class::Sentence, plain)
                }
                '0'..='9' => (Class::Number, plain),
                _ if plain.is_alphabetic() || plain == '_' => (Class::Word, plain),
                _ => (Class::Sign, plain),
            };
            match tokens.last_mut().filter(|last| !follows_space && last.goes_on_with(class, character)) {
                Some(last) => last.text.push(character),
                None => tokens.push(Token { class, text: character.into(), column, follows_space }),
            }
            follows_space = false;
        }
    }
    match tokens.last() {
        Some(open) if closing_quote.is_some() => Err(fault!("column {}: this sentence has no closing \"", open.column)),
        _ => Ok(tokens),
    }
}

impl Token {
    fn goes_on_with(&self, class: Class, character: char) -> bool {
        match (self.class, class) {
            (Class::Word, Class::Word | Class::Number) | (Class::Number, Class::Number) | (Class::Pattern, _) => true,
            (Class::Sign, Class::Sign) => {
                let both_in =
                    |signs: &str| signs.contains(character) && self.text.chars().all(|own| signs.contains(own));
                both_in(".") || both_in("=<>!") || both_in("&") || both_in("|")
            }
            _ => false,
        }
    }
}

/// The line again, with single spaces.
pub(super) fn written(tokens: &[Token]) -> String {
    let spaced = tokens.iter().flat_map(|token| [if token.follows_space { " " } else { "" }, &token.text]);
    spaced.collect::<String>().trim_start().into()
}
