//! The cube, its constraints, and what the variant, the markings and the clues do to it.

mod families;
mod implied;
mod markings;

use minijinja::context;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::{Exercise, Part, Prepared, Section};
use crate::draw::scene::Scene;
use crate::draw::{looks, terminal};
use crate::engines::ilp::model::{CubeVariable, Label};
use crate::puzzle::grid::{Cell, EMPTY};
use crate::teach::lesson::genre;
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::{heading, paragraph};
use crate::teach::spelling::{has_short_regions, mapping, spell};
use crate::text::words::{counted, thousands};
use crate::work::deadline::Deadline;

const MOST_DIGITS_DRAWN: usize = 16;
/// A Samurai's.
const LONGEST_SIDE_DRAWN: usize = 21;

struct Cube {
    /// Sets of cells that must hold each digit once, though no rule says so.
    implied_regions: Vec<Vec<Cell>>,
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let puzzle = subject.puzzle;
    // The argument adds and subtracts equations, of whole rows and columns.
    let may_imply = puzzle.board().is_square() && !has_short_regions(puzzle);
    let space = may_imply.then(|| subject.row_space(deadline).ok()).flatten();
    let implied = space.map(|space| implied::regions(&puzzle.rules, space, deadline));
    Ok(Box::new(Cube { implied_regions: implied.unwrap_or_default() }))
}

impl Cube {
    /// What the variant adds to rows, columns and boxes.
    fn on_variant(&self, subject: &Subject) -> Option<String> {
        let extra = looks::extra(&subject.puzzle.rules);
        let added = subject.families().into_iter().filter(|family| extra.iter().any(|other| other.name == family.name));
        let mut text = added
            .map(|family| {
                let regions = counted(family.regions as u64, &family.name);
                format!(
                    "This variant has {regions}, which bring no new variable. In this model they add {}.",
                    counted(family.count as u64, "constraint")
                )
            })
            .reduce(|first, second| format!("{first} {second}"))?;
        if !self.implied_regions.is_empty() {
            text += &format!(
                " The constraints imply {}, which no rule states. Add up one digit's constraints for the rows (or columns) that a band of the extra regions crosses, and subtract those regions' own: the cells left over hold that digit once, too. The last region is what then remains of the grid.",
                counted(self.implied_regions.len() as u64, "more region"),
            );
        }
        Some(text)
    }

    fn implied_list(&self) -> String {
        let lines = |cells: &[Cell], line_of: fn(Cell) -> usize| {
            let numbers: std::collections::BTreeSet<usize> = cells.iter().map(|&cell| line_of(cell) + 1).collect();
            numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
        };
        self.implied_regions
            .iter()
            .map(|cells| format!("      rows {} × columns {}\n", lines(cells, Cell::row), lines(cells, Cell::column)))
            .collect()
    }
}

impl Section for Cube {
    fn figures(&self, subject: &Subject) -> Value {
        let reduced = subject.whole().without_clues();
        let names = |cells: &Vec<Cell>| cells.iter().map(ToString::to_string).collect::<Vec<_>>();
        json!({
            "dropped": subject.puzzle.rules.filter.names,
            "variables": subject.whole().variables().len(),
            "constraints": subject.whole().rows().len(),
            "families": subject.families(),
            "marking_families": subject.marking_families(),
            "reduced_variables": reduced.variables().len(),
            "reduced_constraints": reduced.rows().len(),
            "implied_regions": self.implied_regions.iter().map(names).collect::<Vec<_>>(),
        })
    }

    fn text(&self, subject: &Subject) -> String {
        let entry = |families::Family { name, count, meaning, equation, example, .. }| {
            format!("  {name} ({}): {meaning}. {equation}\n      {example}\n", thousands(count as u64))
        };
        let mut text = paragraph(&on_cube(subject)) + &level_picture(subject) + &heading("The constraints");
        text.extend(subject.families().into_iter().map(entry));
        if let Some(words) = self.on_variant(subject) {
            text += &(heading("What the variant adds") + &paragraph(&words) + &self.implied_list());
        }
        if let Some(words) = subject.on_markings() {
            text += &(heading("The markings") + &paragraph(&words) + &subject.marking_list());
        }
        text + &heading("What is fixed from the start") + &paragraph(&on_clues(subject))
    }

    fn exercises(&self, subject: &Subject) -> Vec<Exercise> {
        [Some(on_one_variable(subject)), on_one_cell(subject)].into_iter().flatten().collect()
    }

    fn part(&self, subject: &Subject) -> Part {
        let puzzle = subject.puzzle;
        let values = context! {
            on_cube => on_cube(subject),
            on_clues => on_clues(subject),
            on_variant => self.on_variant(subject),
            on_markings => subject.on_markings(),
            families => Serde(subject.families()),
            marking_families => Serde(subject.marking_families()),
            legend => Scene::new(puzzle, &puzzle.clues).marks.legend,
            mapping => mapping(puzzle),
            has_clues => puzzle.clues.filled().next().is_some(),
            has_implied => !self.implied_regions.is_empty(),
            shows_solution => !subject.search.solutions.is_empty() && !subject.is_handout,
        };
        let numbers = |cells: &Vec<Cell>| cells.iter().map(|&cell| puzzle.board().index(cell)).collect::<Vec<_>>();
        let data = json!({"implied": self.implied_regions.iter().map(numbers).collect::<Vec<_>>(), "rows": super::matrix::rows_for_scripts(subject)});
        Part { data, ..Part::new(include_str!("cube.html"), values) }
    }
}

fn on_cube(subject: &Subject) -> String {
    let puzzle = subject.puzzle;
    let board = puzzle.board();
    let (cell, digit) = subject.example();
    let mut sentences = vec![format!(
        "Stack copies of the grid, one level for each of its {}. x(r,c,d) is 1 when cell (r,c) holds digit d, and 0 otherwise: {} binary variables.",
        counted(board.digit_count() as u64, "digit"),
        thousands(subject.textbook.variables().len() as u64),
    )];
    sentences.extend(puzzle.rules.genre.as_deref().and_then(genre::on_digits).map(String::from));
    if board.has_holes() {
        sentences.push(format!(
            "The board has {}, and a hole has no variable.",
            counted(board.drawn_cells().count() as u64, "cell")
        ));
    }
    let grids = puzzle.rules.definition.origins().len();
    if grids * board.digit_count().pow(2) > board.drawn_cells().count() {
        sentences.push(format!(
            "Its {grids} grids overlap. A shared cell has its variables only once, and they stand in the constraints of each grid that has it."
        ));
    }
    let noun = if mapping(puzzle).is_some() { "symbol" } else { "digit" };
    let is_shown = puzzle.clues[cell] == digit;
    sentences.push(format!(
        "The {noun} {} at {cell} {} a 1 at level {}: {} = 1.",
        spell(puzzle, (cell, digit)),
        if is_shown { "is" } else { "would be" },
        board.value(digit),
        CubeVariable::new(board, (cell, digit)),
    ));
    sentences.extend(mapping(puzzle));
    if let Some(extra) = board.extra_cells().next() {
        sentences.push(format!(
            "Off the board, the puzzle has {}. An extra cell has {} variables too, such as {}, and a constraint that one of them is 1.",
            counted(board.extra_cells().len() as u64, "extra cell"),
            board.digit_count(),
            CubeVariable::new(board, (extra, 1)),
        ));
    }
    sentences.join(" ")
}

fn on_clues(subject: &Subject) -> String {
    let puzzle = subject.puzzle;
    let are = |count: usize| counted(count as u64, "variable") + if count == 1 { " is" } else { " are" };
    let clues = puzzle.clues.filled().count();
    let reduced = subject.whole().without_clues();
    let settled = subject.whole().variables().len() - reduced.variables().len();
    let by_clues = subject.textbook.variables().len() - subject.textbook.without_clues().variables().len();
    let others = if puzzle.rules.regions().next().is_some() { "in its constraints" } else { "of its cell" };
    let mut text = format!("A clue is a bound: its variable is 1, so the others {others} are 0. ");
    if clues == 0 && puzzle.rules.genre.is_some() {
        text.clear();
    }
    text += &match clues {
        0 if puzzle.rules.genre.is_some() => "No cell's digit is given.".into(),
        0 => "This puzzle has no clue.".into(),
        _ => format!(
            "With {}, {} 1 and {} 0.",
            counted(clues as u64, "clue"),
            are(clues),
            are(by_clues.saturating_sub(clues))
        ),
    };
    if settled > by_clues {
        let more = if clues > 0 { "further variable" } else { "variable" };
        text += &format!(" The markings rule out {} at once.", counted((settled - by_clues) as u64, more));
    }
    if settled > 0 {
        text += &format!(
            " That leaves the reduced model, of {} and {}.",
            counted(reduced.variables().len() as u64, "variable"),
            counted(reduced.rows().len() as u64, "constraint"),
        );
    }
    if subject.is_lazy {
        text += " A flow is slow to search. So in its place, the lesson goes on with a cut against each island that its own searches meet.";
    }
    text
}

fn on_one_variable(subject: &Subject) -> Exercise {
    let board = subject.puzzle.board();
    // A genre has no regions, so its rules are all that there is to find.
    let is_genre = subject.puzzle.rules.genre.is_some();
    let model = if is_genre { subject.whole() } else { &subject.textbook };
    let inner = Cell::new(board.rows() / 3, board.columns() / 3);
    let cell = if board.has(inner) { inner } else { subject.example().0 };
    // Of 0 and 1, a genre's rules mostly speak of 1.
    let middle = if is_genre { board.digit_count() / 2 + 1 } else { board.digit_count().div_ceil(2) };
    let id = board.cube_index((cell, middle as u8));
    let labels = model.rows().filter(|(_, row)| row.contains(id)).map(|(label, _)| label);
    let name =
        |label: &Label| if let Label::Marked { rule, .. } = label { rule.to_string() } else { label.to_string() };
    let mut holding: Vec<_> = labels.map(name).collect();
    holding.dedup();
    let kind = match subject.marked {
        Some(_) if is_genre => " and markings",
        Some(_) => " of cells and regions",
        None => "",
    };
    Exercise::new(
        format!("Which constraints{kind} contain {}?", model.variables()[id]),
        if holding.is_empty() { "None.".into() } else { holding.join(", ") + "." },
    )
}

/// Only for a puzzle with clues.
fn on_one_cell(subject: &Subject) -> Option<Exercise> {
    let clues = &subject.puzzle.clues;
    clues.filled().next()?;
    let cell = clues.board().cells().find(|&cell| clues[cell] == EMPTY)?;
    let open = subject.reduced.cube().filter(|&(own, _)| own == cell);
    let names: Vec<_> = open.map(|placement| CubeVariable::new(clues.board(), placement).to_string()).collect();
    Some(Exercise::new(
        format!("Substitute the clues into the model. Which variables of {cell} are left?"),
        if names.is_empty() { "None.".into() } else { names.join(", ") + "." },
    ))
}

/// The clues, beside the one level of the cube that the example stands on.
fn level_picture(subject: &Subject) -> String {
    let puzzle = subject.puzzle;
    let board = puzzle.board();
    let (_, level) = subject.example();
    if puzzle.rules.genre.is_some() {
        return textwrap::indent(&terminal::without_objective(puzzle, &puzzle.clues, false), "    ");
    }
    if board.digit_count() > MOST_DIGITS_DRAWN || board.rows().max(board.columns()) > LONGEST_SIDE_DRAWN {
        return String::new();
    }
    let line = |row: usize, show: &dyn Fn(Cell) -> String| {
        let places = (0..board.columns()).map(|column| Cell::new(row, column));
        places.map(|place| if board.has(place) { show(place) } else { " ".into() }).collect::<Vec<_>>().join(" ")
    };
    let clue = |cell: Cell| spell(puzzle, (cell, puzzle.clues[cell]));
    let on_level = |cell: Cell| match subject.reduced.id_of((cell, level)) {
        _ if puzzle.clues[cell] == level => "1".into(),
        Some(_) => ".".into(),
        None => "0".into(),
    };
    let width = 2 * board.columns().max(3) + 5;
    let mut picture = format!("    {:width$}level {}, where . is still open\n", "the clues", board.value(level));
    for row in 0..board.rows() {
        picture += format!("    {:width$}{}", line(row, &clue), line(row, &on_level)).trim_end();
        picture.push('\n');
    }
    picture
}
