//! Runs Algorithm X on a puzzle.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use web_time::Instant;

use super::coloured::{self, Coloured};
use super::encode::{Encoding, Items, WholeEncoding, encode, encode_whole};
use super::measure::ItemOrder;
use crate::exact_cover::colours::Searcher;
use crate::exact_cover::{Observer, Search};
use crate::puzzle::grid::{EMPTY, Grid, Placement};
use crate::puzzle::rule::Rules;
use crate::puzzle::{Puzzle, Verdict};
use crate::work::deadline::{Deadline, Stopped};
use crate::work::random::Shuffle;

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub verdict: Verdict,
    pub seconds: f64,
    pub search: Search,
}

pub(crate) fn solve(puzzle: &Puzzle, deadline: Deadline) -> Run {
    solve_shuffled(puzzle, Shuffle::NONE, deadline)
}

/// With the items in another order, which breaks the search's ties otherwise.
pub(crate) fn solve_shuffled(puzzle: &Puzzle, shuffle: Shuffle, deadline: Deadline) -> Run {
    let start = Instant::now();
    let mut solutions = Vec::new();
    let (search, stopped) = enumerate_shuffled(puzzle, shuffle, deadline, |grid| {
        solutions.push(grid.clone());
        if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let verdict = Verdict::from_search(solutions, stopped);
    Run { verdict, seconds: start.elapsed().as_secs_f64(), search }
}

/// Visits each solution, until `visit` breaks or time is up.
pub(crate) fn enumerate(puzzle: &Puzzle, deadline: Deadline, visit: impl FnMut(&Grid) -> ControlFlow<()>) -> Search {
    enumerate_shuffled(puzzle, Shuffle::NONE, deadline, visit).0
}

fn enumerate_shuffled(
    puzzle: &Puzzle,
    shuffle: Shuffle,
    deadline: Deadline,
    mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
) -> (Search, Option<Stopped>) {
    let mut grid = puzzle.clues.clone();
    search(puzzle, shuffle, deadline, |options, placements| {
        for (cell, digit) in options.iter().map(|&option| placements[option]) {
            grid[cell] = digit;
        }
        visit(&grid)
    })
}

/// With constraints dropped, a solution need not be a grid. It is the clues and the options chosen.
pub(crate) fn enumerate_placements(
    puzzle: &Puzzle,
    deadline: Deadline,
    visit: impl FnMut(&[Placement]) -> ControlFlow<()>,
) -> Search {
    enumerate_placements_with_cause(puzzle, deadline, visit).0
}

/// Also says why the search gave up, if it did.
pub(crate) fn enumerate_placements_with_cause(
    puzzle: &Puzzle,
    deadline: Deadline,
    mut visit: impl FnMut(&[Placement]) -> ControlFlow<()>,
) -> (Search, Option<Stopped>) {
    let mut solution: Vec<_> = puzzle.clues.filled().collect();
    let clues = solution.len();
    search(puzzle, Shuffle::NONE, deadline, |options, placements| {
        solution.truncate(clues);
        solution.extend(options.iter().map(|&option| placements[option]));
        visit(&solution)
    })
}

/// Visits solutions until each placement that is in any solution has been in one of them.
pub(crate) fn show_each_candidate(
    puzzle: &Puzzle,
    deadline: Deadline,
    visit: &mut dyn FnMut(&Grid),
) -> Result<(), Stopped> {
    let Coloured { problem, placements } = coloured::encode(puzzle, deadline)?;
    let mut grid = puzzle.clues.clone();
    let visit = |options: &[usize], placements: &[Placement]| {
        for &(cell, digit) in options.iter().filter_map(|&option| placements.get(option)) {
            grid[cell] = digit;
        }
        visit(&grid);
        ControlFlow::Continue(())
    };
    let is_done = Searcher::new(&problem)
        .cover_each_option(placements.len(), &mut Decoder { placements: &placements, deadline, visit });
    if is_done { Ok(()) } else { Err(Stopped::TimeLimit) }
}

/// With the cause, if it ended early and `visit` didn't ask for that.
fn search(
    puzzle: &Puzzle,
    shuffle: Shuffle,
    deadline: Deadline,
    mut visit: impl FnMut(&[usize], &[Placement]) -> ControlFlow<()>,
) -> (Search, Option<Stopped>) {
    let mut wants_more = true;
    let outcome = encode_and_search(puzzle, shuffle, deadline, |options, placements| {
        let flow = visit(options, placements);
        wants_more = flow.is_continue();
        flow
    });
    match outcome {
        Ok(search) => (search, (wants_more && !search.exhausted).then_some(Stopped::TimeLimit)),
        Err(cause) => (Search::default(), Some(cause)),
    }
}

/// `visit` gets the options of each cover that write more than the clues, and what every option writes.
fn encode_and_search(
    puzzle: &Puzzle,
    shuffle: Shuffle,
    deadline: Deadline,
    mut visit: impl FnMut(&[usize], &[Placement]) -> ControlFlow<()>,
) -> Result<Search, Stopped> {
    if let Some(whole) = puzzle.rules.filter.keeps_all().then(|| whole_encoding(puzzle, shuffle)).flatten() {
        let size = puzzle.board().digit_count();
        let mut given = vec![0; puzzle.clues.digits().len()];
        let mut count = 0;
        for (cell, &digit) in puzzle.clues.digits().iter().enumerate() {
            given[count] = (size * cell + usize::from(digit)).wrapping_sub(1);
            count += usize::from(digit != EMPTY);
        }
        return Ok(whole
            .table
            .search(&given[..count], &mut Decoder { placements: &whole.placements, deadline, visit }));
    }
    let Ok(mut items) = Items::new(puzzle) else {
        let Coloured { mut problem, placements } = coloured::encode(puzzle, deadline)?;
        problem.shuffle_items(shuffle);
        let is_new = |&option: &usize| placements.get(option).is_some_and(|&(cell, _)| puzzle.clues[cell] == EMPTY);
        let visit = |options: &[usize], all: &[Placement]| {
            visit(&options.iter().copied().filter(is_new).collect::<Vec<_>>(), all)
        };
        return Ok(Searcher::new(&problem).run(&mut Decoder { placements: &placements, deadline, visit }));
    };
    items.shuffle = shuffle;
    let Some(Encoding { mut problem, placements, .. }) = encode(&items, &ItemOrder::default()) else {
        return Ok(Search { exhausted: true, ..Search::default() });
    };
    Ok(problem.search(&mut Decoder { placements: &placements, deadline, visit }))
}

/// Each thread keeps the encodings of the rules that it met last.
fn whole_encoding(puzzle: &Puzzle, shuffle: Shuffle) -> Option<Rc<WholeEncoding>> {
    type Kept = (Arc<Rules>, BTreeMap<Shuffle, Option<Rc<WholeEncoding>>>);
    thread_local!(static LAST: RefCell<Option<Kept>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        last.take_if(|(rules, _)| !Arc::ptr_eq(rules, &puzzle.rules));
        let (_, kept) = last.get_or_insert_with(|| (puzzle.rules.clone(), BTreeMap::new()));
        kept.entry(shuffle).or_insert_with(|| encode_whole(puzzle, shuffle).map(Rc::new)).clone()
    })
}

struct Decoder<'a, F> {
    placements: &'a [Placement],
    deadline: Deadline<'a>,
    visit: F,
}

impl<F: FnMut(&[usize], &[Placement]) -> ControlFlow<()>> Observer for Decoder<'_, F> {
    fn cover(&mut self, options: &[usize]) -> ControlFlow<()> {
        (self.visit)(options, self.placements)
    }

    fn should_stop(&mut self) -> bool {
        self.deadline.has_passed()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;
    use std::time::Duration;

    use super::*;
    use crate::test_puzzles::classic;

    #[test]
    fn a_search_that_runs_out_of_time_is_undecided() {
        let run = solve(&classic(&".".repeat(81)), Deadline::after(Some(Duration::ZERO)));
        assert_eq!(run.verdict.word(), "undecided");
    }

    #[test]
    fn a_solution_without_the_rest_of_the_tree_is_undecided() {
        let solved_early = "7...94....2.......3....18....4....63.6...87.4....6.......1........9...37....73298";
        let run = solve(&classic(solved_early), Deadline::after(Some(Duration::ZERO)));
        assert!(matches!(run.verdict, Verdict::Undecided { found: Some(_), .. }));

        let cutoff = OnceLock::new();
        let mut found = 0;
        let search = enumerate(&classic(&".".repeat(81)), Deadline::default().or_at(&cutoff), |_| {
            cutoff.get_or_init(Instant::now);
            found += 1;
            ControlFlow::Continue(())
        });
        assert!(found > 0 && !search.exhausted);
    }
}
