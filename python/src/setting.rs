//! Making puzzles and books.

use std::ops::ControlFlow;
use std::path::PathBuf;

use bincube::Error;
use bincube::sudoku::{BookPlan, Generator, Variant};
use pyo3::prelude::*;

use crate::call::{call, exception, named, seconds, warn, whole};
use crate::puzzle::Puzzle;

/// The keywords of `generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    variant: String,
    /// The content of a variant's file, which takes the place of the name.
    toml: Option<String>,
    rules: String,
    markings: String,
    size: Option<i128>,
    difficulty: Option<String>,
    symmetry: String,
    minimal: bool,
    every_rule_matters: bool,
    clues: Option<i128>,
    pattern: Option<String>,
    random_regions: bool,
    solved: bool,
    verify: bool,
    symbols: Option<String>,
    time_limit: f64,
    threads: Option<i128>,
}

impl Recipe {
    fn with_its_texts(&self) -> Result<Generator, Error> {
        let mut generator = match &self.toml {
            Some(toml) => Generator::new(&Variant::from_toml(toml)?),
            None => Generator::named(&self.variant)?,
        };
        if let Some(grid) = &self.pattern {
            generator = generator.pattern(grid)?;
        }
        if let Some(set) = &self.symbols {
            generator = generator.symbols(set)?;
        }
        generator.rules(&self.rules)
    }

    fn generator(&self) -> PyResult<Generator> {
        let mut generator = self
            .with_its_texts()
            .map_err(exception)?
            .symmetry(named("symmetry", &self.symmetry)?)
            .markings(&self.markings)
            .minimal(self.minimal)
            .every_rule_matters(self.every_rule_matters)
            .random_regions(self.random_regions)
            .solved(self.solved)
            .verify(self.verify)
            .time_limit(seconds("time_limit", self.time_limit)?);
        if let Some(name) = &self.difficulty {
            generator = generator.difficulty((name != "any").then(|| named("difficulty", name)).transpose()?);
        }
        if let Some(size) = self.size {
            generator = generator.size(whole("size", size)?);
        }
        if let Some(count) = self.clues {
            generator = generator.clues(whole("clues", count)?);
        }
        if let Some(threads) = self.threads {
            generator = generator.threads(whole("threads", threads)?);
        }
        Ok(generator)
    }
}

#[pyfunction]
pub fn generate(py: Python<'_>, recipe: Recipe, seed: i128, count: i128) -> PyResult<Vec<Puzzle>> {
    let generator = recipe.generator()?;
    let seed = whole("seed", seed)?;
    let count = whole("count", count)?;
    if recipe.every_rule_matters {
        warn(py, call(py, |_| generator.notes())?)?;
    }
    let mut puzzles = Vec::new();
    call(py, |monitor| {
        generator.monitor(monitor).generate_many(seed, count, |made| {
            puzzles.push(Puzzle(made.puzzle));
            ControlFlow::Continue(())
        })
    })?;
    Ok(puzzles)
}

#[pyfunction]
pub fn make_book(
    py: Python<'_>,
    path: PathBuf,
    seed: Option<i128>,
    time_limit: f64,
    threads: Option<i128>,
) -> PyResult<Vec<u8>> {
    let mut plan = call(py, |_| BookPlan::read(&path))?.time_limit(seconds("time_limit", time_limit)?);
    if let Some(seed) = seed {
        plan = plan.seed(whole("seed", seed)?);
    }
    if let Some(threads) = threads {
        plan = plan.threads(whole("threads", threads)?);
    }
    let book = call(py, |monitor| plan.monitor(monitor).make())?;
    warn(py, book.warnings)?;
    Ok(book.pdf)
}
