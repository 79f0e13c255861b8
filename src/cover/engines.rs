//! One engine on one instance. Each cover that it shows is checked.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::{Instance, Task};
use crate::engines::Disagreement;
use crate::engines::ilp::{Method, STAGES, Strategy};
use crate::exact_cover::{Search, Solver};
use crate::milp::lazy::no_rows;
use crate::milp::{self, Outcome, Program, Shuffled, Solution, learn};
use crate::puzzle::VerdictKind;
use crate::work::deadline::{Deadline, Stopped};

/// Under `Auto`, the backend has so long before `Learn` takes over.
const BACKENDS_TURN: Duration = Duration::from_millis(300);

/// What one engine found.
pub(crate) struct Run {
    task: Task,
    start: Instant,
    pub found: u64,
    /// Unless the task is to count.
    pub listed: Vec<Vec<usize>>,
    /// The same for the same covers in any order.
    pub fingerprint: u64,
    /// What is wrong with a cover, if anything.
    fault: Option<String>,
    pub stopped: Option<Stopped>,
    pub seconds: f64,
    /// The latest that it needed.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub stage: &'static str,
    pub work: Vec<(&'static str, u64)>,
}

impl Run {
    fn new(task: Task) -> Self {
        Self {
            task,
            start: Instant::now(),
            found: 0,
            listed: Vec::new(),
            fingerprint: 0,
            fault: None,
            stopped: None,
            seconds: 0.0,
            stage: "search",
            work: Vec::new(),
        }
    }

    fn take(&mut self, instance: &Instance, cover: Vec<usize>) -> ControlFlow<()> {
        self.fault = self.fault.take().or_else(|| instance.check(&cover).err());
        self.found += 1;
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&cover);
        self.fingerprint = self.fingerprint.wrapping_add(hash);
        if !matches!(self.task, Task::Count(_)) {
            self.listed.push(cover);
        }
        let wants_more = self.found < self.task.limit() && self.fault.is_none();
        if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn end(mut self, witness: &str, stopped: Option<Stopped>) -> Result<Self, Disagreement> {
        self.seconds = self.start.elapsed().as_secs_f64();
        self.stopped = stopped.filter(|_| self.found < self.task.limit());
        self.listed.sort_unstable();
        let has_twins = self.listed.windows(2).any(|pair| pair[0] == pair[1]);
        match self.fault.take().or_else(|| has_twins.then(|| "it has one cover twice".into())) {
            Some(fault) => Err(Disagreement::rejected(witness, fault)),
            None => Ok(self),
        }
    }

    fn end_search(mut self, search: Search) -> Result<Self, Disagreement> {
        self.work = vec![("nodes", search.nodes), ("updates", search.updates)];
        self.end("DLX", (!search.exhausted).then_some(Stopped::TimeLimit))
    }

    /// Whether there is no cover besides those found.
    pub fn is_complete(&self) -> bool {
        self.stopped.is_none() && self.found < self.task.limit()
    }

    pub fn verdict(&self) -> VerdictKind {
        match (self.found, self.is_complete()) {
            (2.., _) => VerdictKind::Multiple,
            (1, true) => VerdictKind::Unique,
            (0, true) => VerdictKind::Unsolvable,
            (_, false) => VerdictKind::Undecided,
        }
    }
}

impl Instance {
    /// Its options are the `usable` ones.
    fn searcher(&self, usable: &[usize]) -> Solver {
        let mut solver = Solver::new(self.primary_items, self.items.list.len() - self.primary_items);
        for &option in usable {
            let entries = self.options[option].iter();
            let plain: Vec<_> =
                entries.clone().filter(|entry| entry.colour.is_none()).map(|entry| entry.item).collect();
            let coloured: Vec<_> = entries.filter_map(|entry| Some((entry.item, entry.colour? as i64))).collect();
            solver.add_option(&plain, &coloured).expect("each option was checked as it came");
        }
        solver
    }

    pub(super) fn by_dlx(&self, task: Task, deadline: Deadline) -> Result<Run, Disagreement> {
        let mut run = Run::new(task);
        let usable = self.usable_options();
        let visit = |chosen: &[usize]| run.take(self, chosen.iter().map(|&at| usable[at]).collect());
        let search = self.searcher(&usable).visit_within(deadline, visit);
        run.end_search(search)
    }

    /// It is faster for never showing a cover, so there is none to check.
    pub(super) fn count_by_dlx(&self, limit: u64, threads: usize, deadline: Deadline) -> Result<Run, Disagreement> {
        let run = Run::new(Task::Count(limit));
        let (found, search) = self.searcher(&self.usable_options()).count_within(deadline, limit, threads);
        Run { found, ..run }.end_search(search)
    }

    pub(super) fn by_ilp(&self, method: &Method, task: Task, deadline: Deadline) -> Result<Run, Disagreement> {
        let mut run = Run::new(task);
        let usable = self.usable_options();
        let model = self.model();
        // Shuffling is no part of the time.
        let built = Instant::now();
        let shuffled = Shuffled::of(model.program(), method.shuffle);
        run.start += built.elapsed();
        let mut visit = |solution: &Solution| {
            deadline.advance(1);
            let solution = shuffled.restore(solution);
            run.take(self, usable.iter().zip(&*solution).filter(|(_, x)| **x == 1).map(|(&option, _)| option).collect())
        };
        let (stopped, work) = if task == Task::Solve {
            let Outcome { solutions, stopped, work } = find_two(&shuffled.program, method, deadline);
            _ = solutions.iter().try_for_each(&mut visit);
            (stopped, work)
        } else {
            let (end, work) = method.enumerate(&shuffled.program, &mut no_rows, deadline, visit);
            (end.err(), work)
        };
        run.stage = STAGES.iter().find(|&&(stage, _)| stage == work.stage).map_or("", |&(_, name)| name);
        run.work = vec![("nodes", work.nodes), ("simplex_iterations", work.simplex_iterations)];
        if matches!(method.strategy, Strategy::Learn | Strategy::Auto) {
            run.work.push(("conflicts", work.conflicts));
        }
        if method.strategy != Strategy::Mip {
            run.work.extend([("lp_solves", work.lp_solves), ("lp_prunes", work.lp_prunes)]);
        }
        run.end("ILP", stopped)
    }
}

fn find_two(program: &Program, method: &Method, deadline: Deadline) -> Outcome {
    let by_backend = |deadline: Deadline| milp::solve_twice(program, &mut no_rows, &method.backend, deadline);
    let by_learning = || learn::solve_twice(program, &mut no_rows, &method.backend, deadline);
    match method.strategy {
        Strategy::Mip => by_backend(deadline),
        Strategy::Branch => method.branch(program, deadline),
        Strategy::Learn => by_learning(),
        Strategy::Auto => {
            let first = by_backend(deadline.capped(BACKENDS_TURN));
            if first.stopped.is_none() || deadline.has_passed() {
                return first;
            }
            let second = by_learning();
            if second.stopped.is_some() && second.solutions.len() < first.solutions.len() { first } else { second }
        }
    }
}
