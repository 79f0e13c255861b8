//! What is wrong with some input, or worth a note, in words that suit any front end.

use std::fmt;

use crate::text::words::abridged;

/// Something that the caller can set, and that a message may point to. Each front end has its own way to say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Order,
    Symbols,
    Variant,
    Rules,
    IndexOrder,
    Goal,
    Size,
    Resume,
    Epochs,
}

impl Setting {
    pub fn name(self) -> &'static str {
        match self {
            Self::Order => "order",
            Self::Symbols => "symbols",
            Self::Variant => "variant",
            Self::Rules => "rules",
            Self::IndexOrder => "index-order",
            Self::Goal => "goal",
            Self::Size => "size",
            Self::Resume => "resume",
            Self::Epochs => "epochs",
        }
    }
}

/// What is wrong with some input, in words. [`Error`](crate::Error) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    start: String,
    /// Each setting that it names, with the text after that.
    rest: Vec<(Setting, String)>,
}

/// A [`Fault`] from the arguments of `format!`.
macro_rules! fault {
    ($($arguments:tt)*) => {
        $crate::text::fault::Fault::from(format!($($arguments)*))
    };
}
pub(crate) use fault;

impl Fault {
    /// Goes on with the name of a setting, and more text.
    pub(crate) fn naming(mut self, setting: Setting, text: impl fmt::Display) -> Self {
        self.rest.push((setting, text.to_string()));
        self
    }

    pub(crate) fn after(self, start: String) -> Self {
        Self { start: start + &self.start, ..self }
    }

    pub(crate) fn before(mut self, end: &str) -> Self {
        self.rest.last_mut().map_or(&mut self.start, |(_, text)| text).push_str(end);
        self
    }

    pub(crate) fn worded(&self, name: impl Fn(Setting) -> String) -> String {
        self.rest.iter().fold(self.start.clone(), |text, (setting, after)| text + &name(*setting) + after)
    }
}

/// The text is cut short where it would quote a great deal of input.
impl From<String> for Fault {
    fn from(text: String) -> Self {
        Self { start: abridged(text), rest: Vec::new() }
    }
}

impl From<&str> for Fault {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting| format!("the setting {}", setting.name())))
    }
}

impl std::error::Error for Fault {}
