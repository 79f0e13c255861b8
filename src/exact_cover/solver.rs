//! The fast engines, for callers.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::colours::{self, Item, Searcher};
use super::sets::Sets;
use super::{BadOption, Observer, Search, Table};
use crate::Monitor;
use crate::work::deadline::Deadline;
use crate::work::parallel::{HAS_THREADS, map_numbered};

/// Parts of a tree differ greatly in size, so a thread takes many small ones.
const PARTS_PER_THREAD: usize = 256;

/// The fast engines. It picks the one that suits the problem: sets of options where there are few items, else bit masks
/// where the items are short, and else a search that learns from dead ends. Unlike [`Problem`](super::Problem), it promises no order of the covers.
///
/// ```
/// use bincube::exact_cover::Solver;
/// use std::ops::ControlFlow;
///
/// // Items 0 and 1 are primary. Options may share item 2 if they give it the same colour.
/// let mut solver = Solver::new(2, 1);
/// solver.add_option(&[0], &[(2, 7)])?;
/// solver.add_option(&[1], &[(2, 7)])?;
/// solver.add_option(&[1], &[(2, 8)])?;
/// let mut covers = Vec::new();
/// let search = solver.for_each_cover(|options| {
///     covers.push(options.to_vec());
///     ControlFlow::Continue(())
/// });
/// assert_eq!((covers, search.exhausted), (vec![vec![0, 1]], true));
/// # Ok::<(), bincube::exact_cover::BadOption>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    primary_items: usize,
    secondary_items: usize,
    options: Vec<Vec<(usize, Option<i64>)>>,
    monitor: Option<Monitor>,
}

impl Solver {
    /// Items are numbered from 0, the primary ones first.
    pub fn new(primary_items: usize, secondary_items: usize) -> Self {
        Self { primary_items, secondary_items, options: Vec::new(), monitor: None }
    }

    /// Lets a monitor follow and cancel every search. A cancelled one is not `exhausted`.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Adds an option that holds `items` alone, and shares secondary items in these `colours`. Returns its number.
    pub fn add_option(&mut self, items: &[usize], colours: &[(usize, i64)]) -> Result<usize, BadOption> {
        let mut option: Vec<_> = items
            .iter()
            .map(|&item| (item, None))
            .chain(colours.iter().map(|&(item, colour)| (item, Some(colour))))
            .collect();
        option.sort_unstable();
        for (at, &(item, colour)) in option.iter().enumerate() {
            if item >= self.primary_items + self.secondary_items {
                return Err(BadOption::UnknownItem(item));
            }
            if at > 0 && option[at - 1].0 == item {
                return Err(BadOption::RepeatedItem(item));
            }
            if item < self.primary_items && colour.is_some() {
                return Err(BadOption::ColouredPrimaryItem(item));
            }
        }
        if option.first().is_none_or(|&(item, _)| item >= self.primary_items) {
            return Err(BadOption::NoPrimaryItem);
        }
        self.options.push(option);
        Ok(self.options.len() - 1)
    }

    /// Calls `visit` with the option numbers of each cover, in ascending order, until it breaks.
    pub fn for_each_cover(&self, visit: impl FnMut(&[usize]) -> ControlFlow<()>) -> Search {
        self.visit_within(Deadline::default().watched_by(self.monitor.as_ref()), visit)
    }

    /// The number of covers. A problem of up to 256 primary items is shared out among so many threads.
    ///
    /// ```
    /// let mut solver = bincube::exact_cover::Solver::new(2, 0);
    /// for items in [&[0][..], &[1], &[0, 1]] {
    ///     solver.add_option(items, &[])?;
    /// }
    /// assert_eq!(solver.count(2).0, 2);
    /// # Ok::<(), bincube::exact_cover::BadOption>(())
    /// ```
    pub fn count(&self, threads: usize) -> (u64, Search) {
        self.count_within(Deadline::default().watched_by(self.monitor.as_ref()), u64::MAX, threads)
    }

    pub(crate) fn visit_within(&self, deadline: Deadline, visit: impl FnMut(&[usize]) -> ControlFlow<()>) -> Search {
        let mut observer = Watched { visit, deadline, sorted: Vec::new() };
        match self.as_sets() {
            Some(sets) => sets.search(&[], &mut observer),
            None => self.search_without_sets(&mut observer),
        }
    }

    /// Stops once it has found `most`.
    pub(crate) fn count_within(&self, deadline: Deadline, most: u64, threads: usize) -> (u64, Search) {
        let total = AtomicU64::new(0);
        let counted = |search: &dyn Fn(&mut dyn Observer) -> Search| {
            let mut counter = Counter { total: &total, unreported: 0, room: most, most, deadline };
            let search = search(&mut counter);
            counter.report();
            search
        };
        let parts = match self.as_sets() {
            Some(sets) if threads > 1 && HAS_THREADS => {
                let starts = sets.split(PARTS_PER_THREAD * threads);
                let part = |at: usize| match deadline.has_passed() || total.load(Ordering::Relaxed) >= most {
                    true => Search::default(),
                    false => counted(&|counter| sets.search(&starts[at], counter)),
                };
                if starts.is_empty() { Vec::new() } else { map_numbered(starts.len(), threads, part) }
            }
            Some(sets) => vec![counted(&|counter| sets.search(&[], counter))],
            None => vec![counted(&|counter| self.search_without_sets(counter))],
        };
        let total = total.into_inner();
        let search = Search {
            nodes: parts.iter().map(|part| part.nodes).sum(),
            updates: parts.iter().map(|part| part.updates).sum(),
            exhausted: total < most && parts.iter().all(|part| part.exhausted),
        };
        (total.min(most), search)
    }

    fn as_sets(&self) -> Option<Sets> {
        Sets::new(self.primary_items, self.primary_items + self.secondary_items, &self.options)
    }

    fn search_without_sets(&self, observer: &mut dyn Observer) -> Search {
        let plain = self.options.iter().map(|option| option.iter().map(|&(item, _)| item));
        let table = if self.secondary_items == 0 { Table::new(self.primary_items, plain) } else { None };
        match table {
            Some(table) => table.search(&[], observer),
            None => Searcher::new(&self.with_colours()).run(observer),
        }
    }

    fn with_colours(&self) -> colours::Problem {
        let mut problem = colours::Problem::default();
        let new_item = |item| if item < self.primary_items { problem.primary_item() } else { problem.secondary_item() };
        let items: Vec<Item> = (0..self.primary_items + self.secondary_items).map(new_item).collect();
        for option in &self.options {
            let number = problem.option(items[option[0].0]);
            for &(item, colour) in &option[1..] {
                match colour {
                    Some(colour) => problem.colour(number, items[item], colour),
                    None => problem.add(number, items[item]),
                }
            }
        }
        problem
    }
}

struct Watched<'a, F> {
    visit: F,
    deadline: Deadline<'a>,
    sorted: Vec<usize>,
}

impl<F: FnMut(&[usize]) -> ControlFlow<()>> Observer for Watched<'_, F> {
    fn cover(&mut self, options: &[usize]) -> ControlFlow<()> {
        self.deadline.advance(1);
        options.clone_into(&mut self.sorted);
        self.sorted.sort_unstable();
        (self.visit)(&self.sorted)
    }

    fn should_stop(&mut self) -> bool {
        self.deadline.has_passed()
    }
}

/// Counts by itself, and only now and then adds that to the total of all threads.
struct Counter<'a> {
    total: &'a AtomicU64,
    unreported: u64,
    /// How far the total was from `most` at the last report.
    room: u64,
    most: u64,
    deadline: Deadline<'a>,
}

impl Counter<'_> {
    fn report(&mut self) {
        let found = std::mem::take(&mut self.unreported);
        self.deadline.advance(found);
        self.room = self.most.saturating_sub(self.total.fetch_add(found, Ordering::Relaxed) + found);
    }
}

impl Observer for Counter<'_> {
    fn cover(&mut self, _: &[usize]) -> ControlFlow<()> {
        self.unreported += 1;
        if self.unreported < self.room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn should_stop(&mut self) -> bool {
        self.report();
        self.room == 0 || self.deadline.has_passed()
    }
}
