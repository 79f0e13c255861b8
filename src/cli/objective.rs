//! The flags that give every puzzle an objective.

use anyhow::{Context, Result, bail};

use super::args::SeedArgs;
use crate::puzzle::marking::Marking;
use crate::sudoku::Puzzle;
use crate::text::fault::{Fault, fault};
use crate::text::source::{Record, excerpt};

pub const UNUSED: &str = "the objective plays no part here; `bincube optimise` uses it";

#[derive(clap::Args)]
#[command(next_help_heading = "An objective")]
pub struct ObjectiveArgs {
    /// A sum to make as large as possible, such as "r1c1 + 2*x_r9_c9_d3"; or `random`, for weights from 0 to 9 on the cube
    #[arg(long, alias = "maximize", value_name = "EXPR", allow_hyphen_values = true, conflicts_with = "minimise")]
    maximise: Option<String>,
    /// A sum to make as small as possible, or `random`
    #[arg(long, alias = "minimize", value_name = "EXPR", allow_hyphen_values = true)]
    minimise: Option<String>,
    /// The same seed gives the same random weights [default: one is drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// What a command does about each puzzle's objective.
#[derive(Clone, Default)]
pub enum Aim {
    /// It takes the puzzle's own, if there is one.
    #[default]
    Own,
    /// It has no use for one, and says so.
    Unused,
    Typed(Marking),
    Random {
        sense: &'static str,
        seed: u64,
    },
}

impl ObjectiveArgs {
    pub fn is_given(&self) -> bool {
        self.maximise.is_some() || self.minimise.is_some() || self.seed.is_some()
    }

    pub fn aim(&self) -> Result<Aim> {
        let typed = match (&self.maximise, &self.minimise) {
            (Some(sum), _) => Some(("maximise", sum.trim())),
            (_, Some(sum)) => Some(("minimise", sum.trim())),
            _ => None,
        };
        match (typed, self.seed) {
            (Some((sense, sum)), seed) if sum.eq_ignore_ascii_case("random") => {
                Ok(Aim::Random { sense, seed: seed.unwrap_or_else(SeedArgs::draw) })
            }
            (_, Some(_)) => bail!("--seed goes with --maximise random or --minimise random"),
            (Some((sense, sum)), None) => {
                let flag = || format!("--{sense} {}", excerpt(sum));
                Ok(Aim::Typed(format!("{sense} {sum}").parse().with_context(flag)?))
            }
            (None, None) => Ok(Aim::Own),
        }
    }
}

impl Aim {
    pub fn apply(&self, Record { line, puzzle, mut note, id, title }: Record<Puzzle>) -> Record<Puzzle> {
        let puzzle = puzzle.and_then(|puzzle| self.give_to(puzzle));
        if matches!(self, Self::Unused) && puzzle.as_ref().is_ok_and(|puzzle| puzzle.objective().is_some()) {
            note = Some(note.map_or(UNUSED.into(), |note| note.after(format!("{UNUSED}. Also, "))));
        }
        Record { line, puzzle, note, id, title }
    }

    fn give_to(&self, puzzle: Puzzle) -> Result<Puzzle, Fault> {
        let marking = match self {
            Self::Own | Self::Unused => return Ok(puzzle),
            Self::Typed(marking) => marking.clone(),
            Self::Random { sense, seed } => format!("{sense} {}", puzzle.random_weights(*seed)).parse()?,
        };
        if puzzle.rules.objective.as_ref().is_some_and(|own| *own != marking) {
            return Err(fault!("this puzzle has another objective of its own; leave out either that line or the flag"));
        }
        puzzle.with_markings(&[marking])
    }
}
