//! The findings in the words of a teacher.

use super::missing::{Subject, Witness};
use super::student::{Statement, Student};
use super::{Finding, ModelCheck, ModelVerdict};
use crate::milp::Row;
use crate::puzzle::Puzzle;
use crate::puzzle::filter::cell_constraint_name;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::marking::Kind;
use crate::puzzle::region::family_in_words;
use crate::teach::spelling::{MOST_LISTED, listed};
use crate::text::words::{counted, printable, with_stop};

const MOST_TERMS: usize = 12;

/// In the student's own names.
fn written(row: &Row, student: &Student) -> String {
    let mut text = String::new();
    for (place, (id, coefficient)) in row.terms().enumerate() {
        if place + 1 >= MOST_TERMS && place + 1 < row.len() {
            text += if place + 1 == MOST_TERMS { " + …" } else { "" };
            continue;
        }
        let sign = if coefficient < 0 { " - " } else { " + " };
        let factor = if coefficient.abs() == 1 { String::new() } else { format!("{} ", coefficient.abs()) };
        text += &format!("{sign}{factor}{}", student.file.columns[id].name);
    }
    let (sign, limit) = row.limit.written();
    printable(&format!("{} {sign} {limit}", if text.is_empty() { "0" } else { text.trim_start_matches([' ', '+']) }))
}

/// An extra cell has no symbols: it holds a number.
pub(super) fn spell_in(puzzle: &Puzzle, cell: Cell, digit: Digit) -> String {
    if cell.is_extra() {
        puzzle.board().value_in(cell, digit).to_string()
    } else {
        puzzle.shown_symbols().spell(digit).into_owned()
    }
}

/// To start a sentence.
pub(super) fn subject(statement: &Statement, student: &Student) -> String {
    let row = written(&statement.written.row, student);
    if statement.is_bound {
        format!("Your bound {row}")
    } else {
        format!("Your row {} ({row})", printable(&statement.written.name))
    }
}

pub(super) fn rows(statements: &[&Statement], student: &Student) -> String {
    let row = |statement: &&Statement| match statements.len() {
        ..=3 => format!("{} ({})", printable(&statement.written.name), written(&statement.written.row, student)),
        _ => printable(&statement.written.name),
    };
    let names: Vec<String> = statements.iter().map(row).collect();
    if names.len() <= 4 * MOST_LISTED { names.join(", ") } else { listed(&names) }
}

/// The name by which `--drop` knows it.
pub(super) fn name_of(subject: Subject) -> String {
    match subject {
        Subject::Cell(cell) => cell_constraint_name(cell),
        Subject::Region(region) => region.name.to_string(),
        Subject::Marking(marked) => marked.name.clone(),
    }
}

pub(super) fn family_of(subject: Subject) -> String {
    match subject {
        Subject::Cell(_) => "cell".into(),
        Subject::Region(region) => region.name.family.to_string(),
        Subject::Marking(marked) => marked.marking.family(),
    }
}

pub(super) fn cells_of(subject: Subject) -> Vec<Cell> {
    match subject {
        Subject::Cell(cell) => vec![cell],
        Subject::Region(region) => region.cells.clone(),
        Subject::Marking(marked) => marked.marking.scope().unwrap_or_default(),
    }
}

/// The names of some rules of one family: the family's own, if they are all of several.
fn names_of(subjects: &[Subject], puzzle: &Puzzle) -> Vec<String> {
    let family = family_of(subjects[0]);
    let whole = match subjects[0] {
        Subject::Cell(_) => puzzle.board().cell_count(),
        Subject::Region(_) => puzzle.rules.regions().filter(|region| *region.name.family == family).count(),
        Subject::Marking(_) => puzzle.rules.marked.iter().filter(|other| other.marking.family() == family).count(),
    };
    if subjects.len() == whole && whole > 1 { vec![family] } else { subjects.iter().copied().map(name_of).collect() }
}

/// In the order in which the families first come.
fn by_family<'a, T: Copy>(items: &[T], subject: impl Fn(T) -> Subject<'a>) -> Vec<Vec<T>> {
    let mut families: Vec<Vec<T>> = Vec::new();
    for &item in items {
        match families.iter_mut().find(|family| family_of(subject(family[0])) == family_of(subject(item))) {
            Some(family) => family.push(item),
            None => families.push(vec![item]),
        }
    }
    families
}

/// What is wrong in general, what is wrong with the witness, and the cells that show it.
fn explained(
    subject: Subject,
    places: &str,
    witness: &Witness,
    has_cube: bool,
    puzzle: &Puzzle,
) -> (String, String, Vec<Cell>) {
    let advice = |for_cube: String| {
        let for_integers =
            "Make each two of its cells differ, and declare binary any variable that switches a row off.";
        if has_cube { for_cube } else { for_integers.into() }
    };
    let spell = |digit: Digit| puzzle.shown_symbols().spell(digit).into_owned();
    let holding = |cells: &[Cell], digit: Digit| -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| witness.placements.contains(&(cell, digit))).collect()
    };
    let names = |cells: &[Cell]| listed(&cells.iter().map(Cell::to_string).collect::<Vec<_>>());
    let cells = cells_of(subject);
    let repeated =
        puzzle.board().digits().map(|digit| (digit, holding(&cells, digit))).find(|(_, cells)| cells.len() > 1);
    let name = name_of(subject);
    match (subject, repeated) {
        (Subject::Cell(cell), _) => {
            let digits = puzzle.board().digits().filter(|&digit| !holding(&[cell], digit).is_empty());
            let digits: Vec<String> = digits.map(|digit| spell_in(puzzle, cell, digit)).collect();
            let held = if digits.is_empty() { "no digit".into() } else { listed(&digits) + " at once" };
            let text = format!(
                "Nothing makes {places} hold exactly one digit. For each cell, add a row that sums its variables over all digits to 1."
            );
            (text, format!("{cell} holds {held}"), cells)
        }
        (Subject::Region(region), Some((digit, twins))) => {
            let text = format!(
                "Nothing keeps a digit from repeating in {places}. {} If you have such rows, check their cells: {name} runs from {} to {}.",
                advice(format!(
                    "For each digit, add a row that sums its variables over the {} to 1.",
                    family_in_words(&region.name.family)
                )),
                region.cells[0],
                region.cells[region.cells.len() - 1]
            );
            (text, format!("{} stands in {} of {name}", spell(digit), names(&twins)), twins)
        }
        (Subject::Region(_), None) => {
            let absent = puzzle.board().digits().find(|&digit| holding(&cells, digit).is_empty()).unwrap_or(1);
            let text = format!(
                "Nothing makes every digit stand in {places}. Write those rows with = 1, or make each cell hold a digit."
            );
            (text, format!("{name} has no {}", spell(absent)), cells)
        }
        (Subject::Marking(marked), Some((digit, twins)))
            if matches!(marked.marking.kind, Kind::Cage | Kind::Distinct) && keeps_total(subject, witness, puzzle) =>
        {
            let text = format!(
                "Nothing keeps a digit from repeating in {places}. {}",
                advice("For each digit, add a row that sums its variables over those cells to at most 1.".into())
            );
            (text, format!("{} stands in {} of {name} ({})", spell(digit), names(&twins), marked.marking), twins)
        }
        (Subject::Marking(marked), _) => {
            let text = printable(&format!("Nothing enforces {places}: {}", with_stop(marked.marking.meaning())));
            (text, format!("it breaks {name} ({})", marked.marking), cells)
        }
    }
}

fn keeps_total(subject: Subject, witness: &Witness, puzzle: &Puzzle) -> bool {
    let Subject::Marking(marked) = subject else { return true };
    let own = witness.placements.iter().filter(|(cell, _)| marked.marking.cells.contains(cell));
    marked.marking.number().is_none_or(|total| total == own.map(|&(_, digit)| puzzle.board().value(digit)).sum::<i64>())
}

pub(super) fn report_missing(missing: &[(Subject, &Witness)], has_cube: bool, puzzle: &Puzzle, check: &mut ModelCheck) {
    for family in by_family(missing, |(subject, _)| subject) {
        let subjects: Vec<Subject> = family.iter().map(|&(subject, _)| subject).collect();
        let names = names_of(&subjects, puzzle);
        let is_whole = names.len() < subjects.len();
        let places = match subjects[0] {
            Subject::Cell(_) if is_whole => "a cell".into(),
            Subject::Cell(_) => listed(&subjects.iter().map(|&cell| cells_of(cell)[0].to_string()).collect::<Vec<_>>()),
            _ if is_whole => format!("any {}", family_in_words(&names[0]).replace('_', "-")),
            _ => listed(&names),
        };
        let (subject, witness) = family[0];
        let (text, fault, cells) = explained(subject, &places, witness, has_cube, puzzle);
        let setting = if witness.keeps_clues { "with your clues" } else { "once the clues are left aside" };
        check.findings.push(Finding {
            text,
            grid: Some(witness.grid(puzzle)),
            caption: Some(format!("Your model accepts this grid {setting}, but {fault}.")),
            cells: cells.iter().map(|cell| (cell.row(), cell.column())).collect(),
        });
        check.missing.extend(names.into_iter().filter(|name| !check.missing.contains(name)).collect::<Vec<_>>());
    }
}

pub(super) fn report_unstated(unstated: &[Subject], puzzle: &Puzzle, check: &mut ModelCheck) {
    for family in by_family(unstated, |subject| subject) {
        let is_marking = matches!(family[0], Subject::Marking(_));
        let names = if is_marking { family.iter().copied().map(name_of).collect() } else { names_of(&family, puzzle) };
        let example = match family[0] {
            Subject::Marking(marked) => {
                printable(&format!(" In {} ({}), {}", marked.name, marked.marking, with_stop(marked.marking.meaning())))
            }
            _ => String::new(),
        };
        check.findings.push(Finding::new(format!(
            "No row states {} in full.{example} In this puzzle that follows from your other rows, but in another it would not.",
            listed(&names)
        )));
        check.unstated.extend(names);
    }
}

pub(super) fn summary(check: &ModelCheck) -> String {
    let mut parts = Vec::new();
    parts.extend((!check.integer).then(|| "variables not binary".into()));
    let (objective, rules): (Vec<_>, Vec<_>) =
        check.missing.iter().cloned().partition(|name| name == super::objective::NAME);
    parts.extend((!rules.is_empty()).then(|| format!("doesn't enforce {}", listed(&rules))));
    parts.extend((!objective.is_empty()).then(|| "doesn't have the puzzle's objective".into()));
    parts.extend(check.excess.first().map(|first| match check.excess.len() {
        1 => format!("row {first} excludes valid grids"),
        count => format!("{} exclude valid grids", counted(count as u64, "row")),
    }));
    parts.extend((!check.clues.is_empty()).then(|| format!("clues differ at {}", listed(&check.clues))));
    parts.extend((!check.unstated.is_empty()).then(|| format!("no row states {}", listed(&check.unstated))));
    parts.extend(check.reason.clone().filter(|_| check.result == ModelVerdict::Undecided));
    printable(&parts.join("; "))
}

pub(super) fn report_transposed(check: &mut ModelCheck) {
    check.summary += if check.summary.is_empty() { "" } else { "; " };
    check.summary += "its column is read before its row";
    check.findings.push(Finding::new(
        "Your model fits this puzzle only if the column's index comes before the row's. If you meant the row to come \
         first, your clues are transposed, and your program prints the grid transposed."
            .into(),
    ));
}
