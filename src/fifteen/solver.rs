//! From a board to a replayed answer: chooses the search, and fetches its tables when first needed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::board::{Board, Goal, Move, Shape};
use super::heuristic::{Added, LinearConflict, Manhattan, WithBlank};
use super::learned::{Guesser, Network};
use super::pattern_db::{Cache, Kind, Listener, Partition, Spec, Table, TableError, check_memory};
use super::search::{
    Admissible, Batched, Cores, Effort, Estimator, Iteration, Limit, Plain, Search, Updated, best_first, ida,
};
use crate::deadline::Deadline;
use crate::fault::Fault;
use crate::monitor::Monitor;

/// After this many nodes, copying the tables to huge pages pays for itself.
const NODES_BEFORE_HUGE_PAGES: u64 = 3_000_000;

#[derive(Clone, Debug)]
pub(crate) enum Guide {
    Manhattan,
    LinearConflict,
    /// With no partition, the best that is at hand.
    Tables {
        partition: Option<Partition>,
        kind: Kind,
        with_mirror: bool,
    },
    /// IDA* would use only the bound beneath it, which is linear conflict.
    Learned(Arc<Network>),
}

pub(crate) struct Settings {
    pub guide: Guide,
    /// With this the search is A*, and without it IDA*.
    pub effort: Option<Effort>,
    pub goal: Goal,
    pub threads: usize,
    pub time_limit: Option<Duration>,
}

pub(crate) enum Verdict {
    Solved(Vec<Move>),
    Unsolvable,
    Undecided,
}

pub(crate) struct Answer {
    pub verdict: Verdict,
    /// What cut the search short.
    pub limit: Option<Limit>,
    /// Proven. A solution of this length is optimal.
    pub lower_bound: u8,
    pub nodes: u64,
    /// What A* kept in memory.
    pub search_bytes: usize,
    /// Without the time to fetch tables.
    pub seconds: f64,
    pub iterations: Vec<Iteration>,
}

struct Engine {
    search: Arc<dyn Search>,
    /// Those that are still to be moved to huge pages.
    tables: Vec<Table>,
    table_bytes: usize,
    nodes: u64,
}

pub(crate) struct Solver {
    pub settings: Settings,
    cache: Cache,
    listener: Arc<dyn Listener>,
    cores: Cores,
    engines: Mutex<HashMap<Shape, Engine>>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolverError {
    #[error("the learned heuristic is for 4x4 boards, and this one is {0}")]
    NoNetworkFor(Shape),
    #[error(transparent)]
    Partition(#[from] Fault),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("{0}; this is a bug, please report it with the board")]
    Bug(&'static str),
}

impl Solver {
    pub fn new(settings: Settings, cache: Cache, listener: Arc<dyn Listener>) -> Self {
        Self { cores: Cores::new(settings.threads), settings, cache, listener, engines: Mutex::default() }
    }

    /// The tables that this shape needs, if they can be had.
    pub fn specs(&self, shape: Shape) -> Result<Vec<Spec>, SolverError> {
        if matches!(self.settings.guide, Guide::Learned(_)) && shape != Shape::FIFTEEN {
            return Err(SolverError::NoNetworkFor(shape));
        }
        let Guide::Tables { partition, kind, .. } = &self.settings.guide else { return Ok(Vec::new()) };
        let specs_of = |partition: &Partition| {
            Ok::<_, SolverError>(Spec::all(shape, &partition.groups(shape, self.settings.goal)?, *kind))
        };
        let specs = match partition {
            Some(partition) => specs_of(partition)?,
            None if shape != Shape::FIFTEEN => specs_of(&Partition::Sliced)?,
            None => Some(specs_of(&Partition::SEVEN_EIGHT)?)
                .filter(|specs| specs.iter().all(|&spec| self.cache.has(spec)))
                .map_or_else(|| specs_of(&Partition::SIX_SIX_THREE), Ok)?,
        };
        check_memory(&specs, &self.cache)?;
        Ok(specs)
    }

    pub fn tables(&self, shape: Shape) -> Result<Vec<Table>, SolverError> {
        self.specs(shape)?
            .into_iter()
            .map(|spec| Ok(self.cache.obtain(spec, self.settings.threads, &*self.listener)?))
            .collect()
    }

    fn search_over(&self, shape: Shape, tables: Vec<Table>) -> Arc<dyn Search> {
        match self.settings.guide {
            Guide::Manhattan if self.settings.threads == 1 => Arc::new(Plain::new(shape, self.settings.goal)),
            Guide::Manhattan => Arc::new(Batched::new(shape, Manhattan::new(shape))),
            Guide::LinearConflict | Guide::Learned(_) => Arc::new(Batched::new(shape, LinearConflict::new(shape))),
            Guide::Tables { kind: Kind::Max | Kind::AddWithBlank, .. } => {
                Arc::new(Batched::new(shape, WithBlank(tables)))
            }
            Guide::Tables { with_mirror, .. } => match tables.len() {
                ..=2 => Arc::new(Batched::new(shape, Added::<2>::new(shape, tables, with_mirror))),
                3 => Arc::new(Batched::new(shape, Added::<3>::new(shape, tables, with_mirror))),
                _ => Arc::new(Batched::new(shape, Added::<15>::new(shape, tables, with_mirror))),
            },
        }
    }

    /// The search to use, given the nodes generated since the last call.
    fn search_for(&self, shape: Shape, nodes: u64) -> Result<Arc<dyn Search>, SolverError> {
        self.engine_for(shape, nodes, |engine| engine.search.clone())
    }

    fn engine_for<T>(&self, shape: Shape, nodes: u64, read: impl FnOnce(&Engine) -> T) -> Result<T, SolverError> {
        let mut engines = self.engines.lock().unwrap_or_else(PoisonError::into_inner);
        let engine = match engines.entry(shape) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(slot) => {
                let tables = self.tables(shape)?;
                let table_bytes = tables.iter().map(|table| table.spec.bytes() as usize).sum();
                slot.insert(Engine { search: self.search_over(shape, tables.clone()), tables, table_bytes, nodes: 0 })
            }
        };
        engine.nodes += nodes;
        if engine.nodes > NODES_BEFORE_HUGE_PAGES && !engine.tables.is_empty() {
            let tables = std::mem::take(&mut engine.tables);
            // A second copy of a giant table might not fit.
            let copies =
                tables.iter().map(|table| if table.spec.bytes() < 1 << 30 { table.on_huge_pages().ok() } else { None });
            engine.search =
                copies.collect::<Option<_>>().map_or(engine.search.clone(), |copies| self.search_over(shape, copies));
        }
        Ok(read(engine))
    }

    /// The tables or the network.
    pub fn heuristic_bytes(&self, shape: Shape) -> Result<usize, SolverError> {
        Ok(match &self.settings.guide {
            Guide::Learned(network) => network.bytes(),
            _ => self.engine_for(shape, 0, |engine| engine.table_bytes)?,
        })
    }

    fn estimator<'a>(&'a self, shape: Shape, search: &'a dyn Search) -> Box<dyn Estimator + 'a> {
        match &self.settings.guide {
            Guide::Manhattan => Box::new(Updated(Manhattan::new(shape))),
            Guide::LinearConflict => Box::new(Updated(LinearConflict::new(shape))),
            Guide::Tables { .. } => Box::new(Admissible(move |tiles| search.estimate(Board { shape, tiles }))),
            Guide::Learned(network) => Box::new(Guesser::new(network)),
        }
    }

    /// What the heuristic makes of a solvable board, times any weight.
    pub fn estimate(&self, board: Board) -> Result<f32, SolverError> {
        let (search, tiles) = (self.search_for(board.shape, 0)?, board.towards_blank_first(self.settings.goal).tiles);
        let guess = self.estimator(board.shape, &*search).estimate(tiles).guess;
        Ok(self.settings.effort.map_or(1.0, |effort| effort.weight) * guess)
    }

    /// `watch` sees IDA*'s iterations so far, and the time taken, after each one.
    pub fn solve(&self, board: Board, watch: &mut dyn FnMut(&[Iteration], Duration)) -> Result<Answer, SolverError> {
        self.solve_within(board, self.settings.time_limit, None, watch)
    }

    pub fn solve_within(
        &self,
        board: Board,
        time_limit: Option<Duration>,
        monitor: Option<&Monitor>,
        watch: &mut dyn FnMut(&[Iteration], Duration),
    ) -> Result<Answer, SolverError> {
        let goal = self.settings.goal;
        let solved = Board::solved(board.shape, goal);
        let mut answer = Answer {
            verdict: Verdict::Unsolvable,
            limit: None,
            lower_bound: 0,
            nodes: 0,
            search_bytes: 0,
            seconds: 0.0,
            iterations: Vec::new(),
        };
        if !board.is_solvable(goal) {
            return Ok(answer);
        }
        if board == solved {
            return Ok(Answer { verdict: Verdict::Solved(Vec::new()), nodes: 1, ..answer });
        }
        let (search, turned) = (self.search_for(board.shape, 0)?, board.towards_blank_first(goal));
        let (start, deadline) = (Instant::now(), Deadline::after(time_limit).watched_by(monitor));
        let moves = if let Some(effort) = self.settings.effort {
            let finding = best_first(turned, &mut *self.estimator(board.shape, &*search), effort, deadline);
            (answer.lower_bound, answer.nodes, answer.search_bytes) =
                (finding.lower_bound, finding.nodes, finding.bytes);
            answer.limit = finding.limit;
            finding.moves
        } else {
            let mut between = |iterations: &[Iteration]| {
                watch(iterations, start.elapsed());
                deadline.advance(iterations.last()?.nodes);
                self.search_for(board.shape, iterations.last()?.nodes).ok()
            };
            let outcome = ida(search, turned, &self.cores, deadline, &mut between);
            answer.lower_bound = outcome.result.as_ref().map_or_else(|&bound| bound, |moves| moves.len() as u8);
            (answer.nodes, answer.iterations) = (outcome.nodes(), outcome.iterations);
            answer.limit = outcome.result.is_err().then_some(Limit::Time);
            outcome.result.ok()
        };
        answer.seconds = start.elapsed().as_secs_f64();
        answer.verdict = match moves {
            Some(moves) => {
                let moves: Vec<Move> = moves.into_iter().map(|direction| goal.redirect(direction)).collect();
                if moves.iter().try_fold(board, |board, &direction| board.after(direction)) != Some(solved) {
                    return Err(SolverError::Bug("the moves found don't lead to the goal"));
                }
                Verdict::Solved(moves)
            }
            None => Verdict::Undecided,
        };
        Ok(answer)
    }
}

impl Answer {
    pub fn moves(&self) -> Option<&[Move]> {
        if let Verdict::Solved(moves) = &self.verdict { Some(moves) } else { None }
    }

    pub fn length(&self) -> Option<usize> {
        self.moves().map(<[_]>::len)
    }

    pub fn is_optimal(&self) -> bool {
        self.length() == Some(self.lower_bound.into())
    }
}
