//! The main loop: propagate, learn from a conflict or else decide, and now and then start again.

use super::analysis::Analysis;
use super::farkas::refute;
use super::order::Order;
use super::proof::Proof;
use super::state::{Conflict, State};
use super::trail::Reason;
use crate::milp::backend::{MipSolver, Relaxation};
use crate::milp::inequality::Inequality;
use crate::milp::lazy::Violated;
use crate::milp::literal::Literal;
use crate::milp::program::{Program, Solution};
use crate::milp::work::{Stage, Work};
use crate::work::deadline::{Deadline, Stopped};

/// In conflicts.
const RESTART_UNIT: u64 = 100;
/// Half of the learned clauses go when there are so many. Each time, the limit grows.
const LEARNED_AT_FIRST: usize = 2000;
const LEARNED_MORE: usize = 200;
/// The LP rests for so many times the cost of its turn, divided by the gain for each level that it saved.
const LP_REST: f64 = 50.0;
const LP_GAIN: f64 = 2.5;
const TICKS_BETWEEN_POLLS: u64 = 20_000;
const ROWS_BETWEEN_POLLS: usize = 64;
/// Of four bytes each. With this many in the store, half of the learned clauses go at once.
const MOST_WORDS: usize = 16 << 20;
const MOST_PROOF_BYTES: usize = 1 << 30;
/// A larger LP may take seconds to notice the deadline.
pub(crate) const LARGEST_LP: usize = 10_000;

/// From a restart to the next conflict, the LP is solved before each decision.
struct LpTurn {
    iterations_before: u64,
}

pub(super) struct Search<'a> {
    program: &'a Program,
    backend: &'a dyn MipSolver,
    deadline: Deadline<'a>,
    state: State,
    order: Order,
    analysis: Analysis,
    /// Whether no solution is left.
    is_refuted: bool,
    next_poll: u64,
    next_restart: u64,
    restarts: u64,
    most_learned: usize,
    settled_at_last_tidy: usize,
    /// The level of recent conflicts, on average.
    usual_level: f64,
    lp: Option<Box<dyn Relaxation>>,
    /// The tick from which the LP gets its next turn.
    lp_due: u64,
    lp_turn: Option<LpTurn>,
    pub proof: Option<Proof>,
    pub work: Work,
}

impl<'a> Search<'a> {
    /// Every variable must be binary.
    pub fn new(program: &'a Program, backend: &'a dyn MipSolver, deadline: Deadline<'a>) -> Self {
        let variables = program.variables.len();
        let mut state = State::new(variables);
        let is_refuted = !add_program(&mut state, program, deadline);
        Self {
            program,
            backend,
            deadline,
            state,
            order: Order::new(variables),
            analysis: Analysis::new(variables),
            is_refuted,
            next_poll: 0,
            next_restart: RESTART_UNIT,
            restarts: 0,
            most_learned: LEARNED_AT_FIRST,
            settled_at_last_tidy: 0,
            usual_level: 0.0,
            lp: None,
            // Not before the search has taken as long as a first LP may.
            lp_due: if variables <= LARGEST_LP {
                2 * (program.entries() * program.rows.len()) as u64
            } else {
                u64::MAX
            },
            lp_turn: None,
            proof: None,
            work: Work { stage: if variables == 0 { Stage::Constant } else { Stage::Propagation }, ..Work::default() },
        }
    }

    /// A solution in which `assumed` holds, if there is one.
    pub fn solve(&mut self, assumed: Option<Literal>) -> Result<Option<Solution>, Stopped> {
        self.backtrack(0);
        while !self.is_refuted {
            self.poll()?;
            if let Some(conflict) = self.next_conflict()? {
                self.learn_from(&conflict);
            } else if self.work.conflicts >= self.next_restart {
                self.restart();
            } else if assumed.is_some_and(|assumed| self.state.trail.value(assumed) < 0) {
                break;
            } else if let Some(literal) = self.next_decision(assumed) {
                self.work.nodes += 1;
                self.work.stage = Stage::Branching;
                self.state.decide(literal);
            } else {
                return Ok(Some(self.state.trail.solution()));
            }
        }
        Ok(None)
    }

    /// The same with lazy rows. Those that a solution breaks join the others, and all that was learned stays.
    pub fn solve_lazily(&mut self, assumed: Option<Literal>, violated: Violated) -> Result<Option<Solution>, Stopped> {
        while let Some(solution) = self.solve(assumed)? {
            let rows = violated(&solution);
            if rows.is_empty() {
                return Ok(Some(solution));
            }
            self.backtrack(0);
            self.is_refuted = !rows.iter().flat_map(Inequality::sides_of).all(|side| self.state.add(side));
        }
        Ok(None)
    }

    /// Propagates. If no row fails, the LP may still find a conflict.
    fn next_conflict(&mut self) -> Result<Option<Conflict>, Stopped> {
        match self.state.propagate() {
            Err(conflict) => Ok(Some(conflict)),
            Ok(()) => self.ask_lp(),
        }
    }

    /// The assumption comes first. `None` if every variable has a value.
    fn next_decision(&mut self, assumed: Option<Literal>) -> Option<Literal> {
        match assumed {
            Some(literal) if self.state.trail.value(literal) == 0 => Some(literal),
            _ => self.order.next(&self.state.trail),
        }
    }

    /// Rules out the solution just found, and those that differ from it in auxiliary variables alone.
    pub fn forbid_last(&mut self, solution: &Solution) {
        let trail = &self.state.trail;
        // The decisions force all the rest, and are far fewer.
        let mut telling: Vec<Literal> = trail.decisions.iter().map(|&place| trail.literals[place]).collect();
        if telling.iter().any(|literal| self.program.variables[literal.variable()].is_auxiliary) {
            let ids = self.program.deciding().filter(|&id| solution[id] == 1 || self.program.least_lost == 0);
            telling = ids.map(|id| Literal::new(id, solution[id] == 1)).collect();
        }
        self.backtrack(0);
        // At least one of them must fail from now on.
        let terms = telling.into_iter().map(|literal| (!literal, 1)).collect();
        if !self.state.add(Inequality { terms, degree: 1 }) {
            self.is_refuted = true;
        }
    }

    fn poll(&mut self) -> Result<(), Stopped> {
        if self.state.ticks >= self.next_poll {
            self.next_poll = self.state.ticks + TICKS_BETWEEN_POLLS;
            self.deadline.check()?;
            if self.proof.as_ref().is_some_and(|proof| proof.bytes() > MOST_PROOF_BYTES) {
                return Err(Stopped::Failure(format!("the proof is past the limit of {MOST_PROOF_BYTES} bytes")));
            }
        }
        Ok(())
    }

    fn backtrack(&mut self, level: u32) {
        self.state.backtrack(level, |literal| self.order.reopen(literal));
    }

    fn learn_from(&mut self, conflict: &Conflict) {
        let level = conflict.iter().map(|&literal| self.state.trail.level_of(literal)).max().unwrap_or(0);
        self.end_lp_turn(level);
        self.work.conflicts += 1;
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        self.backtrack(level);
        let now = self.work.conflicts as u32;
        let glue = self.analysis.learn(conflict, &mut self.state, &mut self.order, now);
        self.order.age();
        self.usual_level += (f64::from(level) - self.usual_level) / 100.0;
        // Jump back to the earliest level at which the new clause forces its first literal.
        let forcing_level = match self.analysis.clause.get(1) {
            Some(&second) => self.state.trail.level_of(second),
            None => 0,
        };
        self.backtrack(forcing_level);
        let clause = &self.analysis.clause;
        let line = match &mut self.proof {
            Some(proof) => proof.add_clause(clause),
            None => 0,
        };
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => Reason::Clause(self.state.clauses.add(clause.iter().copied(), glue, now, line)),
        };
        self.state.trail.assign(clause[0], reason);
    }

    fn restart(&mut self) {
        if self.state.trail.level() > 0 {
            // The root may have more to propagate first.
            self.backtrack(0);
            return;
        }
        self.restarts += 1;
        self.next_restart = self.work.conflicts + RESTART_UNIT * luby(self.restarts);
        self.tidy_clauses();
        if self.lp_turn.is_none() && self.state.ticks >= self.lp_due {
            self.lp_turn = Some(LpTurn { iterations_before: self.work.simplex_iterations });
        }
    }

    /// Forgets clauses if there are too many, or if the root has settled many variables since the last time.
    fn tidy_clauses(&mut self) {
        let is_full = self.state.clauses.learned >= self.most_learned || self.state.clauses.words() > MOST_WORDS;
        let settled = self.state.trail.literals.len();
        if !is_full && settled <= self.settled_at_last_tidy + self.program.variables.len() / 20 {
            return;
        }
        let forgotten = self.state.clauses.tidy(&self.state.trail, is_full, self.work.conflicts as u32);
        if let Some(proof) = &mut self.proof {
            proof.forget(&forgotten);
        }
        if is_full {
            self.most_learned += LEARNED_MORE;
        }
        self.settled_at_last_tidy = settled;
    }

    fn ask_lp(&mut self) -> Result<Option<Conflict>, Stopped> {
        if self.lp_turn.is_none() {
            return Ok(None);
        }
        let lp = match &mut self.lp {
            Some(lp) => lp,
            None => self.lp.insert(self.backend.relaxation(self.program)?),
        };
        let answer = refute(&mut **lp, self.program, &self.state.trail, self.deadline);
        self.work.lp_solves += 1;
        self.work.simplex_iterations = lp.simplex_iterations();
        self.deadline.check()?;
        // The search doesn't need the LP, so it goes on without one that fails.
        if answer.is_err() {
            self.lp_turn = None;
            self.lp_due = u64::MAX;
        }
        let Ok(Some(refutation)) = answer else { return Ok(None) };
        self.work.lp_prunes += 1;
        if let Some(proof) = &mut self.proof {
            proof.add_sum(&refutation.multipliers);
        }
        Ok(Some(refutation.conflict))
    }

    /// An LP that meets its conflicts far earlier than the search does gets the next turn at once.
    fn end_lp_turn(&mut self, level: u32) {
        if let Some(LpTurn { iterations_before }) = self.lp_turn.take() {
            let iterations = self.work.simplex_iterations - iterations_before;
            let cost = ((iterations + 10) * self.program.entries() as u64) as f64;
            let levels_saved = (self.usual_level - f64::from(level)).max(0.0);
            let rest = LP_REST / LP_GAIN.powf(levels_saved);
            self.lp_due = self.state.ticks + (rest * cost) as u64;
            if rest < 0.5 {
                self.lp_due = 0;
                self.next_restart = 0;
            }
        }
    }
}

/// Returns false if propagation alone shows that the program has no solution.
fn add_program(state: &mut State, program: &Program, deadline: Deadline) -> bool {
    for (id, variable) in program.variables.iter().enumerate() {
        if let Some(value) = variable.fixed() {
            state.trail.assign(Literal::new(id, value == 1), Reason::Decision);
        }
    }
    for rows in program.rows.chunks(ROWS_BETWEEN_POLLS) {
        if deadline.has_passed() {
            // The other rows are left out, and `solve` stops at its first poll.
            break;
        }
        // What each row forces is drawn at once, so that later rows are shorter.
        for side in rows.iter().flat_map(Inequality::sides_of) {
            if !state.add(side) || state.propagate().is_err() {
                return false;
            }
        }
    }
    true
}

/// 1, 1, 2, 1, 1, 2, 4, …: within a factor of log n of the best schedule of restarts (Luby, Sinclair and Zuckerman).
fn luby(number: u64) -> u64 {
    let power = 1 << (number + 1).ilog2();
    if number + 1 == power { power / 2 } else { luby(number + 1 - power) }
}
