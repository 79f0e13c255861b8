//! One file for each command. A command reads input, calls the library and writes output.

mod book;
mod candidates;
mod check;
mod compare;
mod completions;
mod convert;
mod count;
mod cover;
mod explain;
mod fifteen;
mod generate;
mod hardest;
mod model;
mod optimise;
mod rate;
mod repair;
mod solve;

use std::ffi::OsString;

use anyhow::Result;
use clap::Parser;

use super::exit::Exit;

const EXIT_CODES: &str = "Exit codes:
  0  done
  1  a puzzle has no solution or several, or a check fails
  2  bad input or usage
  3  undecided or unfinished: a limit was reached
  4  the engines disagree";

/// Solve Sudoku as a binary integer program, cross-checked by exact cover, and the 15-puzzle by IDA*
#[derive(Parser)]
#[command(name = "bincube", version, after_help = EXIT_CODES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Command {
    Cli::parse_from(arguments.into_iter().map(shield_typed_puzzle)).command
}

/// A puzzle that starts with `-` for an empty cell would be taken for a flag.
fn shield_typed_puzzle(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text)
            if text.starts_with('-')
                && text.len() >= 16
                && !text.contains(['=', '/'])
                && !text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_lowercase() && text.len() < 80) =>
        {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove whether each solution is the only one
    Solve(solve::Args),
    /// Find the best grid under an objective, and prove that none is better
    #[command(visible_alias = "optimize")]
    Optimise(optimise::Args),
    /// Count each puzzle's solutions
    Count(count::Args),
    /// Give, for each cell, the digits that it holds in some solution
    Candidates(candidates::Args),
    /// Solve, count or list any exact cover, from a file in Knuth's DLX format
    Cover(cover::Args),
    /// Put engines, backends and formulations side by side over many puzzles
    Compare(compare::Args),
    /// Write a puzzle's integer program for another solver, or its solution cube
    Model(model::Args),
    /// Write puzzles in another format
    Convert(convert::Args),
    /// Teach the integer program of one puzzle, in the terminal or as an interactive page
    Explain(explain::Args),
    /// Mark a solution, or verify a certificate without a solver
    Check(check::Args),
    /// Find the fewest clues to remove from an unsolvable puzzle, or to add to an ambiguous one; or what a unique one can do without
    Repair(repair::Args),
    /// Make puzzles that have one solution
    Generate(generate::Args),
    /// Make a printable book from a plan
    Book(book::Args),
    /// Rate puzzles by the techniques that a person needs, and by the work of Algorithm X
    Rate(rate::Args),
    /// Search for the puzzle that is hardest for Algorithm X
    Hardest(hardest::Args),
    /// Solve the 15-puzzle optimally, and study its heuristics
    #[command(subcommand)]
    Fifteen(fifteen::Command),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Optimise(args) => optimise::run(args),
        Command::Count(args) => count::run(args),
        Command::Candidates(args) => candidates::run(args),
        Command::Cover(args) => cover::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Model(args) => model::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Check(args) => check::run(args),
        Command::Repair(args) => repair::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Book(args) => book::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Hardest(args) => hardest::run(args),
        Command::Fifteen(command) => fifteen::run(command),
        Command::Completions(args) => completions::run(args),
    }
}
