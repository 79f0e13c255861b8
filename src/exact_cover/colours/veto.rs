//! A condition on covers that no items could state.

use super::trail::{Fact, Trail};

/// The search asks it whenever nothing more follows from the guesses so far.
pub(crate) trait Veto {
    /// Options that are all removed, though every cover that it allows holds one of them.
    ///
    /// It must object as soon as it can: an objection that held before the last guess would teach the search nothing.
    fn objection(&self, removals: &Removals) -> Option<Vec<usize>>;
}

/// What a veto sees of the search.
pub(crate) struct Removals<'a>(pub(super) &'a Trail);

impl Removals<'_> {
    /// If all of these options are removed: how many guesses that took.
    #[inline]
    pub fn depth_of_all(&self, options: &[usize]) -> Option<usize> {
        let mut removals = options.iter().map(|&option| Fact::removed(option));
        removals.try_fold(0, |depth, fact| self.0.holds(fact).then(|| depth.max(self.0.depth_of(fact))))
    }
}
