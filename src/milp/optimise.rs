//! The best solution, by one search or by several that take turns and share what they find.

use std::time::Duration;

use super::backend::{Answer, SharedSolver};
use super::best::Best;
use super::binary::BinaryForm;
use super::branch::minimise::{Minimiser, Order, Style};
use super::learn::{LARGEST_LP, Tightener};
use super::program::{Program, Solution};
use super::work::Work;
use crate::work::deadline::{Deadline, Stopped};

/// Each round, a turn is twice as long.
const FIRST_TURN: Duration = Duration::from_millis(5);
/// On unit rows alone the LP is quick and strong, and branch and bound gets so many turns' time.
const UNIT_ROWS_SHARE: u32 = 8;
/// The backend's MIP solver starts afresh in each turn, so a short one is wasted on it.
const SHORTEST_MIP_TURN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Searcher {
    Learn,
    Branch,
    Mip,
}

pub(crate) struct Minimum {
    pub solution: Option<Solution>,
    /// No solution costs less.
    pub bound: i64,
    /// Without one, the solution is proven optimal, or it is proven that there is none.
    pub stopped: Option<Stopped>,
    pub work: Work,
}

/// `listener` hears of the best cost and the bound whenever either moves.
pub(crate) fn minimise(
    program: &Program,
    searchers: &[Searcher],
    backend: &SharedSolver,
    deadline: Deadline,
    listener: &dyn Fn(Option<i64>, i64),
) -> Minimum {
    let binary = BinaryForm::of(program);
    let offset = program.cost_of(&binary.decode(vec![0; binary.program.variables.len()]));
    let listener = |cost: Option<i64>, bound: i64| listener(cost.map(|cost| cost + offset), bound + offset);
    let mut turns = Turns {
        program: &binary.program,
        backend,
        best: Best::new(&binary.program, &listener),
        tightener: Tightener::new(&binary.program, &**backend),
        minimiser: None,
        work: Work::default(),
    };
    let stopped = turns.run(searchers.to_vec(), deadline).err();
    let Turns { best, tightener, minimiser, mut work, .. } = turns;
    work += tightener.work;
    work += minimiser.map(|minimiser| minimiser.work).unwrap_or_default();
    Minimum { bound: best.bound + offset, solution: best.solution.map(|found| binary.decode(found)), stopped, work }
}

struct Turns<'a> {
    program: &'a Program,
    backend: &'a SharedSolver,
    best: Best<'a>,
    tightener: Tightener<'a>,
    minimiser: Option<Minimiser<'a>>,
    /// The backend's.
    work: Work,
}

impl Turns<'_> {
    fn run(&mut self, mut searchers: Vec<Searcher>, deadline: Deadline) -> Result<(), Stopped> {
        if searchers.len() > 1 && self.program.variables.len() > LARGEST_LP {
            searchers.retain(|&searcher| searcher != Searcher::Branch);
        }
        let mut turn = FIRST_TURN;
        loop {
            for searcher in searchers.clone() {
                deadline.check()?;
                let is_alone = searchers.len() == 1;
                let within = |length: Duration| if is_alone { deadline } else { deadline.capped(length) };
                let ending = match searcher {
                    Searcher::Learn => self.tightener.run(&mut self.best, turn, within(2 * turn)),
                    Searcher::Branch if self.program.has_only_unit_rows() => {
                        self.branch(within(UNIT_ROWS_SHARE * turn))
                    }
                    Searcher::Branch => self.branch(within(turn)),
                    Searcher::Mip if is_alone || turn >= SHORTEST_MIP_TURN => self.ask_backend(within(2 * turn)),
                    Searcher::Mip => continue,
                };
                match ending {
                    _ if self.best.is_proven() => return Ok(()),
                    Err(Stopped::TimeLimit) if !is_alone || searcher == Searcher::Learn => {}
                    Err(stopped) if is_alone => return Err(stopped),
                    // The others go on without one that fails.
                    _ => searchers.retain(|&other| other != searcher),
                }
            }
            turn *= 2;
        }
    }

    fn branch(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        let minimiser = match &mut self.minimiser {
            Some(minimiser) => minimiser,
            None => self.minimiser.insert(Minimiser::new(self.program, &**self.backend, Order::Diving, Style::Fast)?),
        };
        minimiser.run(&mut self.best, deadline, &mut |_| Ok(()))
    }

    fn ask_backend(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        let (answer, work) = super::solve(self.program, self.backend, deadline);
        self.work += work;
        let (found, bound) = match answer {
            Answer::Optimal(solution) => (Some(solution.clone()), self.program.cost_of(&solution)),
            Answer::Infeasible => (None, i64::MAX),
            // Its bound is inexact.
            Answer::Unproven { best, bound } => (best, (bound - 1e-6 * bound.abs().max(1.0)).ceil() as i64),
            Answer::Stopped(stopped) => return Err(stopped),
        };
        let is_denied = self.best.cost().is_some_and(|cost| cost < bound);
        if is_denied || found.as_ref().is_some_and(|solution| !self.program.allows(solution)) {
            return Err(Stopped::Failure("the backend's answer contradicts the rows".into()));
        }
        found.into_iter().for_each(|solution| self.best.offer(solution));
        self.best.raise(bound);
        if self.best.is_proven() { Ok(()) } else { Err(Stopped::TimeLimit) }
    }
}
