//! Checks a certificate, in whole numbers, with no solver and none of the code that made it.
//!
//! Each leaf adds up multiples of the constraints into one inequality, c·x ≤ rhs. If even the
//! least that c·x can be within the leaf's bounds is more than rhs, no solution lies in that leaf.
//! The leaves cover every case, so no solution exists beyond those that the certificate lists.
//!
//! For an optimum, one of the constraints asks for a better value, and so no better solution exists.

use std::collections::{BTreeMap, HashMap};

use super::{Certificate, OPTIMUM_VERSION, Step};
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::equation::Atom;
use crate::puzzle::objective::Objective;
use crate::puzzle::region::Region;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

const CUT: &str = "forbid_solution";
pub(super) const BETTER: &str = "objective";

/// A constraint on a sum of variables, each with its weight.
pub(super) struct Row {
    pub terms: Vec<(usize, i64)>,
    pub demand: Demand,
}

impl Row {
    fn unweighted(variables: impl Iterator<Item = usize>, demand: Demand) -> Self {
        Self { terms: variables.map(|variable| (variable, 1)).collect(), demand }
    }

    fn sum_for(&self, x: &[bool]) -> i128 {
        self.terms.iter().filter(|&&(at, _)| x[at]).map(|&(_, weight)| i128::from(weight)).sum()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Demand {
    Exactly(i128),
    AtMost(i128),
}

impl Demand {
    fn is_met_by(self, sum: i128) -> bool {
        match self {
            Self::Exactly(rhs) => sum == rhs,
            Self::AtMost(rhs) => sum <= rhs,
        }
    }

    /// The most that a multiple of the sum can be. A negative multiple of "at most" has no such bound.
    pub fn bound_on_multiple(self, multiplier: i128) -> Option<i128> {
        match self {
            Self::Exactly(rhs) => Some(multiplier * rhs),
            Self::AtMost(rhs) => (multiplier >= 0).then_some(multiplier * rhs),
        }
    }
}

pub(super) type Rows = HashMap<String, Row>;

/// Returns why the certificate proves nothing, if so.
pub(crate) fn check(puzzle: &Puzzle, certificate: &Certificate) -> Result<(), Fault> {
    if certificate.clues != puzzle.clues.digits() {
        return Err("it is for another puzzle".into());
    }
    if certificate.variant != puzzle.rules.variant_name() {
        return Err(fault!("it is for the variant {:?}, not {:?}", certificate.variant, puzzle.rules.variant_name()));
    }
    let regions = puzzle.rules.only_regions().map_err(|cause| fault!("{cause}"))?;
    let rows = |forbidden| rows(puzzle.board(), &regions, forbidden);
    let equations = rows(None);
    for solution in &certificate.solutions {
        check_solution(puzzle, &equations, solution)?;
    }
    let is_optimum = certificate.version == OPTIMUM_VERSION;
    if is_optimum != (certificate.verdict == "optimal") || is_optimum != certificate.value.is_some() {
        return Err(fault!("the verdict \"optimal\", a value and version {OPTIMUM_VERSION} must come together"));
    }
    match (certificate.verdict.as_str(), &certificate.solutions[..], certificate.value) {
        ("multiple", [first, second], _) if first != second && certificate.tree.is_empty() => Ok(()),
        ("unique", [only], _) => check_tree(puzzle, &rows(Some(only)), &certificate.tree),
        ("unsolvable", [], _) => check_tree(puzzle, &equations, &certificate.tree),
        ("optimal", [best], Some(value)) => check_optimum(puzzle, equations, certificate, best, value),
        (verdict, ..) => Err(fault!("its solutions and tree don't fit the verdict {verdict:?}")),
    }
}

fn check_optimum(
    puzzle: &Puzzle,
    mut rows: Rows,
    certificate: &Certificate,
    best: &[u8],
    value: i64,
) -> Result<(), Fault> {
    let stated = certificate.objective.as_deref().ok_or("it states no objective")?;
    let objective = puzzle
        .objective()
        .ok_or_else(|| fault!("it is for the objective {}, but the puzzle has none", excerpt(stated)))?;
    if stated != objective.to_string() {
        return Err(fault!("it is for another objective, {}", excerpt(stated)));
    }
    let better = better_than(value, objective, puzzle.board());
    // A grid of just this value misses the demand for a better one by 1.
    if !matches!(better.demand, Demand::AtMost(rhs) if better.sum_for(&cube(puzzle.board(), best)) == rhs + 1) {
        return Err(fault!("its solution doesn't have the value {value}"));
    }
    rows.insert(BETTER.into(), better);
    check_tree(puzzle, &rows, &certificate.tree)
}

/// Values are whole, so a better one is at most `value` − 1. To maximise, both the objective and `value` are negated.
pub(super) fn better_than(value: i64, objective: &Objective, board: &Board) -> Row {
    let sign = objective.sense.sign();
    let mut rhs = i128::from(sign) * i128::from(value) - 1;
    let mut weights = BTreeMap::<usize, i64>::new();
    for &(factor, atom) in &objective.terms {
        let mut add = |cell: Cell, worth: &dyn Fn(i64) -> i64| {
            for digit in board.digits() {
                *weights.entry(variable(board, cell, digit)).or_default() +=
                    sign * factor * worth(board.value_in(cell, digit));
            }
        };
        match atom {
            Atom::One => rhs -= i128::from(sign * factor),
            Atom::Digit(cell) => add(cell, &|held| held),
            Atom::Holds(cell, named) => add(cell, &|held| (held == i64::from(named)).into()),
        }
    }
    Row { terms: weights.into_iter().collect(), demand: Demand::AtMost(rhs) }
}

/// The number of x(r,c,d).
fn variable(board: &Board, cell: Cell, digit: u8) -> usize {
    board.index(cell) * board.digit_count() + usize::from(digit) - 1
}

/// The variables that a grid sets to 1.
fn ones<'a>(board: &'a Board, grid: &'a [u8]) -> impl Iterator<Item = usize> {
    board.cells().zip(grid).filter(|&(_, &digit)| digit != 0).map(move |(cell, &digit)| variable(board, cell, digit))
}

fn cube(board: &Board, grid: &[u8]) -> Vec<bool> {
    let mut x = vec![false; board.cell_count() * board.digit_count()];
    for one in ones(board, grid) {
        x[one] = true;
    }
    x
}

/// The constraints by name, straight from the rules, with the cut that forbids one solution.
pub(super) fn rows(board: &Board, regions: &[&Region], forbidden: Option<&[u8]>) -> Rows {
    let mut rows = Rows::new();
    for cell in board.cells() {
        let variables = board.digits().map(|digit| variable(board, cell, digit));
        rows.insert(format!("cell_{}", cell.in_names()), Row::unweighted(variables, Demand::Exactly(1)));
    }
    for region in regions {
        for digit in board.digits() {
            let name = format!("{}_digit{}", region.name, board.value(digit));
            let variables = region.cells.iter().map(|&cell| variable(board, cell, digit));
            rows.insert(name, Row::unweighted(variables, Demand::Exactly(1)));
        }
    }
    if let Some(solution) = forbidden {
        let all_but_one = Demand::AtMost((board.cell_count() - 1) as i128);
        rows.insert(CUT.into(), Row::unweighted(ones(board, solution), all_but_one));
    }
    rows
}

fn check_solution(puzzle: &Puzzle, equations: &Rows, solution: &[u8]) -> Result<(), Fault> {
    let board = puzzle.board();
    if solution.len() != board.cell_count() || !solution.iter().all(|digit| board.digits().contains(digit)) {
        return Err("a solution is not a full grid".into());
    }
    let x = cube(board, solution);
    if ones(board, puzzle.clues.digits()).any(|clue| !x[clue]) {
        return Err("a solution doesn't keep the clues".into());
    }
    let broken = equations.iter().filter(|(_, row)| !row.demand.is_met_by(row.sum_for(&x)));
    broken.map(|(name, _)| name).min().map_or(Ok(()), |name| Err(fault!("a solution breaks {name}")))
}

fn check_tree(puzzle: &Puzzle, rows: &Rows, tree: &[Step]) -> Result<(), Fault> {
    let board = puzzle.board();
    let name = |cell: Cell, digit| format!("x_{}_d{}", cell.in_names(), board.value(digit));
    let numbers: HashMap<String, usize> = board
        .cells()
        .flat_map(|cell| board.digits().map(move |digit| (name(cell, digit), variable(board, cell, digit))))
        .collect();
    let mut fixed = vec![None; numbers.len()];
    for clue in ones(board, puzzle.clues.digits()) {
        fixed[clue] = Some(true);
    }

    // The variables branched on between the root and the step at hand.
    let mut path = Vec::new();
    for (index, step) in tree.iter().enumerate() {
        let at_step = |fault: Fault| fault!("step {} of the tree: {fault}", index + 1);
        match step {
            Step::Branch(name) => {
                let free = numbers.get(name).filter(|&&number| fixed[number].is_none());
                let &number = free.ok_or_else(|| at_step(fault!("{name:?} is not a free variable")))?;
                fixed[number] = Some(true);
                path.push(number);
            }
            Step::Leaf { rhs, multipliers } => {
                check_leaf(rows, &fixed, *rhs, multipliers).map_err(at_step)?;
                // Go on to the deepest branch whose x = 0 side is still to come.
                while let Some(finished) = path.pop_if(|number| fixed[*number] == Some(false)) {
                    fixed[finished] = None;
                }
                match path.last() {
                    Some(&number) => fixed[number] = Some(false),
                    None if index + 1 == tree.len() => return Ok(()),
                    None => return Err(at_step("the tree is complete, yet more steps follow".into())),
                }
            }
        }
    }
    Err("a branch of the tree is missing".into())
}

/// Multipliers have 64 bits, an objective's weights fewer than 40, and the sums 128, so nothing can overflow.
pub(super) fn check_leaf(
    rows: &Rows,
    fixed: &[Option<bool>],
    stated_rhs: i64,
    multipliers: &BTreeMap<String, i64>,
) -> Result<(), Fault> {
    let mut c = vec![0i128; fixed.len()];
    let mut rhs = 0;
    for (name, &multiplier) in multipliers {
        let row = rows.get(name).ok_or_else(|| fault!("there is no constraint {name:?}"))?;
        let bound = row.demand.bound_on_multiple(multiplier.into());
        rhs += bound.ok_or_else(|| fault!("a negative multiplier on {name} would turn the cut around"))?;
        for &(at, weight) in &row.terms {
            c[at] += i128::from(multiplier) * i128::from(weight);
        }
    }
    if rhs != i128::from(stated_rhs) {
        return Err(fault!("the right-hand sides add up to {rhs}, not to {stated_rhs}"));
    }
    // A free variable lowers the sum by being 1 if its coefficient is negative, and 0 otherwise.
    let least: i128 = c.iter().zip(fixed).map(|(&c, fixed)| if fixed.unwrap_or(c < 0) { c } else { 0 }).sum();
    if least > rhs { Ok(()) } else { Err(fault!("the left-hand side can be {least}, which is no more than {rhs}")) }
}
