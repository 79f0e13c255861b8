//! The flags of the A* search.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::cli::guard::{self, Role};
use crate::fifteen::learned::{Network, file};
use crate::fifteen::search::Effort;

#[derive(clap::Args)]
#[command(next_help_heading = "A* search")]
pub struct EffortArgs {
    /// Search by A*, on moves made + W × the estimate [default: 1 if learned, and otherwise IDA*]
    #[arg(long, value_name = "W", value_parser = up_to_100, allow_negative_numbers = true)]
    weight: Option<f32>,
    /// After a solution, go on with boards that come within so many moves of a shorter one [default: 4 if learned, else 0]
    #[arg(long, value_name = "MOVES", value_parser = up_to_100, allow_negative_numbers = true)]
    margin: Option<f32>,
    /// The memory that one search may use [default: 160]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    memory: Option<u32>,
    /// A network from `fifteen train` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub network: Option<PathBuf>,
}

fn up_to_100(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=100.0).contains(value)).ok_or("expected a number from 0 to 100")
}

impl EffortArgs {
    fn or(&self, weight: f32, margin: f32) -> Effort {
        let memory_bytes = self
            .memory
            .map_or(Effort::FOR_NETWORK.memory_bytes, |megabytes| (megabytes as usize).saturating_mul(1_000_000));
        Effort { weight: self.weight.unwrap_or(weight), margin: self.margin.unwrap_or(margin), memory_bytes }
    }

    pub fn for_network(&self) -> Effort {
        self.or(Effort::FOR_NETWORK.weight, Effort::FOR_NETWORK.margin)
    }

    /// `None` leaves the search to IDA*.
    pub fn for_lower_bound(&self) -> Result<Option<Effort>> {
        anyhow::ensure!(self.network.is_none(), "--network goes with --heuristic learned");
        let is_tuned = self.margin.is_some() || self.memory.is_some();
        anyhow::ensure!(
            self.weight.is_some() || !is_tuned,
            "--margin and --memory go with --weight or --heuristic learned"
        );
        Ok(self.weight.map(|weight| self.or(weight, 0.0)))
    }

    pub fn load_network(&self) -> Result<Arc<Network>> {
        let Some(path) = &self.network else { return Ok(Arc::new(Network::built_in())) };
        guard::claim(path, Role::Input)?;
        let network = file::load(path).and_then(|bytes| Network::from_bytes(&bytes));
        network.map(Arc::new).with_context(|| format!("can't use the network {}", path.display()))
    }
}
