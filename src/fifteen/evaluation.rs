//! Heuristics side by side, on the same boards.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::board::Board;
use super::learned::Network;
use super::pattern_db::{Kind, Partition};
use super::search::Effort;
use super::solver::{Guide, Solver, SolverError};

/// The weights that weighted A* with linear conflict is run at, to trade quality against time.
const WEIGHTS: [f32; 3] = [1.3, 1.5, 2.0];
const TABLE_WEIGHT: f32 = 1.15;
/// A weighted search may need far more room than the learned one.
const WEIGHTED_MEMORY: usize = 1 << 30;

pub(crate) const FAMILIES: [&str; 7] =
    ["manhattan", "linear-conflict", "weighted-a-star", "6-6-3", "7-8", "weighted-7-8", "learned"];

/// One or more settings of a family, quickest last.
pub(crate) fn settings_of(
    family: &str,
    network: &Arc<Network>,
    learned: Effort,
) -> Vec<(String, Guide, Option<Effort>)> {
    let tables = |partition| Guide::Tables { partition: Some(partition), kind: Kind::Add, with_mirror: true };
    let weighted = |guide: Guide, weight: f32| {
        (format!("{family} {weight}"), guide, Some(Effort { weight, margin: 0.0, memory_bytes: WEIGHTED_MEMORY }))
    };
    let exact = |guide| vec![(family.to_owned(), guide, None)];
    match family {
        "manhattan" => exact(Guide::Manhattan),
        "linear-conflict" => exact(Guide::LinearConflict),
        "weighted-a-star" => WEIGHTS.map(|weight| weighted(Guide::LinearConflict, weight)).into(),
        "6-6-3" => exact(tables(Partition::SIX_SIX_THREE)),
        "7-8" => exact(tables(Partition::SEVEN_EIGHT)),
        "weighted-7-8" => vec![weighted(tables(Partition::SEVEN_EIGHT), TABLE_WEIGHT)],
        _ => [("learned", learned), ("learned, greedy", Effort { weight: 1.0, margin: 0.0, ..learned })]
            .map(|(name, effort)| (name.to_owned(), Guide::Learned(network.clone()), Some(effort)))
            .into(),
    }
}

/// One solver on one board.
pub(crate) struct Trial {
    cost: usize,
    estimate: f32,
    length: Option<usize>,
    nodes: u64,
    seconds: f64,
    bytes: usize,
}

impl Trial {
    pub fn run(solver: &Solver, board: Board, cost: usize) -> Result<Self, SolverError> {
        let answer = solver.solve(board, &mut |_, _| {})?;
        let length = answer.length();
        if length.is_some_and(|length| length < cost) || usize::from(answer.lower_bound) > cost {
            return Err(SolverError::Bug("two searches contradict each other"));
        }
        let (estimate, bytes) = (solver.estimate(board)?, solver.heuristic_bytes(board.shape)? + answer.search_bytes);
        Ok(Self { cost, estimate, length, nodes: answer.nodes, seconds: answer.seconds, bytes })
    }
}

/// One solver's totals.
#[derive(Default)]
pub(crate) struct Tally {
    pub name: String,
    pub family: &'static str,
    pub boards: u64,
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

impl Tally {
    pub fn add(&mut self, trial: &Trial) {
        let error = f64::from(trial.estimate) - trial.cost as f64;
        self.boards += 1;
        self.error += error;
        self.absolute_error += error.abs();
        self.overestimated += u64::from(error > 0.0);
        if let Some(excess) = trial.length.map(|length| (length - trial.cost) as u64) {
            self.solved += 1;
            self.optimal += u64::from(excess == 0);
            self.excess += excess;
            self.worst_excess = self.worst_excess.max(excess);
        }
        self.nodes += trial.nodes;
        self.seconds += trial.seconds;
        self.peak_bytes = self.peak_bytes.max(trial.bytes);
        let (count, sum) = self.by_cost.entry(trial.cost).or_default();
        (*count, *sum) = (*count + 1, *sum + f64::from(trial.estimate));
    }

    pub fn mean(&self, total: f64) -> f64 {
        total / self.boards as f64
    }

    pub fn mean_excess(&self) -> Option<f64> {
        (self.solved > 0).then(|| self.excess as f64 / self.solved as f64)
    }
}
