//! Lazy constraints: the rounds in which `repair` finds the fewest clues that single out one solution.

use std::time::Duration;

use minijinja::context;
use serde_json::{Value, json};

use super::{Exercise, LeftOut, Part, Prepared, Section};
use crate::puzzle::Grid;
use crate::puzzle::grid::Cell;
use crate::setting::repair::add::{Round, Rounds, fewest_to_add};
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::paragraph;
use crate::teach::spelling::{listed, spell};
use crate::text::words::counted;
use crate::work::deadline::Deadline;

const SEARCH_TIME: Duration = Duration::from_secs(1);
const ROUNDS_SHOWN: usize = 4;
/// Of each round.
const ROWS_SHOWN: usize = 4;
const ROWS_DRAWN: usize = 2;
const INTRODUCTION: &str = "This puzzle has several solutions. Choose one, the target: how few new clues single it out? Let z = 1 if a cell becomes a clue, and minimise Σ z. Each rival solution differs from the target in some cells, and one of those must become a clue. That is a row for each rival, and there may be far too many to write down. So the command repair starts with none, and adds a row only when it meets a rival that its clues still allow. The optimum over the rows so far is a lower bound.";

struct Lazy {
    rounds: Rounds,
    /// If time ran out.
    limit: Option<Cutoff>,
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let puzzle = subject.puzzle;
    if subject.is_handout {
        return Err(LeftOut::IN_HANDOUT);
    }
    if !puzzle.rules.filter.keeps_all() {
        return Err(LeftOut::Nothing("constraints are dropped"));
    }
    if subject.has_objective() && !subject.settings.chosen.contains(&"lazy-constraints") {
        return Err(LeftOut::Nothing("the objective chooses among the solutions"));
    }
    if puzzle.rules.genre.is_some() && !subject.settings.chosen.contains(&"lazy-constraints") {
        return Err(LeftOut::Nothing("a genre has clues of its own kind"));
    }
    let [solution, _] = &subject.search.solutions[..] else {
        return Err(LeftOut::Nothing("the search found no second solution"));
    };
    let solution = Grid::of_placements(puzzle.board(), solution);
    let limit = Cutoff::of(SEARCH_TIME, deadline);
    let deadline = deadline.capped(SEARCH_TIME);
    let rounds = fewest_to_add(puzzle, &solution, &subject.settings.backend, deadline);
    Ok(Box::new(Lazy { rounds, limit: deadline.has_passed().then_some(limit) }))
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(ToString::to_string).collect()
}

fn written(row: &[Cell]) -> String {
    row.iter().map(|cell| format!("z_{cell}")).collect::<Vec<_>>().join(" + ") + " ≥ 1"
}

fn story(round: &Round, number: usize) -> String {
    let start = match &round.tried[..] {
        [] => "With no row, the optimum is to add no clue.".into(),
        cells => format!("The optimum is now {}: {}.", counted(cells.len() as u64, "clue"), names(cells).join(", ")),
    };
    let rest = match (round.rows.len() as u64, round.enough) {
        (0, Some(_)) => "No rival is left.".into(),
        (0, None) => "The search for a rival did not finish.".into(),
        (rows, Some(enough)) => format!(
            "Ruling out rivals until none is left adds {}, and shows that a set of {} is enough.",
            counted(rows, "row"),
            counted(enough as u64, "clue")
        ),
        (rows, None) => format!("Ruling out rivals adds {}, and did not finish.", counted(rows, "row")),
    };
    format!("Round {number}. {start} {rest}")
}

impl Lazy {
    fn rows(&self) -> impl Iterator<Item = &Vec<Cell>> {
        self.rounds.list.iter().flat_map(|round| &round.rows)
    }

    /// For each of the first rounds: what happens, and its first rows.
    fn stories(&self) -> Vec<(String, Vec<String>)> {
        let told = |(round, number): (&Round, usize)| {
            let hidden = round.rows.len().saturating_sub(ROWS_SHOWN);
            let rest = (hidden > 0).then(|| format!("and {}", counted(hidden as u64, "more row")));
            (story(round, number), round.rows.iter().take(ROWS_SHOWN).map(|row| written(row)).chain(rest).collect())
        };
        self.rounds.list.iter().zip(1..).take(ROUNDS_SHOWN).map(told).collect()
    }

    fn finding(&self, subject: &Subject) -> String {
        let change = &self.rounds.change;
        let rest = if self.rounds.list.len() > ROUNDS_SHOWN { "So it goes on. " } else { "" };
        let work = format!(
            "{rest}After {} and {}",
            counted(self.rounds.list.len() as u64, "round"),
            counted(self.rows().count() as u64, "row")
        );
        if !change.is_optimal() {
            return format!(
                "{work} the search stopped at {}. The fewest clues for this target are undecided: from {} to {}.",
                self.limit.map_or("a model that the solver left unsolved".into(), |limit| limit.to_string()),
                change.lower_bound,
                change.add.len()
            );
        }
        let clue = |&(cell, digit): &_| format!("{cell} = {}", spell(subject.puzzle, (cell, digit)));
        format!(
            "{work} the bounds meet. This target needs {}, such as {}.",
            counted(change.add.len() as u64, "new clue"),
            change.add.iter().map(clue).collect::<Vec<_>>().join(", ")
        )
    }

    fn pictures<'a>(&self, subject: &Subject<'a>) -> Vec<(Picture<'a>, String)> {
        let picture = |cells: Vec<Cell>, tone, caption: String| {
            let mut picture = Picture::new(subject.puzzle, &self.rounds.target);
            picture.tint(cells, tone);
            (picture, caption)
        };
        let of_row = |(row, number): (&Vec<Cell>, usize)| {
            let caption =
                format!("The target, with the cells of added row {number} marked. A rival differs in just these.");
            picture(row.clone(), Tone::Orange, caption)
        };
        let change = &self.rounds.change;
        let answer = change.is_optimal().then(|| {
            let cells = change.add.iter().map(|&(cell, _)| cell).collect();
            picture(cells, Tone::Green, "The target, with each new clue marked.".into())
        });
        self.rows().zip(1..).take(ROWS_DRAWN).map(of_row).chain(answer).collect()
    }
}

impl Section for Lazy {
    fn figures(&self, _: &Subject) -> Value {
        let round = |round: &Round| {
            let rows: Vec<_> = round.rows.iter().map(|row| names(row)).collect();
            json!({"tried": names(&round.tried), "rows": rows})
        };
        json!({"lazy_constraints": {
            "rounds": self.rounds.list.iter().map(round).collect::<Vec<_>>(),
            "lower_bound": self.rounds.change.lower_bound,
            "clues": self.rounds.change.add.len(),
        }})
    }

    fn text(&self, subject: &Subject) -> String {
        let mut text = paragraph(INTRODUCTION);
        for (story, rows) in self.stories() {
            text += &paragraph(&story);
            text.extend(rows.iter().map(|row| textwrap::indent(&paragraph(row), "    ")));
        }
        text += &paragraph(&self.finding(subject));
        text.extend(self.pictures(subject).first().map(|(picture, caption)| picture.text(caption)));
        text
    }

    fn part(&self, subject: &Subject) -> Part {
        let values = context! {
            introduction => INTRODUCTION,
            rounds => minijinja::value::Serde(self.stories()),
            finding => self.finding(subject),
            pictures => self.pictures(subject).iter().map(|(picture, caption)| picture.html(caption)).collect::<Vec<_>>(),
        };
        Part::new(include_str!("lazy.html"), values)
    }

    fn is_finished(&self) -> bool {
        self.rounds.change.is_optimal() || self.limit != Some(Cutoff::Deadline)
    }

    fn exercises(&self, _: &Subject) -> Vec<Exercise> {
        let mut apart: Vec<&Vec<Cell>> = Vec::new();
        let mut numbers = Vec::new();
        let first_rows = self.rounds.list.iter().take(1).flat_map(|round| round.rows.iter().take(ROWS_SHOWN));
        for (row, number) in first_rows.zip(1..) {
            if apart.iter().all(|other| other.iter().all(|cell| !row.contains(cell))) {
                apart.push(row);
                numbers.push(format!("{number}"));
            }
        }
        let here = match numbers.len() {
            0 | 1 => String::new(),
            count => {
                format!(" Here the added rows {} share no cell, which gives a bound of {count}.", listed(&numbers))
            }
        };
        vec![Exercise::new(
            "How can you read a lower bound off the rows, with no solver? Why does it hold for the rows not yet written?",
            format!(
                "Rows that share no cell each need a clue of their own. Further rows can only raise a minimum.{here}"
            ),
        )]
    }
}
