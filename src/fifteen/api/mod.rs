//! What callers see of the sliding puzzles.

use std::io::{self, Cursor};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::{self, Goal, Shape};
use super::learned::Network;
use super::notation::Reader;
use super::pattern_db::{Cache, Kind, Listener, Spec};
use super::search::{Effort, Limit};
use super::solver::{self, Answer, Guide, Settings, SolverError};
use crate::fault::{Fault, Setting, fault};
use crate::parallel::cores;
use crate::sudoku::{Disagreement, ReadError};
use crate::{Error, Monitor};

/// Tiles in a frame of up to 16 cells.
///
/// ```
/// use bincube::fifteen::Board;
///
/// let board = Board::new(3, 3, &[1, 2, 3, 4, 0, 6, 7, 5, 8])?;
/// assert_eq!(board, "1 2 3 / 4 _ 6 / 7 5 8".parse()?);
/// assert_eq!((board.rows(), board.columns(), board.tiles()[7]), (3, 3, 5));
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(board::Board);

impl Board {
    /// The tiles are in reading order, with 0 for the blank.
    pub fn new(rows: usize, columns: usize, tiles: &[u32]) -> Result<Self, Error> {
        Ok(Self(board::Board::new(format!("{rows}x{columns}").parse::<Shape>()?, tiles)?))
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.0.shape.rows
    }

    /// How many columns it has.
    pub fn columns(&self) -> usize {
        self.0.shape.columns
    }

    /// As [`new`](Self::new) takes them.
    pub fn tiles(&self) -> Vec<u32> {
        self.0.numbers().into_iter().map(u32::from).collect()
    }
}

/// Reads one 3×3 or 4×4 board, as the program does.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut records = Reader::new(Cursor::new(text.to_owned()), None);
        let first = records.next().ok_or_else(|| ReadError::new(1, "there is no board".into()))?;
        let entry = first.puzzle.map_err(|cause| ReadError::new(first.line, cause))?;
        match records.next() {
            Some(second) => Err(ReadError::new(second.line, "there is more than one board".into()).into()),
            None => Ok(Self(entry.board)),
        }
    }
}

/// What guides the search. [`Solver`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Heuristic {
    /// Pattern databases. They are built when first needed, and kept in the cache that `docs/fifteen-tables.md` describes.
    #[default]
    Pdb,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// That, and two moves for tiles that must pass each other.
    LinearConflict,
    /// The built-in network, for 4×4. Its solutions are short, but seldom proven to be the shortest.
    Learned,
}

/// What came of a board, in a [`Report`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The moves were replayed, and reach the goal.
    Solved,
    /// Its parity is wrong.
    Unsolvable,
    /// A limit was reached first.
    Undecided,
}

/// What came of one board. [`Solver`] has an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether it was solved.
    pub verdict: Verdict,
    /// The number of moves.
    pub length: Option<usize>,
    /// Where the blank goes: a letter of `U`, `D`, `L` and `R` for each move.
    pub moves: Option<String>,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// The boards that the search generated.
    pub nodes: u64,
    /// Without the time to fetch tables.
    pub seconds: f64,
    /// Proven, where the shortest length is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// Why it is not solved, or why the search was cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Report {
    pub(crate) fn new(board: board::Board, goal: Goal, answer: &Answer, worded: impl Fn(&Fault) -> String) -> Self {
        let limit =
            format!("the {} limit was reached", if answer.limit == Some(Limit::Time) { "time" } else { "memory" });
        let (verdict, reason) = match answer.verdict {
            solver::Verdict::Solved(_) => {
                (Verdict::Solved, answer.limit.map(|_| fault!("{limit} in the search for a shorter solution")))
            }
            solver::Verdict::Unsolvable if board.is_solvable(goal.other()) => {
                let start =
                    fault!("its parity is wrong for the goal with the blank {}; it can be solved with ", goal.name());
                (Verdict::Unsolvable, Some(start.naming(Setting::Goal, format!(" {}", goal.other().name()))))
            }
            solver::Verdict::Unsolvable => {
                (Verdict::Unsolvable, Some("its parity is wrong: two tiles would have to be swapped".into()))
            }
            solver::Verdict::Undecided => {
                (Verdict::Undecided, Some(fault!("{limit}; it takes at least {} moves", answer.lower_bound)))
            }
        };
        Self {
            verdict,
            length: answer.length(),
            moves: answer.moves().map(|moves| moves.iter().map(|direction| direction.letter()).collect()),
            optimal: answer.is_optimal(),
            nodes: answer.nodes,
            seconds: answer.seconds,
            lower_bound: (!answer.is_optimal() && verdict != Verdict::Unsolvable).then_some(answer.lower_bound.into()),
            reason: reason.as_ref().map(worded),
        }
    }
}

/// Solves sliding puzzles, on all cores. Keep one for many boards, since it holds on to its tables.
///
/// ```
/// use bincube::fifteen::{Goal, Heuristic, Solver};
/// use std::time::Duration;
///
/// let solver = Solver::new().goal(Goal::Last).heuristic(Heuristic::LinearConflict).threads(1);
/// let report = solver.time_limit(Duration::from_secs(60)).solve(&"1 2 3 4 0 6 7 5 8".parse()?)?;
/// assert_eq!((report.moves.as_deref(), report.optimal), (Some("DR"), true));
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    goal: Goal,
    heuristic: Heuristic,
    threads: Option<usize>,
    time_limit: Option<Duration>,
    monitor: Option<Monitor>,
    /// For the first three of those. Clones share it.
    search: Arc<OnceLock<solver::Solver>>,
}

impl Solver {
    /// The blank last, pattern databases, and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses where the blank ends.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, search: Arc::default(), ..self }
    }

    /// Chooses what guides the search.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, search: Arc::default(), ..self }
    }

    /// From 1 to 1,024. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, 1024)), search: Arc::default(), ..self }
    }

    /// Limits the search for each board.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Lets a monitor follow and cancel every search. A table that is being built is finished first.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Finds the fewest moves to the goal.
    pub fn solve(&self, board: &Board) -> Result<Report, Error> {
        let search = self
            .search
            .get_or_init(|| solver::Solver::new(self.settings(), Cache::from_environment(), Arc::new(Silence)));
        match search.solve_within(board.0, self.time_limit, self.monitor.as_ref(), &mut |_, _| {}) {
            _ if self.monitor.as_ref().is_some_and(Monitor::is_cancelled) => Err(Error::Cancelled),
            Ok(answer) => Ok(Report::new(board.0, self.goal, &answer, Fault::to_string)),
            Err(error @ (SolverError::NoNetworkFor(_) | SolverError::Partition(_))) => Err(fault!("{error}").into()),
            Err(SolverError::Table(error)) => Err(io::Error::other(error.to_string()).into()),
            Err(error @ SolverError::Bug(_)) => Err(Disagreement(error.to_string()).into()),
        }
    }

    fn settings(&self) -> Settings {
        let (guide, effort) = match self.heuristic {
            Heuristic::Pdb => (Guide::Tables { partition: None, kind: Kind::Add, with_mirror: true }, None),
            Heuristic::Manhattan => (Guide::Manhattan, None),
            Heuristic::LinearConflict => (Guide::LinearConflict, None),
            Heuristic::Learned => (Guide::Learned(Arc::new(Network::built_in())), Some(Effort::FOR_NETWORK)),
        };
        Settings { guide, effort, goal: self.goal, threads: self.threads.unwrap_or_else(cores), time_limit: None }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("goal", &self.goal).field("heuristic", &self.heuristic).finish_non_exhaustive()
    }
}

struct Silence;

impl Listener for Silence {
    fn note(&self, _: &str) {}

    fn building(&self, _: Spec) -> Box<dyn Fn(f64)> {
        Box::new(|_| {})
    }
}
