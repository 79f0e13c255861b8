//! Exit codes.

/// In rising precedence: a batch exits with the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done,
    /// No solution, or several; or a check that fails.
    Negative,
    Unfinished,
    BadInput,
    Disagreement,
}

impl From<Exit> for u8 {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Done => 0,
            Exit::Negative => 1,
            Exit::BadInput => 2,
            Exit::Unfinished => 3,
            Exit::Disagreement => 4,
        }
    }
}
