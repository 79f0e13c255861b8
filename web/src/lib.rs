//! The library, as the workbench's workers call it: a request in JSON, and an answer in JSON.
#![cfg(target_family = "wasm")]

mod cells;
mod findings;
mod model;
mod work;

use std::ops::ControlFlow;
use std::time::Duration;

use bincube::Monitor;
use bincube::sudoku::{Difficulty, Engine, Format, Generator, Grid, Language, LessonPlan, Puzzle, Solver, Variant};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use work::Work;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const MOST_COUNTED: u64 = 100_000;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    /// The first puzzle of the bytes that come with the request.
    Read {
        variant: Option<String>,
    },
    Blank(Recipe),
    Grades(Recipe),
    Generate {
        #[serde(flatten)]
        recipe: Recipe,
        difficulty: Option<Difficulty>,
        seed: u64,
    },
}

/// A request that comes with a `work`.
#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Job {
    Vary { variant: String },
    Describe,
    Rows { rule: String },
    Solve,
    Optimise,
    Count { is_experiment: bool },
    Candidates,
    Repair,
    Redundant,
    Hint,
    Mark { model: String },
    Relax,
    Strength,
    Write { format: Format },
    Lp,
    Starter { language: Language },
    Lesson { title: String },
}

/// What a new puzzle is like.
#[derive(Deserialize)]
struct Recipe {
    /// Its number of digits.
    size: usize,
    variant: String,
    #[serde(default)]
    markings: String,
}

impl Recipe {
    fn generator(&self) -> Outcome<Generator> {
        Ok(Generator::named(&self.variant)?.size(self.size).markings(&self.markings))
    }

    fn blank(&self) -> Outcome<Puzzle> {
        let variant: Variant = if self.variant == "killer" { Variant::classic() } else { self.variant.parse()? };
        match variant.blank() {
            Some(puzzle) => Ok(puzzle),
            None => Ok(Puzzle::new(Grid::new(vec![0; self.size * self.size])?, &variant)?),
        }
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
}

/// An error is thrown as its message.
#[wasm_bindgen]
pub fn answer(request: &str, bytes: Vec<u8>) -> Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
    respond(&request, bytes).map(|answer| answer.to_string()).map_err(|error| error.to_string())
}

fn solver(seconds: u64) -> Solver {
    let monitor = Monitor::with_progress(|progress| {
        report_progress(progress.done as f64);
        ControlFlow::Continue(())
    });
    Solver::new().time_limit(Duration::from_secs(seconds)).monitor(&monitor)
}

fn respond(request: &Value, bytes: Vec<u8>) -> Outcome<Value> {
    if let Some(work) = request.get("work") {
        return work_on(&Work::deserialize(work)?, Job::deserialize(request)?);
    }
    match Request::deserialize(request)? {
        Request::Read { variant } => work::read(bytes, variant),
        Request::Blank(recipe) => work::parts(&recipe.blank()?),
        Request::Grades(recipe) => Ok(json!(recipe.generator()?.grades()?)),
        Request::Generate { recipe, difficulty, seed } => {
            work::parts(&recipe.generator()?.difficulty(difficulty).generate(seed)?.puzzle)
        }
    }
}

fn work_on(work: &Work, job: Job) -> Outcome<Value> {
    Ok(match job {
        Job::Vary { variant } => work::parts(&Puzzle::new(work.unmarked()?.clues().clone(), &variant.parse()?)?)?,
        Job::Describe => work.describe()?,
        Job::Rows { rule } => model::rows(work, &rule)?,
        Job::Solve => findings::solve(&work.puzzle()?, &solver(60))?,
        Job::Optimise => findings::optimise(&work.puzzle()?, &solver(20))?,
        Job::Count { is_experiment } => {
            let of = if is_experiment { work.experiment()? } else { (&work.puzzle()?).into() };
            json!(solver(3).engine(Engine::Dlx).count(of, MOST_COUNTED)?)
        }
        Job::Candidates => findings::candidates(&work.puzzle()?, &solver(10).engine(Engine::Dlx))?,
        Job::Repair => findings::repair(&work.puzzle()?, &solver(20))?,
        Job::Redundant => findings::redundant(&work.puzzle()?, &solver(20))?,
        Job::Hint => findings::hint(&work.puzzle()?, &solver(20))?,
        Job::Mark { model } => findings::mark(&work.puzzle()?, &model, &solver(20))?,
        Job::Relax => model::relax(work, &solver(20))?,
        Job::Strength => model::strength(work, &solver(20))?,
        Job::Write { format } if work.title.is_empty() => work.puzzle()?.write(format)?.into(),
        Job::Write { format } => work.puzzle()?.write_titled(format, &work.title)?.into(),
        Job::Lp => model::lp_file(work)?.into(),
        Job::Starter { language } => model::program(work, language)?.into(),
        Job::Lesson { title } => {
            LessonPlan::new(work.experiment()?).title(&title).page(&solver(30).sums(work.sums))?.into()
        }
    })
}
