//! The library, as the workbench's workers call it: a request in JSON, and an answer in JSON.
#![cfg(target_family = "wasm")]

mod model;
mod work;

use std::ops::ControlFlow;
use std::time::Duration;

use bincube::Monitor;
use bincube::sudoku::{
    Difficulty, Engine, Format, Generator, Grid, Language, LessonPlan, Puzzle, Solver, Strategy, Variant,
};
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
    Read,
    Blank {
        size: usize,
        variant: String,
    },
    Vary {
        work: Work,
        variant: String,
    },
    Generate {
        size: usize,
        variant: String,
        difficulty: Difficulty,
        seed: u64,
    },
    Describe {
        work: Work,
    },
    Rows {
        work: Work,
        rule: String,
    },
    Solve {
        work: Work,
    },
    Count {
        work: Work,
        is_experiment: bool,
    },
    Candidates {
        work: Work,
    },
    Repair {
        work: Work,
    },
    Relax {
        work: Work,
    },
    Write {
        work: Work,
        format: Format,
    },
    Lp {
        work: Work,
    },
    Starter {
        work: Work,
        language: Language,
    },
    Lesson {
        work: Work,
        title: String,
    },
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
    respond(request, bytes).map(|answer| answer.to_string()).map_err(|error| error.to_string())
}

/// microlp has no presolve, so a first turn for it would only delay the verdict.
fn solver(seconds: u64) -> Solver {
    let monitor = Monitor::with_progress(|progress| {
        report_progress(progress.done as f64);
        ControlFlow::Continue(())
    });
    Solver::new().strategy(Strategy::Learn).time_limit(Duration::from_secs(seconds)).monitor(&monitor)
}

fn respond(request: Request, bytes: Vec<u8>) -> Outcome<Value> {
    Ok(match request {
        Request::Read => work::read(bytes)?,
        Request::Blank { size, variant } => {
            work::parts(&Puzzle::new(Grid::new(vec![0; size * size])?, &variant.parse()?)?)?
        }
        Request::Vary { work, variant } => work::parts(&Puzzle::new(Grid::new(work.clues)?, &variant.parse()?)?)?,
        Request::Generate { size, variant, difficulty, seed } => {
            let generator = Generator::new(&variant.parse::<Variant>()?).size(size).difficulty(Some(difficulty));
            work::parts(&generator.generate(seed)?.puzzle)?
        }
        Request::Describe { work } => work.describe()?,
        Request::Rows { work, rule } => model::rows(&work, &rule)?,
        Request::Solve { work } => {
            let report = solver(60).solve(&work.puzzle()?);
            let mut record = json!(report);
            record["solutions"] = json!(report.solutions());
            record
        }
        Request::Count { work, is_experiment } => {
            let of = if is_experiment { work.experiment()? } else { (&work.puzzle()?).into() };
            json!(solver(3).engine(Engine::Dlx).count(of, MOST_COUNTED)?)
        }
        Request::Candidates { work } => json!(solver(10).engine(Engine::Dlx).candidates(&work.puzzle()?)?),
        Request::Repair { work } => json!(solver(20).repair(&work.puzzle()?)?),
        Request::Relax { work } => model::relax(&work, &solver(20))?,
        Request::Write { work, format } => work.puzzle()?.write(format)?.into(),
        Request::Lp { work } => work.model()?.to_lp().into(),
        Request::Starter { work, language } => work.experiment()?.starter(language)?.into(),
        Request::Lesson { work, title } => {
            LessonPlan::new(work.experiment()?).title(&title).page(&solver(30).sums(work.sums))?.into()
        }
    })
}
