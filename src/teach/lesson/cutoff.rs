//! The limit that stops a step of a section.

use std::fmt;
use std::time::Duration;

use crate::text::words::thousands;
use crate::work::deadline::Deadline;

/// It displays as what follows "stopped at".
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cutoff {
    /// The step's own budget.
    Time(Duration),
    Solutions(u64),
    /// Only this one leaves the lesson unfinished, since a longer time limit would help.
    Deadline,
}

impl Cutoff {
    /// Whichever comes first. Ask before the step starts.
    pub fn of(budget: Duration, deadline: Deadline) -> Self {
        if deadline.remaining().is_some_and(|left| left < budget) { Self::Deadline } else { Self::Time(budget) }
    }
}

impl fmt::Display for Cutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(budget) => write!(f, "its limit of {} s", budget.as_secs_f64()),
            Self::Solutions(most) => write!(f, "its limit of {} solutions", thousands(*most)),
            Self::Deadline => f.write_str("its share of the time limit"),
        }
    }
}
