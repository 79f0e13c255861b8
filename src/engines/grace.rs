//! The time that one engine has left once the other has decided.

use std::sync::OnceLock;
use std::time::Duration;

use web_time::Instant;

use crate::work::deadline::Deadline;

pub(super) const USUAL_GRACE: Duration = Duration::from_secs(10);

pub(crate) struct Grace<'a> {
    pub length: Duration,
    /// For the whole puzzle.
    limit: Deadline<'a>,
    end: OnceLock<Instant>,
}

impl<'a> Grace<'a> {
    pub fn new(length: Option<Duration>, limit: Deadline<'a>) -> Self {
        Self { length: length.unwrap_or(USUAL_GRACE), limit, end: OnceLock::new() }
    }

    pub fn deadline(&self) -> Deadline<'_> {
        self.limit.or_at(&self.end)
    }

    /// An engine that has decided starts the grace. Returns whether the grace is what ended one that has not.
    pub fn settle(&self, is_decided: bool) -> bool {
        let now = Instant::now();
        if is_decided && let Some(end) = now.checked_add(self.length) {
            self.end.get_or_init(|| end);
        }
        !is_decided && self.end.get().is_some_and(|&end| end <= now && self.limit.is_after(end))
    }
}
