//! Heuristics side by side, on the same boards.

#[cfg(feature = "cli")]
use std::collections::BTreeMap;
#[cfg(feature = "cli")]
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::api::unsolvable;
use super::board::Board;
#[cfg(feature = "cli")]
use super::board::Shape;
use super::dataset::shuffled;
#[cfg(feature = "cli")]
use super::learned::Network;
#[cfg(feature = "cli")]
use super::pattern_db::Partition;
#[cfg(feature = "cli")]
use super::search::{Effort, Method};
#[cfg(feature = "cli")]
use super::solver::Guide;
use super::solver::{Answer, Solver, SolverError};
use crate::text::fault::fault;
use crate::work::random::Random;
use crate::{Error, Monitor};

/// The weights that weighted A* is run at, to trade quality against time.
#[cfg(feature = "cli")]
const WEIGHTS: [f32; 3] = [1.3, 1.5, 2.0];
#[cfg(feature = "cli")]
const TABLE_WEIGHT: f32 = 1.15;
/// A weighted search may need far more room than the learned one.
#[cfg(feature = "cli")]
const WEIGHTED_MEMORY: usize = 1 << 30;
#[cfg(feature = "cli")]
const NARROW_BEAM: usize = 128;
/// Datasets count their streams up from 0, and training from 0 and from 2⁶².
const FIRST_TEST_STREAM: u64 = 1 << 63;

#[cfg(feature = "cli")]
pub(crate) const FAMILIES: [&str; 9] = [
    "manhattan",
    "linear-conflict",
    "weighted-a-star",
    "6-6-3",
    "7-8",
    "weighted-7-8",
    "6-6-6-6",
    "weighted-6-6-6-6",
    "learned",
];

pub(crate) fn test_board(goal: Board, seed: u64, index: u64) -> Board {
    shuffled(goal, &mut Random::new(seed, FIRST_TEST_STREAM | index))
}

/// A network with its name. `None` is the built-in one.
#[cfg(feature = "cli")]
pub(crate) type NamedNetwork = (String, Option<Arc<Network>>);

/// The settings of a family, quickest last. There are none if it is for another shape.
#[cfg(feature = "cli")]
pub(crate) fn settings_of(
    family: &str,
    shape: Shape,
    networks: &[NamedNetwork],
    learned: Effort,
) -> Vec<(String, Guide, Option<Effort>)> {
    let weighted = |guide: &Guide, weight: f32| {
        let effort = Effort { method: Method::Weighted(weight), margin: Some(0.0), memory_bytes: WEIGHTED_MEMORY };
        (format!("{family} {weight}"), guide.clone(), Some(effort))
    };
    let exact = |guide| vec![(family.to_owned(), guide, None)];
    let greedy = Effort {
        method: if shape.is_large() { Method::Beam(NARROW_BEAM) } else { Method::Usual },
        margin: Some(0.0),
        ..learned
    };
    let both = |(name, network): &NamedNetwork| {
        [(name.clone(), learned), (format!("{name}, greedy"), greedy)]
            .map(|(name, effort)| (name, Guide::Learned(network.clone()), Some(effort)))
    };
    match (family, family.trim_start_matches("weighted-").parse::<Partition>()) {
        ("manhattan", _) => exact(Guide::Manhattan),
        ("linear-conflict", _) => exact(Guide::LinearConflict),
        ("weighted-a-star", _) => WEIGHTS.map(|weight| weighted(&Guide::LinearConflict, weight)).into(),
        (_, Ok(partition)) if partition.usual_shape() != shape => Vec::new(),
        ("weighted-7-8", partition) => vec![weighted(&Guide::tables(partition.ok()), TABLE_WEIGHT)],
        ("weighted-6-6-6-6", partition) => {
            WEIGHTS.map(|weight| weighted(&Guide::tables(partition.clone().ok()), weight)).into()
        }
        (_, Ok(partition)) => exact(Guide::tables(Some(partition))),
        _ => networks
            .iter()
            .filter(|(_, own)| own.is_some() || Network::built_in(shape).is_some())
            .flat_map(both)
            .collect(),
    }
}

/// How the cost in a [`Trial`] is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// A search has shown it to be the least.
    Proven,
    /// The caller gave it, and no search contradicts it.
    Stated,
    /// It is the shortest length that was found. The true cost may be less.
    Found,
}

/// One solver on one board. [`evaluate`](super::evaluate) has an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// The solver's name.
    pub heuristic: String,
    /// What the length is compared with.
    pub cost: usize,
    /// How that is known.
    pub basis: Basis,
    /// The heuristic's value at the start, times any weight.
    pub estimate: f32,
    /// Of its solution, if it found one in time.
    pub length: Option<usize>,
    /// The length less the cost.
    pub excess: Option<usize>,
    /// What this search proved.
    pub lower_bound: usize,
    /// The boards that it generated.
    pub nodes: u64,
    /// Without the time to fetch tables.
    pub seconds: f64,
    /// The tables or the network, and what the search kept.
    pub bytes: usize,
}

pub(crate) struct Contender<'a> {
    pub name: &'a str,
    pub solver: &'a Solver,
    pub time_limit: Option<Duration>,
}

/// `exact` gives a small board's cost, whatever is stated.
pub(crate) fn trials(
    contenders: &[Contender],
    exact: &Solver,
    board: Board,
    stated: Option<usize>,
    monitor: Option<&Monitor>,
) -> Result<Vec<Trial>, Error> {
    if !board.can_reach(exact.settings.goal.frame(board.shape)?.goal) {
        return Err(unsolvable(board, exact.settings.goal).into());
    }
    let solve = |solver: &Solver, limit| solver.solve_within(board, solver.settings.goal, limit, monitor, &mut |_| {});
    let mut answers: Vec<Answer> =
        contenders.iter().map(|each| solve(each.solver, each.time_limit)).collect::<Result<_, _>>()?;
    if !board.shape.is_large() {
        answers.push(solve(exact, None)?);
    }
    let shortest = answers.iter().filter_map(Answer::length).min();
    let least = answers.iter().map(|answer| usize::from(answer.lower_bound)).max().unwrap_or(0);
    let (cost, basis) = match (shortest, stated) {
        (Some(length), _) if length < least => {
            return Err(SolverError::Bug("two searches contradict each other").into());
        }
        (Some(length), _) if length == least => (length, Basis::Proven),
        (_, Some(cost)) if cost < least || shortest.is_some_and(|length| length < cost) || cost % 2 != least % 2 => {
            let most = shortest.map(|length| format!(", and {length} at most")).unwrap_or_default();
            return Err(fault!("the cost {cost} can't be right: it must be {least} plus an even number{most}").into());
        }
        (_, Some(cost)) => (cost, Basis::Stated),
        (Some(length), None) => (length, Basis::Found),
        (None, None) => {
            return Err(Error::Undecided {
                reason: "no search solved this board in time, and no cost is stated".into(),
            });
        }
    };
    let trial = |(contender, answer): (&Contender, Answer)| {
        Ok(Trial {
            heuristic: contender.name.into(),
            cost,
            basis,
            estimate: contender.solver.estimate(board)?,
            length: answer.length(),
            excess: answer.length().map(|length| length - cost),
            lower_bound: answer.lower_bound.into(),
            nodes: answer.nodes,
            seconds: answer.seconds,
            bytes: contender.solver.heuristic_bytes(board.shape)? + answer.search_bytes,
        })
    };
    contenders.iter().zip(answers).map(trial).collect()
}

/// One solver's totals.
#[cfg(feature = "cli")]
#[derive(Default)]
pub(crate) struct Tally {
    pub name: String,
    pub family: &'static str,
    /// `None` for IDA*.
    pub effort: Option<Effort>,
    pub boards: u64,
    /// Those whose cost is only stated, and only the shortest length found.
    pub stated: u64,
    pub found: u64,
    pub error: f64,
    pub absolute_error: f64,
    pub overestimated: u64,
    pub solved: u64,
    pub optimal: u64,
    /// Over the solved boards.
    pub excess: u64,
    pub worst_excess: u64,
    pub nodes: u64,
    pub seconds: f64,
    pub peak_bytes: usize,
    /// For each true cost, the boards and the sum of their estimates.
    pub by_cost: BTreeMap<usize, (u64, f64)>,
}

#[cfg(feature = "cli")]
impl Tally {
    pub fn add(&mut self, trial: &Trial) {
        let error = f64::from(trial.estimate) - trial.cost as f64;
        self.boards += 1;
        self.stated += u64::from(trial.basis == Basis::Stated);
        self.found += u64::from(trial.basis == Basis::Found);
        self.error += error;
        self.absolute_error += error.abs();
        self.overestimated += u64::from(error > 0.0);
        if let Some(excess) = trial.excess.map(|excess| excess as u64) {
            self.solved += 1;
            self.optimal += u64::from(excess == 0);
            self.excess += excess;
            self.worst_excess = self.worst_excess.max(excess);
        }
        self.nodes += trial.nodes;
        self.seconds += trial.seconds;
        self.peak_bytes = self.peak_bytes.max(trial.bytes);
        let (count, sum) = self.by_cost.entry(trial.cost).or_default();
        *count += 1;
        *sum += f64::from(trial.estimate);
    }

    pub fn mean(&self, total: f64) -> f64 {
        total / self.boards as f64
    }

    pub fn mean_excess(&self) -> Option<f64> {
        (self.solved > 0).then(|| self.excess as f64 / self.solved as f64)
    }
}
