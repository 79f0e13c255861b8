//! The moment at which work must give up.
//!
//! Whatever can take long, be it a search or the building of a model, takes a [`Deadline`] and calls
//! [`Deadline::check`] in each loop whose length the input decides.

use std::sync::OnceLock;
use std::time::Duration;

use web_time::Instant;

use crate::work::monitor::Monitor;

/// A command ends within a second of its limit, so it can spare this much for what it can't do without.
const MOMENT: Duration = Duration::from_millis(400);

/// Why a search ended without an answer. It proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Stopped {
    #[error("the time limit was reached")]
    TimeLimit,
    #[error("its grace period ran out")]
    Grace,
    #[error("its automata would take too much memory")]
    TooLarge,
    /// A solver failed, or gave what can't be used.
    #[error("{0}")]
    Failure(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline<'a> {
    end: Option<Instant>,
    /// Another end, which another thread may set at any time.
    cutoff: Option<&'a OnceLock<Instant>>,
    /// An earlier end, for a backend that has finished its presolve.
    end_of_search: Option<Instant>,
    /// Cancelling it ends the search too.
    monitor: Option<&'a Monitor>,
}

impl<'a> Deadline<'a> {
    pub fn after(limit: Option<Duration>) -> Self {
        Self { end: limit.and_then(|limit| Instant::now().checked_add(limit)), ..Self::default() }
    }

    pub fn watched_by(self, monitor: Option<&'a Monitor>) -> Self {
        Self { monitor, ..self }
    }

    pub fn is_cancelled(self) -> bool {
        self.monitor.is_some_and(Monitor::is_cancelled)
    }

    /// Counts towards the progress.
    pub fn advance(self, steps: u64) {
        if let Some(monitor) = self.monitor {
            monitor.advance(steps);
        }
    }

    pub fn or_at(self, cutoff: &'a OnceLock<Instant>) -> Self {
        Self { cutoff: Some(cutoff), ..self }
    }

    /// Presolve may run to the end, so that what it decides doesn't depend on how busy the machine is.
    pub fn searching_for(self, most: Duration) -> Self {
        Self { end_of_search: Instant::now().checked_add(most), ..self }
    }

    pub fn after_presolve(self) -> Self {
        Self { end: self.end.into_iter().chain(self.end_of_search).min(), ..self }
    }

    /// As it stands now, for another thread.
    pub fn detached(self) -> Deadline<'static> {
        Deadline { end: self.earliest(), end_of_search: self.end_of_search, ..Deadline::default() }
    }

    /// Whether the time that remains may yet shrink, so that a solver must keep asking.
    pub fn may_move(self) -> bool {
        self.monitor.is_some() || self.cutoff.is_some_and(|cutoff| cutoff.get().is_none())
    }

    /// Whether the fixed end, if there is one, comes after this moment.
    pub fn is_after(self, moment: Instant) -> bool {
        self.end.is_none_or(|end| end > moment)
    }

    fn earliest(self) -> Option<Instant> {
        self.end.into_iter().chain(self.cutoff.and_then(OnceLock::get).copied()).min()
    }

    pub fn remaining(self) -> Option<Duration> {
        self.earliest().map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub fn has_passed(self) -> bool {
        self.monitor.is_some_and(Monitor::poll) || self.earliest().is_some_and(|end| Instant::now() >= end)
    }

    pub fn check(self) -> Result<(), Stopped> {
        if self.has_passed() { Err(Stopped::TimeLimit) } else { Ok(()) }
    }

    pub fn capped(self, most: Duration) -> Self {
        self.shortened(Some(self.remaining().map_or(most, |left| left.min(most))))
    }

    /// Leaves at least a moment, for work without which there is nothing to show.
    pub fn with_a_moment(self) -> Self {
        self.shortened(self.remaining().map(|left| left.max(MOMENT)))
    }

    /// Half of the time that is left, for the first of two jobs.
    pub fn halfway(self) -> Self {
        self.shortened(self.remaining().map(|left| left / 2))
    }

    /// For a first try that must leave most of the time.
    pub fn tenth(self) -> Self {
        self.shortened(self.remaining().map(|left| left / 10))
    }

    pub fn shortened(self, left: Option<Duration>) -> Self {
        Self { end: Self::after(left).end, ..self }
    }
}
