//! Runs the engines apart, and sets their answers against each other.

use std::convert::Infallible;

use super::Instance;
use super::engines::Run;
use crate::Error;
use crate::engines::cross_check::{RETRIED, Testimony, reconcile};
use crate::engines::grace::Grace;
use crate::engines::ilp::Strategy;
use crate::engines::{Disagreement, Engine, Solver};
use crate::puzzle::VerdictKind;
use crate::text::fault::Fault;
use crate::work::deadline::{Deadline, Stopped};
use crate::work::parallel::{cores, side_by_side};

/// A list is held in memory until it has been checked. This is its length times the number of primary items.
const MOST_LISTED: u64 = 100_000_000;

/// What to find out about an [`Instance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Find a cover, and prove whether it is the only one.
    Solve,
    /// Count the covers, up to this limit.
    Count(u64),
    /// Count them and keep them, up to this limit.
    List(u64),
}

impl Task {
    pub(super) fn limit(self) -> u64 {
        match self {
            Self::Solve => 2,
            Self::Count(limit) | Self::List(limit) => limit,
        }
    }
}

/// What came of a [`Task`]. [The module](super) has an example.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Covers {
    /// What those found show of their number.
    pub verdict: VerdictKind,
    /// Solving stops at two.
    pub found: u64,
    /// Whether it is proven that there are no others.
    pub complete: bool,
    /// The numbers of each cover's options, counted from 0. A count keeps none.
    pub listed: Vec<Vec<usize>>,
    /// Whether both engines finished the task, with the same result.
    pub cross_checked: bool,
    /// Why the result is unfinished or not cross-checked, or that it took a second try.
    pub reason: Option<String>,
    /// What the integer program did, if it ran.
    pub ilp: Option<Effort>,
    /// What the exact-cover search did, if it ran.
    pub dlx: Option<Effort>,
}

/// One engine's part in [`Covers`].
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// This engine's own.
    pub verdict: VerdictKind,
    /// The number of covers that it came to.
    pub found: u64,
    /// With building its model.
    pub seconds: f64,
    /// Why it gave up, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Effort {
    fn of(run: &Run) -> Self {
        let reason = run.stopped.as_ref().map(Stopped::to_string);
        Self { verdict: run.verdict(), found: run.found, seconds: run.seconds, reason }
    }
}

impl Solver {
    /// Solves, counts or lists any exact cover. [`cover`](crate::cover) has an example.
    ///
    /// The formulation and the sums play no part. Every cover is checked, except in a count by
    /// [`Engine::Dlx`] alone, which is also the only task that is shared out among the [threads](Self::threads).
    pub fn exact_cover(&self, instance: &Instance, task: Task) -> Result<Covers, Error> {
        let task = match task {
            Task::Count(0) | Task::List(0) => return Err(Fault::from("the limit must be at least 1").into()),
            Task::List(limit) => Task::List(limit.min(MOST_LISTED / instance.primary_items as u64)),
            _ => task,
        };
        let deadline = self.deadline();
        let covers = match (self.engine, task) {
            (Engine::Both, _) => self.cover_by_both(instance, task, deadline),
            (Engine::Ilp, _) => agreed(task, None, Some(instance.by_ilp(&self.method, task, deadline)?)),
            (Engine::Dlx, Task::Count(limit)) => {
                let threads = self.threads.unwrap_or_else(cores);
                agreed(task, Some(instance.count_by_dlx(limit, threads, deadline)?), None)
            }
            (Engine::Dlx, _) => agreed(task, Some(instance.by_dlx(task, deadline)?), None),
        };
        deadline.unless_cancelled(covers?)
    }

    fn cover_by_both(&self, instance: &Instance, task: Task, limit: Deadline) -> Result<Covers, Disagreement> {
        let grace = Grace::new(self.grace, limit);
        let settle = |mut run: Result<Run, Disagreement>| {
            let has_ended = !run.as_ref().is_ok_and(|run| run.stopped.is_some());
            if let (true, Ok(run)) = (grace.settle(has_ended), &mut run) {
                run.stopped = Some(Stopped::Grace);
            }
            run
        };
        let (ilp, dlx) = side_by_side(
            limit,
            || settle(instance.by_ilp(&self.method, task, grace.deadline())),
            || settle(instance.by_dlx(task, grace.deadline())),
        );
        let dlx = dlx?;
        let ilp = ilp?;
        let has_missed = ilp.testimony("ILP", "").falls_short_of(&dlx.testimony("DLX", ""));
        let is_the_backends =
            matches!((self.method.strategy, task), (Strategy::Mip, _) | (Strategy::Auto, Task::Solve));
        let Some(method) = self.method.at_defaults().filter(|_| has_missed && is_the_backends) else {
            return agreed(task, Some(dlx), Some(ilp));
        };
        let ilp = instance.by_ilp(&method, task, limit.capped(grace.length))?;
        let covers = agreed(task, Some(dlx), Some(ilp)).map_err(Disagreement::after_retry)?;
        let reason = covers.reason.as_ref().map_or(RETRIED.into(), |reason| format!("{reason}; {RETRIED}"));
        Ok(Covers { reason: Some(reason), ..covers })
    }
}

impl Run {
    fn testimony<'a>(&'a self, witness: &'a str, claim: &'a str) -> Testimony<'a, Vec<usize>> {
        // Long lists are compared by their fingerprints.
        let shown = if self.found <= 2 { self.listed.iter().collect() } else { Vec::new() };
        Testimony { witness, claim, found: self.found, is_complete: self.is_complete(), shown }
    }
}

/// The place of the most telling run, if all can be true at once.
pub(super) fn reconcile_runs(runs: &[(&str, &Run)]) -> Result<usize, Disagreement> {
    let claim = |run: &Run| format!("{}{}", run.found, if run.is_complete() { "" } else { "+" });
    let claims: Vec<String> = runs.iter().map(|(_, run)| claim(run)).collect();
    let testimonies: Vec<_> = runs.iter().zip(&claims).map(|((name, run), claim)| run.testimony(name, claim)).collect();
    let best = reconcile(&testimonies, |_| Ok::<_, Infallible>(()))?;
    let (teller, told) = runs[best];
    let differs = |run: &Run| told.is_complete() && run.found == told.found && run.fingerprint != told.fingerprint;
    match runs.iter().find(|(_, run)| differs(run)) {
        Some((other, _)) => Err(Disagreement(format!("{teller} and {other} find as many covers, but not the same"))),
        None => Ok(best),
    }
}

/// DLX comes first: which two of many covers it finds depends on no solver's version.
fn agreed(task: Task, dlx: Option<Run>, ilp: Option<Run>) -> Result<Covers, Disagreement> {
    let named = [("DLX", &dlx), ("ILP", &ilp)];
    let runs: Vec<(&str, &Run)> = named.iter().filter_map(|&(name, run)| Some((name, run.as_ref()?))).collect();
    let (teller, best) = runs[reconcile_runs(&runs)?];
    let stopped = runs.iter().find_map(|&(name, run)| Some((name, run.stopped.as_ref()?)));
    let reason = match (&best.stopped, stopped) {
        (Some(cause), _) => Some(cause.to_string()),
        (None, Some((name, cause))) => {
            Some(format!("from {teller} alone and not cross-checked, since {name} stopped: {cause}"))
        }
        (None, None) if task == Task::Solve || best.is_complete() => None,
        (None, None) => Some(format!("the limit of {} was reached", task.limit())),
    };
    Ok(Covers {
        verdict: best.verdict(),
        found: best.found,
        complete: best.is_complete(),
        listed: best.listed.clone(),
        cross_checked: runs.len() == 2 && stopped.is_none(),
        reason,
        ilp: ilp.as_ref().map(Effort::of),
        dlx: dlx.as_ref().map(Effort::of),
    })
}
