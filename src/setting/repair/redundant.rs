//! A puzzle with one solution: the clues and markings that it can do without.
//!
//! Deleting a line need not loosen a puzzle: under `all-xv`, a lost X forbids what it demanded. So no answer is
//! carried from one set of deletions to another. A rival solution is, and the rule checker says if it still is one.

use std::ops::ControlFlow;
use std::time::Duration;

use super::cross_checking;
use super::piece::{Piece, without};
use crate::engines::cross_check::Disagreement;
use crate::engines::verify::check_solution;
use crate::engines::{cover, ilp};
use crate::milp::backend::SharedSolver;
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::work::deadline::{Deadline, Stopped};

/// DLX is mostly the faster engine, but can take hours on a grid that a single LP refutes.
const DLX_PATIENCE: Duration = Duration::from_secs(5);
/// For the second engine of a cross-check, which must leave the time to the pieces.
const GRACE: Duration = Duration::from_secs(1);

/// Whether the puzzle keeps its one solution.
pub(crate) type CanGo = Result<bool, Stopped>;
const UNTRIED: CanGo = Err(Stopped::TimeLimit);

pub(crate) struct Trial<'a> {
    pub piece: Piece<'a>,
    pub alone: CanGo,
    /// Along with all that are gone from the trimmed puzzle. If so, it is one of them.
    pub together: CanGo,
    /// The other solution that last showed it to be needed.
    rival: Option<Grid>,
}

pub(crate) struct Trimming<'a> {
    /// On the puzzle as it was.
    pub verdict: Verdict,
    /// Empty if the puzzle has no solution, or several.
    pub trials: Vec<Trial<'a>>,
    /// If it has one.
    pub trimmed: Option<Puzzle>,
}

pub(crate) fn trim<'a>(
    puzzle: &'a Puzzle,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Trimming<'a>, Disagreement> {
    let solver = cross_checking(backend).grace(GRACE);
    let judge = |puzzle: &Puzzle| solver.solve_within(puzzle, deadline).verdict().cloned().map_err(Clone::clone);
    let untried = |piece| Trial { piece, alone: UNTRIED, together: UNTRIED, rival: None };
    let verdict = judge(puzzle)?;
    let trials = Piece::all_of(puzzle).into_iter().map(untried).collect();
    let Verdict::Unique(solution) = &verdict else {
        return Ok(Trimming { trials: if verdict.is_decided() { Vec::new() } else { trials }, verdict, trimmed: None });
    };

    let mut trimmer = Trimmer { puzzle, solution, method: &solver.method, deadline, trials, gone: Vec::new() };
    // A hard piece must not take the time of the easy ones after it.
    let shares: [Share; 3] = [Deadline::tenth, Deadline::halfway, |all| all];
    for share in shares {
        trimmer.try_each_alone(share)?;
        trimmer.take_away(share)?;
    }

    let Trimmer { trials, gone, .. } = trimmer;
    let trimmed = without(puzzle, &gone).expect("each piece went only once the rest had been built");
    if !gone.is_empty() {
        let after = judge(&trimmed)?;
        if after.is_decided() && after != verdict {
            return Err(Disagreement(format!(
                "the trimmed puzzle has other solutions than the whole: it is {}",
                after.word()
            )));
        }
    }
    Ok(Trimming { verdict, trials, trimmed: Some(trimmed) })
}

/// The part of the remaining time that one search may take.
type Share<'d> = fn(Deadline<'d>) -> Deadline<'d>;

struct Trimmer<'a, 'd> {
    puzzle: &'a Puzzle,
    solution: &'d Grid,
    method: &'d ilp::Method,
    deadline: Deadline<'d>,
    trials: Vec<Trial<'a>>,
    gone: Vec<Piece<'a>>,
}

impl<'a, 'd> Trimmer<'a, 'd> {
    fn try_each_alone(&mut self, share: Share<'d>) -> Result<(), Disagreement> {
        for at in 0..self.trials.len() {
            if self.trials[at].alone.is_err() {
                self.trials[at].alone = self.can_go(at, Vec::new(), share)?;
            }
        }
        Ok(())
    }

    /// Goes round the pieces until each that stays has been tried since the last one went.
    fn take_away(&mut self, share: Share<'d>) -> Result<(), Disagreement> {
        let mut is_due: Vec<bool> = self.trials.iter().map(|trial| trial.together.is_err()).collect();
        let mut next = 0;
        while let Some(at) = (next..is_due.len()).chain(0..next).find(|&at| is_due[at]) {
            is_due[at] = false;
            next = at + 1;
            let alone = self.trials[at].alone.clone();
            let answer =
                if self.gone.is_empty() || alone.is_err() { alone } else { self.can_go(at, self.gone.clone(), share)? };
            if answer == Ok(true) {
                self.gone.push(self.trials[at].piece);
                for (trial, is_due) in self.trials.iter_mut().zip(&mut is_due) {
                    if trial.together == Ok(false) {
                        trial.together = UNTRIED;
                        *is_due = true;
                    }
                }
            }
            self.trials[at].together = answer;
        }
        Ok(())
    }

    /// Whether the piece in this place can go along with the others.
    fn can_go(&mut self, at: usize, mut others: Vec<Piece<'a>>, share: Share<'d>) -> Result<CanGo, Disagreement> {
        if self.deadline.has_passed() {
            return Ok(UNTRIED);
        }
        others.push(self.trials[at].piece);
        let rest = match without(self.puzzle, &others) {
            Ok(rest) => rest,
            Err(cause) => return Ok(Err(Stopped::Failure(cause.to_string()))),
        };
        let solves = |grid: &Grid| check_solution(&rest, grid).is_ok();
        if !solves(self.solution) || self.trials[at].rival.as_ref().is_some_and(solves) {
            return Ok(Ok(false));
        }
        Ok(match self.find_rival(&rest, share(self.deadline)) {
            Ok(Some(rival)) => {
                check_solution(&rest, &rival).map_err(|fault| Disagreement::rejected("an engine", fault))?;
                self.trials[at].rival = Some(rival);
                Ok(false)
            }
            Ok(None) => Ok(true),
            Err(cause) => Err(cause),
        })
    }

    fn find_rival(&self, rest: &Puzzle, deadline: Deadline) -> Result<Option<Grid>, Stopped> {
        let mut rival = None;
        let search = cover::enumerate(rest, deadline.halfway().capped(DLX_PATIENCE), |grid| {
            rival = (grid != self.solution).then(|| grid.clone());
            if rival.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if rival.is_some() || search.exhausted {
            return Ok(rival);
        }
        let verdict = ilp::solve(rest, self.method, deadline).verdict;
        match (verdict.solutions().into_iter().find(|&grid| grid != self.solution), &verdict) {
            (None, Verdict::Undecided { reason, .. }) => Err(Stopped::Failure(reason.clone())),
            (None, Verdict::Unsolvable) => Err(Stopped::Failure("the ILP engine missed the known solution".into())),
            (rival, _) => Ok(rival.cloned()),
        }
    }
}
