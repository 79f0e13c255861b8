//! The flags that several commands share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::engines::cover::ItemOrder;
use crate::engines::ilp::{Method, Sums};
use crate::formats::scan::InputFormat;
use crate::formats::scan::index_order::IndexOrder;
use crate::puzzle::grid::MAX_ORDER;
use crate::puzzle::rule::Rules;
use crate::puzzle::symbols::Symbols;
use crate::sudoku::{AnyBackend, Backend, Engine, Experiment, Formulation, Puzzle, Solver, Strategy};
use crate::work::parallel::cores;

#[derive(Args)]
#[command(next_help_heading = "Reading puzzles")]
pub struct PuzzleArgs {
    /// A file, `-` for standard input (the default), or a puzzle typed in place
    #[arg(value_name = "INPUT", help_heading = "Arguments")]
    pub inputs: Vec<OsString>,
    /// classic, hyper (windoku), diagonal (x), jigsaw, six, latin; samurai, butterfly, flower, sohei, windmill, gattai-8, shogun, sumo; kakuro, queens, star-battle, binairo, unruly, nonogram, hitori, slitherlink; or a FILE.toml [default: what the input says, or classic]
    #[arg(long)]
    pub variant: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// The input's format, where its content is not enough
    #[arg(
        long,
        value_name = "FORMAT",
        value_enum,
        ignore_case = true,
        default_value = "auto",
        hide_default_value = true
    )]
    pub input_format: InputFormat,
    /// The digits' symbols: 0-F, 1-9A-G, A-P, numbers, or a list such as WORDPLAYS
    #[arg(long, value_name = "SET")]
    pub symbols: Option<Symbols>,
    /// The order within a clue that is three numbers, such as digit,row,column. In `check`, that of the answer's variables
    #[arg(long, value_name = "ORDER")]
    pub index_order: Option<IndexOrder>,
    /// The side of a box: 2 for 4×4, 3 for 9×9, 4 for 16×16, up to 10
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_ORDER as i64))]
    pub order: Option<u8>,
}

#[derive(Args)]
pub struct RuleArgs {
    /// One more rule, such as anti-knight, "cage 15 r1c1 r1c2" or "r1c1 + r2c2 < 7"; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub rule: Vec<String>,
    /// More rules, one a line
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
}

#[derive(Args)]
pub struct OutputArgs {
    /// Write the results to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct ThreadArgs {
    /// Threads to work with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}

#[derive(Args)]
pub struct LimitArgs {
    #[command(flatten)]
    threads: ThreadArgs,
    /// Give up on a puzzle after this long, and call it undecided
    #[arg(long, value_name = "SECS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

impl LimitArgs {
    pub fn threads(&self) -> usize {
        self.threads.count()
    }
}

#[derive(Clone, Args)]
pub struct ItemOrderArgs {
    /// The order of Algorithm X's items, which breaks its ties [default: cell,row,col,box]
    #[arg(long, value_name = "ORDER", value_delimiter = ',')]
    item_order: Vec<String>,
}

impl ItemOrderArgs {
    pub fn under(&self, rules: &Rules) -> Result<ItemOrder> {
        let order = self.order();
        order.check(rules).context("--item-order")?;
        Ok(order)
    }

    pub fn order(&self) -> ItemOrder {
        let family = |name: &String| name.trim().to_ascii_lowercase();
        ItemOrder(
            self.item_order.iter().map(family).map(|name| if name == "column" { "col".into() } else { name }).collect(),
        )
    }
}

#[derive(Args)]
pub struct SeedArgs {
    /// The same seed gives the same puzzles [default: one is drawn and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedArgs {
    pub fn draw() -> u64 {
        // Below 2^53, so that it survives JSON and spreadsheets.
        let seed = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) >> 16;
        super::messages::note(&format!("--seed {seed} repeats this run"));
        seed
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    const A_CENTURY: f64 = 3.2e9;
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(A_CENTURY)))
        .ok_or("expected a number of seconds, 0 or more".into())
}

#[derive(Args)]
pub struct MethodArgs {
    /// The solver behind the ILP engine
    #[arg(long, value_enum, default_value_t)]
    backend: BackendArg,
    /// The model that the backend is given; flow and lazy are the two ways to state `connected`
    #[arg(long, value_enum, default_value = "reduced")]
    formulation: Formulation,
    /// How a sum of digits is written: as one row, or as a choice among sets of digits
    #[arg(long, value_enum, default_value = "auto")]
    sums: Sums,
    /// Who searches the model: the backend (mip), one of our own searches, or mip for a moment and then learn
    #[arg(long, value_parser = strategies(), default_value = "auto")]
    strategy: Strategy,
}

#[derive(Clone, Args)]
pub struct DropArgs {
    /// Leave constraints out: families (box), regions (row1), single ones (row1_digit5) or markings (cage, cage3)
    #[arg(long, value_name = "CONSTRAINTS", value_delimiter = ',')]
    drop: Vec<String>,
}

impl DropArgs {
    pub fn is_given(&self) -> bool {
        !self.drop.is_empty()
    }

    pub fn under(&self, puzzle: &Puzzle) -> Result<Experiment> {
        Experiment::new(puzzle, &self.drop).context("--drop")
    }
}

impl MethodArgs {
    pub fn solver(&self, engine: Engine, limits: &LimitArgs) -> Result<Solver> {
        let method = Method {
            backend: self.backend.available()?.solver(),
            formulation: self.formulation,
            sums: self.sums,
            strategy: self.strategy,
            ..Method::default()
        };
        Ok(Solver { engine, method, time_limit: limits.time_limit, ..Solver::new() })
    }
}

/// Unlike [`Backend`], it names HiGHS in every build, so that asking for it gets advice.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum BackendArg {
    #[cfg_attr(feature = "highs", default)]
    Highs,
    #[cfg_attr(not(feature = "highs"), default)]
    Microlp,
}

impl BackendArg {
    pub fn available(self) -> Result<Backend> {
        let backend = if self == Self::Highs { AnyBackend::Highs } else { AnyBackend::Microlp };
        Ok(backend.linked()?)
    }
}

/// The strategies, with `auto` listed first.
pub fn strategies() -> impl TypedValueParser<Value = Strategy> {
    let mut all = Strategy::value_variants().to_vec();
    all.sort_by_key(|&strategy| strategy != Strategy::Auto);
    let names = all.iter().filter_map(Strategy::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| Strategy::from_str(&name, false))
}
