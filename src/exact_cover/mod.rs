//! Exact cover. [`Problem`] is Knuth's plain Algorithm X on dancing links, and [`Solver`] is the fast one.
//!
//! A problem is a set of *items* and a list of *options*, each a subset of the items. A *cover*
//! is a choice of options that holds every primary item exactly once and every secondary item at
//! most once.
//!
//! ```
//! use bincube::exact_cover::Problem;
//! use std::ops::ControlFlow;
//!
//! let mut problem = Problem::new(3, 0);
//! for option in [&[0, 1][..], &[1, 2], &[2]] {
//!     problem.add_option(option)?;
//! }
//! let mut covers = Vec::new();
//! problem.for_each_cover(|options| {
//!     covers.push(options.to_vec());
//!     ControlFlow::Continue(())
//! });
//! assert_eq!(covers, [[0, 2]]);
//! # Ok::<(), bincube::exact_cover::BadOption>(())
//! ```

pub(crate) mod colours;
mod links;
mod masks;
mod planes;
mod restarts;
mod search;
mod sets;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod weights;

use std::ops::ControlFlow;

use links::Links;
pub(crate) use search::Observer;
pub use solver::Solver;
pub(crate) use table::Table;

/// Items and options, ready to search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    links: Links,
}

/// Why an option was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadOption {
    /// The option names an item that the problem doesn't have.
    #[error("there is no item {0}")]
    UnknownItem(usize),
    /// The option names an item twice.
    #[error("item {0} is named twice")]
    RepeatedItem(usize),
    /// The option holds no primary item, so no search would ever choose it.
    #[error("an option needs a primary item")]
    NoPrimaryItem,
    /// The option gives a colour to a primary item.
    #[error("item {0} is primary, so it has no colours")]
    ColouredPrimaryItem(usize),
}

/// What a search did. The counts are the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search {
    /// Nodes of the search tree, the root included.
    pub nodes: u64,
    /// Removals of an option from an item. On sets of options, one removal serves all of the option's items.
    pub updates: u64,
    /// Whether the whole tree was searched.
    pub exhausted: bool,
}

impl Problem {
    /// Items are numbered from 0, the primary ones first.
    pub fn new(primary_items: usize, secondary_items: usize) -> Self {
        Self { links: Links::new(primary_items, secondary_items) }
    }

    /// Adds an option and returns its number, counted from 0.
    pub fn add_option(&mut self, items: &[usize]) -> Result<usize, BadOption> {
        for (position, &item) in items.iter().enumerate() {
            if item >= self.links.item_count() {
                return Err(BadOption::UnknownItem(item));
            }
            if items[..position].contains(&item) {
                return Err(BadOption::RepeatedItem(item));
            }
        }
        if !items.iter().any(|&item| self.links.is_primary(item)) {
            return Err(BadOption::NoPrimaryItem);
        }
        Ok(self.links.append_option(items))
    }

    /// Calls `visit` with the option numbers of each cover, until it breaks.
    ///
    /// The search branches on the first primary item with the fewest options, and tries them in
    /// the order in which they were added.
    pub fn for_each_cover(&mut self, visit: impl FnMut(&[usize]) -> ControlFlow<()>) -> Search {
        self.search(&mut Visitor(visit))
    }

    pub(crate) fn search(&mut self, observer: &mut impl Observer) -> Search {
        search::run(&mut self.links, observer)
    }
}

struct Visitor<F>(F);

impl<F: FnMut(&[usize]) -> ControlFlow<()>> Observer for Visitor<F> {
    fn cover(&mut self, options: &[usize]) -> ControlFlow<()> {
        (self.0)(options)
    }
}
