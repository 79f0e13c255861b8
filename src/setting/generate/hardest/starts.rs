//! The puzzles that a hunt starts from.

use std::sync::Arc;

use super::{Hunt, Specimen};
use crate::engines::cover::{self, Budget, ItemOrder};
use crate::puzzle::Puzzle;
use crate::puzzle::rule::{HasMarkings, Rules};
use crate::puzzle::symbols::Symbols;
use crate::setting::generate::{Failure, Maker, Request};
use crate::text::fault::Fault;
use crate::text::words::thousands;
use crate::work::deadline::Deadline;
use crate::work::random::Random;

const RANDOM_STARTS: u64 = 200;
/// A start that has several solutions is refused with their number, up to this.
const MOST_SOLUTIONS: u64 = 100_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadStart {
    #[error("a start needs one solution, but this puzzle has {}{}", if *is_exact { "" } else { "at least " }, thousands(*count))]
    Solutions { count: u64, is_exact: bool },
    #[error("all starts must have the same size and rules")]
    OtherRules,
    #[error("{0}")]
    Board(Fault),
    #[error(transparent)]
    Marked(#[from] HasMarkings),
}

impl Specimen {
    /// `None` if time runs out.
    pub fn measure(puzzle: Puzzle, order: &ItemOrder, deadline: Deadline) -> Result<Option<Self>, BadStart> {
        puzzle.board().plain_size("hardest").map_err(BadStart::Board)?;
        puzzle.rules.only_regions()?;
        if deadline.has_passed() {
            return Ok(None);
        }
        let measure = cover::measure(&puzzle, order, Budget::of_solutions(MOST_SOLUTIONS), deadline);
        match (measure.solutions, measure.calls.zip(measure.tree)) {
            (1, Some((calls, tree))) => Ok(Some(Self { puzzle, calls, tree })),
            (..=1, None) => Ok(None),
            (count, whole) => Err(BadStart::Solutions { count, is_exact: whole.is_some() }),
        }
    }
}

pub(crate) struct Starts {
    order: ItemOrder,
    seed: u64,
    hunt: Option<Hunt>,
}

impl Starts {
    pub fn new(order: ItemOrder, seed: u64) -> Self {
        Self { order, seed, hunt: None }
    }

    pub fn add(&mut self, start: Specimen) -> Result<(), BadStart> {
        let Some(hunt) = &mut self.hunt else {
            self.hunt = Some(Hunt::new(start, self.order.clone(), self.seed));
            return Ok(());
        };
        let [known, new] = [&hunt.best, &start].map(|specimen| &specimen.puzzle.rules);
        if known.board.digit_count() != new.board.digit_count() || known.definition != new.definition {
            return Err(BadStart::OtherRules);
        }
        hunt.add(start);
        Ok(())
    }

    /// What makes random starts.
    pub fn generator(rules: Arc<Rules>) -> Result<Maker, Fault> {
        rules.board.plain_size("hardest")?;
        rules.only_regions().map_err(|cause| cause.to_string())?;
        Maker::new(rules.clone(), Symbols::standard(rules.board.digit_count()), Request::default())
    }

    /// Adds random puzzles, as many as time allows.
    pub fn add_random(&mut self, generator: &Maker, deadline: Deadline) -> Result<(), Failure> {
        for job in 0..RANDOM_STARTS {
            let puzzle = match generator.generate(&mut Random::new(self.seed, !job), deadline) {
                Err(Failure::NoPuzzleInTime(_)) => break,
                made => made?.puzzle,
            };
            let measured = Specimen::measure(puzzle.clone(), &self.order, deadline);
            let added = measured.and_then(|start| start.map_or(Ok(()), |start| self.add(start)));
            added.map_err(|fault| Failure::wrong(&puzzle, fault))?;
        }
        Ok(())
    }

    /// `None` without a start.
    pub fn into_hunt(self) -> Option<Hunt> {
        self.hunt
    }
}
