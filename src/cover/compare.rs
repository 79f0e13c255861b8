//! Every contender of a comparison on one instance.

use std::time::Duration;

use super::cross_check::reconcile_runs;
use super::{Instance, Task};
use crate::engines::Solver;
use crate::engines::compare::{Attempt, Contender, Round};
use crate::engines::ilp::Method;
use crate::engines::optimum::Gap;
use crate::puzzle::VerdictKind;
use crate::work::deadline::Deadline;
use crate::work::random::Shuffle;

/// A first solve also pays for memory and loading code, so one that is not timed comes before.
const WARM_UP: Duration = Duration::from_millis(50);

impl Instance {
    /// As [`Round::repeated`] does for a puzzle.
    pub(crate) fn rounds(&self, contenders: &[Contender], limits: &Solver, runs: u32) -> Vec<Round> {
        (0..runs).map(Shuffle).map(|shuffle| self.shuffled(shuffle).round(contenders, shuffle, limits)).collect()
    }

    /// With its primary items and its options in another order.
    fn shuffled(&self, shuffle: Shuffle) -> Self {
        let places = shuffle.places(self.primary_items);
        let mut shuffled = self.clone();
        for (item, &place) in places.iter().enumerate() {
            shuffled.items.list[place].clone_from(&self.items.list[item]);
        }
        for entry in shuffled.options.iter_mut().flatten().filter(|entry| entry.item < self.primary_items) {
            entry.item = places[entry.item];
        }
        // The same shuffle moves two lists of one length alike.
        shuffle.apply(&mut shuffled.options);
        shuffle.apply(&mut shuffled.lines);
        shuffled
    }

    fn round(&self, contenders: &[Contender], shuffle: Shuffle, limits: &Solver) -> Round {
        let solve = |instance: &Instance, contender: &Contender, deadline: Deadline| match contender {
            Contender::Dlx => instance.by_dlx(Task::Solve, deadline),
            Contender::Ilp(method) => instance.by_ilp(&Method { shuffle, ..method.clone() }, Task::Solve, deadline),
        };
        let small: Instance = "a b\na\nb\na b".parse().expect("it is well formed");
        let names: Vec<String> = contenders.iter().map(Contender::name).collect();
        let mut attempts = Vec::new();
        let mut runs = Vec::new();
        for contender in contenders {
            _ = solve(&small, contender, limits.deadline().capped(WARM_UP));
            let run = solve(self, contender, limits.deadline());
            let checked = run.as_ref().ok();
            attempts.push(Attempt {
                verdict: checked.map_or(VerdictKind::Undecided, |run| run.verdict()),
                gap: Gap { value: None, bound: None },
                seconds: checked.map_or(0.0, |run| run.seconds),
                stage: checked.map_or("", |run| run.stage),
                work: checked.map(|run| run.work.clone()).unwrap_or_default(),
            });
            runs.push(run);
        }
        let named: Result<Vec<_>, _> =
            names.iter().zip(&runs).map(|(name, run)| run.as_ref().map(|run| (name.as_str(), run))).collect();
        let verdict = named.map_err(Clone::clone).and_then(|runs| reconcile_runs(&runs)).map(drop);
        Round { names, options: contenders.iter().map(Contender::options).collect(), attempts, verdict }
    }
}
