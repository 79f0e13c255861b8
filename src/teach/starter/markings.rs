//! Markings as the lists and expressions of a starter program. Python and MathProg spell these alike.

use serde::Serialize;

use super::tuples;
use crate::engines::ilp::model::Label;
use crate::engines::ilp::{Formulation, Sums};
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::primitive::{Linear, Partners, Primitive};
use crate::puzzle::rule::Rule;
use crate::text::words::{printable, with_stop};

/// MathProg finds a cage's sets of digits among all 2^N.
const LARGEST_WITH_SETS: usize = 9;

#[derive(Default, Serialize)]
pub(super) struct Markings {
    /// Each marking's name, its line of text and its meaning, for a handout.
    stated: Vec<String>,
    /// The lines that define the rules which the user has named.
    definitions: Vec<String>,
    /// Each total with its cells.
    cages: Vec<(i64, String)>,
    distinct: Vec<String>,
    pairs: Vec<Pairs>,
    rows: Vec<WrittenRow>,
    /// How many variables `y` the rows use.
    helpers: usize,
    /// How many integers `flow` they use, and the most that any of those can be.
    flows: usize,
    most_flow: i32,
}

/// Pairs of cells whose digits `d` and `e` must meet one test.
#[derive(Serialize)]
struct Pairs {
    name: String,
    #[serde(skip)]
    family: String,
    meaning: String,
    test: String,
    /// `(r, c, s, t)` for each pair.
    cells: Vec<String>,
}

#[derive(Serialize)]
struct WrittenRow {
    name: String,
    text: String,
}

impl Markings {
    pub fn of(puzzle: &Puzzle) -> Self {
        let rules = &puzzle.rules;
        let stated =
            rules.in_force().map(|each| format!("{}: {} ({})", each.name, each.marking, each.marking.meaning()));
        // A control character could end a comment.
        let stated = stated.map(|line| printable(&line)).collect();
        let mut markings = Self { stated, ..Self::default() };
        markings.definitions = rules.definitions.iter().map(|line| printable(&line.to_string())).collect();
        let board = &rules.board;
        let has_sets = board.digit_count() <= LARGEST_WITH_SETS && !board.starts_at_zero();
        // The short forms know a cell by its row and column.
        let has_extra_cell = |marking: &Marking| marking.named_cells().any(Cell::is_extra);
        let mut is_copied: Vec<bool> = rules.marked.iter().map(|marked| has_extra_cell(&marked.marking)).collect();
        for rule in &rules.list {
            let Rule::Marked(owner, primitive) = rule else { continue };
            let marking = &rules.marked[*owner].marking;
            let name = &rules.marked[*owner].name;
            let total = marking.number().filter(|_| marking.kind == Kind::Cage && has_sets);
            match (primitive, total) {
                _ if has_extra_cell(marking) => {}
                (Primitive::Distinct(cells), Some(total)) => markings.cages.push((total, tuples(cells))),
                (_, Some(_)) => {}
                (Primitive::Distinct(cells), _) => markings.distinct.push(tuples(cells)),
                (Primitive::Allowed(cell, allowed), _) => {
                    markings.add_row(name, sum(board, allowed.iter().map(|digit| (1, x(board, *cell, digit)))), "==", 1)
                }
                (Primitive::Pair(cells, partners), _) => markings.add_pair(board, marking, *cells, partners),
                (Primitive::Linear(linear), _) if linear.comparison != Comparison::Unequal => {
                    markings.add_linear(board, name, linear)
                }
                (
                    Primitive::Linear(_)
                    | Primitive::OneOf(..)
                    | Primitive::Automaton(_)
                    | Primitive::AnyOf(_)
                    | Primitive::Connected(_),
                    _,
                ) => is_copied[*owner] = true,
            }
        }
        markings.add_rows_of_model(&puzzle.under(rules.without_markings_where(|place| !is_copied[place])));
        markings
    }

    fn add_row(&mut self, name: &str, sum: String, sign: &str, rhs: i64) {
        let earlier = self
            .rows
            .iter()
            .rev()
            .take_while(|row| row.name == name || row.name.starts_with(&format!("{name}_")))
            .count();
        let name = if earlier == 0 { name.into() } else { format!("{name}_{}", earlier + 1) };
        self.rows.push(WrittenRow { name, text: format!("{sum} {sign} {rhs}") });
    }

    fn add_linear(&mut self, board: &Board, name: &str, linear: &Linear) {
        let terms = |(cell, weights): &(Cell, Vec<i64>)| {
            let weighted = weights.iter().copied().zip(board.digits());
            let factor = weights[weights.len() - 1] / board.value(*board.digits().end());
            if weighted.clone().all(|(weight, digit)| weight == factor * board.value(digit)) {
                return vec![(factor, format!("digit[{}, {}]", cell.row() + 1, cell.column() + 1))];
            }
            weighted.map(|(weight, digit)| (weight, x(board, *cell, digit))).collect()
        };
        let (sign, step) = match linear.comparison {
            Comparison::Equal | Comparison::Unequal => ("==", 0),
            Comparison::AtMost => ("<=", 0),
            Comparison::AtLeast => (">=", 0),
            Comparison::Less => ("<=", -1),
            Comparison::Greater => (">=", 1),
        };
        self.add_row(name, sum(board, linear.terms.iter().flat_map(terms)), sign, linear.target + step);
    }

    fn add_pair(&mut self, board: &Board, marking: &Marking, [a, b]: [Cell; 2], partners: &Partners) {
        let test = test_of(board, partners);
        let family = marking.family();
        let cells = format!("({}, {}, {}, {})", a.row() + 1, a.column() + 1, b.row() + 1, b.column() + 1);
        match self.pairs.iter_mut().find(|known| known.test == test && known.family == family) {
            Some(known) if known.cells.contains(&cells) => {}
            Some(known) => known.cells.push(cells),
            None => {
                let earlier = self.pairs.iter().filter(|known| known.family == family).count();
                let number = if earlier > 0 { (earlier + 1).to_string() } else { String::new() };
                let name = format!("{family}_pairs{number}");
                let meaning = printable(&format!("{}: {}", marking.name(), with_stop(marking.meaning())));
                self.pairs.push(Pairs { name, family, meaning, test, cells: vec![cells] });
            }
        }
    }

    /// Rules with cases, states or extra cells have no short form, so their rows are copied from the model.
    fn add_rows_of_model(&mut self, puzzle: &Puzzle) {
        if puzzle.rules.in_force().next().is_none() {
            return;
        }
        let model = Formulation::Textbook.model_with(puzzle, Sums::Sets);
        let mut names: Vec<String> = model.cube().map(|(cell, digit)| x(model.board(), cell, digit)).collect();
        for variable in &model.program().variables[names.len()..] {
            if variable.is_binary() {
                self.helpers += 1;
                names.push(format!("y[{}]", self.helpers));
            } else {
                self.flows += 1;
                self.most_flow = self.most_flow.max(variable.upper);
                names.push(format!("flow[{}]", self.flows));
            }
        }
        for (label, row) in model.rows().filter(|(label, _)| matches!(label, Label::Marked { .. })) {
            let terms = sum(model.board(), row.terms().map(|(id, coefficient)| (coefficient, names[id].clone())));
            let (sign, rhs) = row.limit.written();
            self.rows.push(WrittenRow {
                name: label.to_string(),
                text: format!("{terms} {} {rhs}", if sign == "=" { "==" } else { sign }),
            });
        }
    }
}

pub(super) fn x(board: &Board, cell: Cell, digit: Digit) -> String {
    let value = board.value_in(cell, digit);
    if cell.is_extra() {
        format!("x_{cell}[{value}]")
    } else {
        format!("x[{}, {}, {value}]", cell.row() + 1, cell.column() + 1)
    }
}

/// An empty sum still names a variable, or Python would compare two numbers.
pub(super) fn sum(board: &Board, terms: impl Iterator<Item = (i64, String)>) -> String {
    let term = |(coefficient, name): (i64, String)| {
        let factor = if coefficient.abs() == 1 { String::new() } else { format!("{} * ", coefficient.abs()) };
        format!(" {} {factor}{name}", if coefficient < 0 { '-' } else { '+' })
    };
    let text: String = terms.filter(|&(coefficient, _)| coefficient != 0).map(term).collect();
    let any = board.cells().next().expect("a board has a cell");
    if text.is_empty() { format!("0 * {}", x(board, any, 1)) } else { text.trim_start_matches([' ', '+']).into() }
}

/// The rule's formula, or else the shorter of the lists of allowed and of barred values.
fn test_of(board: &Board, partners: &Partners) -> String {
    if !partners.formula.is_empty() {
        return partners.formula.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ");
    }
    let pairs = board.digits().flat_map(|d| board.digits().map(move |e| (d, e)));
    let (allowed, barred): (Vec<_>, Vec<_>) = pairs.partition(|&(d, e)| partners[usize::from(d) - 1].has(e));
    // MathProg can't tell that an empty list is one of pairs.
    let lists_allowed = barred.is_empty() || !allowed.is_empty() && allowed.len() <= barred.len();
    let (word, listed) = if lists_allowed { ("in", allowed) } else { ("not in", barred) };
    let values: Vec<_> = listed.iter().map(|&(d, e)| format!("({}, {})", board.value(d), board.value(e))).collect();
    format!("(d, e) {word} {{{}}}", values.join(", "))
}
