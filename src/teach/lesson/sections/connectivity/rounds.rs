//! The rounds of the lazy method: a solution, its islands, and the cuts against them.

use serde_json::{Value, json};

use super::{Round, Run};
use crate::engines::ilp::islands::{Cut, islands};
use crate::engines::ilp::model::CubeModel;
use crate::puzzle::Puzzle;
use crate::puzzle::area::Area;
use crate::puzzle::grid::Cell;
use crate::puzzle::primitive::Digits;
use crate::teach::lesson::genre;
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::sections::optimum::limit_of;
use crate::teach::lesson::sections::optimum::story::Story;
use crate::teach::lesson::subject::Subject;
use crate::teach::spelling::listed;
use crate::text::words::counted;

/// In a whole lesson. The page has the later ones folded.
const ROUNDS_UNFOLDED: usize = 2;
const MOST_ROUNDS: usize = 20;
/// Of each round.
const MOST_ROWS: usize = 3;

/// Returns the figures.
pub(super) fn tell(story: &mut Story, subject: &Subject, lazy: &Run) -> Vec<Value> {
    let puzzle = subject.puzzle;
    let demands: Vec<String> = puzzle.rules.areas().map(|area| members(puzzle, area) + " form one area").collect();
    story.say(format!(
        "The rules say that {}. Let in(c) be 1 if the cell c belongs to an area. Take two of its cells, a and b, and \
         a separator: a set S of cells that every way from a to b must cross. Then some cell of S is in the area too:",
        demands.join(", and that ")
    ));
    story.equations(vec!["in(a) + in(b) − Σ over s in S of in(s) ≤ 1".into()]);
    story.say(
        "There are exponentially many such rows. So the lazy method solves with none of them, adds a cut against each \
         stray island of the solution, and solves again. That is subtour elimination, as for the travelling salesman: \
         an island is a subtour, and its cut demands a way out of it.",
    );
    if subject.has_objective() {
        story.say("This section leaves the objective aside.");
    }
    let unfolded = if subject.settings.chosen.is_empty() { ROUNDS_UNFOLDED } else { MOST_ROUNDS };
    if lazy.rounds.len() > ROUNDS_UNFOLDED {
        story.table(overview(puzzle, lazy));
    }
    for (round, number) in lazy.rounds.iter().zip(1..).take(MOST_ROUNDS) {
        let result = match round.cuts.len() {
            0 => "connected".into(),
            cuts => counted(cuts as u64, "cut"),
        };
        let summary = format!("Round {number}: {result}");
        if number <= unfolded {
            story.unfolded(&summary, &round.story(subject));
        } else {
            story.fold(&summary, &round.story(subject));
        }
    }
    conclude(story, subject, lazy, unfolded);
    ask(story, lazy);
    lazy.rounds.iter().map(|round| round.figures(puzzle)).collect()
}

fn overview(puzzle: &Puzzle, lazy: &Run) -> Vec<Vec<String>> {
    let areas = || puzzle.rules.areas();
    let titles = areas().map(|area| format!("islands {}", which(puzzle, area)));
    let header = ["round".into()].into_iter().chain(titles).chain(["new cuts".into()]).collect();
    let row = |(round, number): (&Round, usize)| {
        let counts = areas().map(|area| islands(area, &round.grid).len());
        [number].into_iter().chain(counts).chain([round.cuts.len()]).map(|count| count.to_string()).collect()
    };
    [header].into_iter().chain(lazy.rounds.iter().zip(1..).take(MOST_ROUNDS).map(row)).collect()
}

fn conclude(story: &mut Story, subject: &Subject, lazy: &Run, unfolded: usize) {
    let rounds = lazy.rounds.len();
    let cuts = match lazy.cuts().count() {
        0 => "no cut".into(),
        count => counted(count as u64, "cut"),
    };
    let work = format!("{} and {cuts}", counted(rounds as u64, "round"));
    if rounds > MOST_ROUNDS {
        story.say(format!("The lesson shows no round after the first {MOST_ROUNDS}."));
    }
    let start = if rounds > unfolded { "So it goes on. After" } else { "After" };
    if let Some(stopped) = &lazy.outcome.stopped {
        return story.give_up(&format!("{start} {work}, the rest"), stopped, lazy.limit);
    }
    let found = lazy.outcome.solutions.len();
    let known = subject.search.solutions.len();
    if found < known {
        return story.find(format!(
            "{start} {work} the backend calls the model infeasible. That is wrong: the lesson's search found {}.",
            counted(known as u64, "solution")
        ));
    }
    story.find(match found {
        0 => format!("{start} {work} the model is infeasible, so the puzzle has no solution."),
        1 => format!("{start} {work} the next solve is infeasible, so the one connected grid is the only solution."),
        _ => format!("{start} {work} there are two connected grids, so the puzzle has several solutions."),
    });
}

fn ask(story: &mut Story, lazy: &Run) {
    let example = lazy
        .cuts()
        .find(|cut| !cut.separator.is_empty())
        .map(|cut| format!("One cut has a = {} and the separator {}. ", cut.ends[0], listed(&names(&cut.separator))));
    story.ask(
        example.unwrap_or_default() + "Why does a cut name its ends, and not simply demand Σ in(s) ≥ 1?",
        "A solution need not have the island at all, and then it may need no cell of the separator. The cut must hold \
         in every solution, so it binds only while its ends are in the area.",
    );
}

/// With its ends first.
fn written(cut: &Cut, model: &CubeModel) -> String {
    let row = cut.row_in(model);
    let mut terms: Vec<_> = row.terms().collect();
    terms.sort_by_key(|&(_, coefficient)| -coefficient);
    format!("{} {}", model.sum_in_words(terms.into_iter()), limit_of(&row))
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(ToString::to_string).collect()
}

fn values(puzzle: &Puzzle, digits: Digits) -> Vec<i64> {
    digits.iter().map(|digit| puzzle.board().value(digit)).collect()
}

/// `inside the loop`, or `that hold 1 or 2`.
fn which(puzzle: &Puzzle, area: &Area) -> String {
    let values = values(puzzle, area.digits);
    let own = puzzle.rules.genre.as_deref().and_then(|genre| genre::cells_that_hold(genre, &values));
    let digits: Vec<String> = values.iter().map(ToString::to_string).collect();
    own.map_or_else(|| format!("that hold {}", digits.join(" or ")), String::from)
}

fn members(puzzle: &Puzzle, area: &Area) -> String {
    let outside = if area.outside().is_some() { " (with all beyond the edge)" } else { "" };
    format!("the cells {}{outside}", which(puzzle, area))
}

impl Round {
    /// The outside is no cell, so its island may have none.
    fn islands(&self, area: &Area) -> Vec<Vec<Cell>> {
        let cells = |island: Vec<usize>| island.iter().filter_map(|&node| area.cells.get(node).copied()).collect();
        islands(area, &self.grid).into_iter().map(cells).collect()
    }

    fn story(&self, subject: &Subject) -> Story {
        let puzzle = subject.puzzle;
        let mut story = Story::default();
        if self.cuts.is_empty() {
            story.say("This grid is connected, so it solves the puzzle. A search for another must forbid it.");
            story.draw(&Picture::new(puzzle, &self.grid), "The grid of this round.");
        }
        for area in puzzle.rules.areas() {
            let cuts: Vec<&Cut> = self.cuts.iter().filter(|cut| cut.is_against(area)).collect();
            if !cuts.is_empty() {
                self.on_area(&mut story, subject, area, &cuts);
            }
        }
        story
    }

    fn on_area(&self, story: &mut Story, subject: &Subject, area: &Area, cuts: &[&Cut]) {
        let puzzle = subject.puzzle;
        let islands = self.islands(area);
        let first = cuts[0];
        let b = first.ends.get(1).map_or("the outside, which is always in".into(), ToString::to_string);
        story.say(format!(
            "In this solution {} fall into {}. {} cut has a = {} and b = {b}, with a separator of {}.",
            members(puzzle, area),
            counted(islands.len() as u64, "island"),
            if cuts.len() == 1 { "The" } else { "The first" },
            first.ends[0],
            counted(first.separator.len() as u64, "cell"),
        ));

        let mut picture = Picture::new(puzzle, &self.grid);
        for island in &islands {
            let is_stray = cuts.iter().any(|cut| island.contains(&cut.ends[0]));
            picture.tint(island.iter().copied(), if is_stray { Tone::Orange } else { Tone::Blue });
        }
        story.draw_on_page(&picture, "The islands. Each but the blue one gets a cut.");

        let mut picture = Picture::new(puzzle, &self.grid);
        let own = islands.iter().find(|island| island.contains(&first.ends[0]));
        picture.tint(own.into_iter().flatten().copied(), Tone::Orange);
        picture.outline(first.separator.iter().copied(), Tone::Green);
        for (&cell, label) in first.ends.iter().zip(["a", "b"]).chain(first.separator.iter().map(|cell| (cell, "s"))) {
            picture.label(cell, label);
        }
        story.draw(&picture, "The cut. The island of a is marked, and each cell of the separator has an s.");

        let rows = cuts.iter().take(MOST_ROWS).map(|cut| written(cut, &subject.textbook));
        let hidden = cuts.len().saturating_sub(MOST_ROWS) as u64;
        story.equations(rows.chain((hidden > 0).then(|| format!("… and {}", counted(hidden, "more cut")))).collect());
    }

    fn figures(&self, puzzle: &Puzzle) -> Value {
        let cut = |cut: &Cut| json!({"digits": values(puzzle, cut.digits), "ends": names(&cut.ends), "separator": names(&cut.separator)});
        json!({
            "grid": puzzle.line(&self.grid),
            "islands": puzzle.rules.areas().map(|area| islands(area, &self.grid).len()).collect::<Vec<_>>(),
            "cuts": self.cuts.iter().map(cut).collect::<Vec<_>>(),
        })
    }
}
