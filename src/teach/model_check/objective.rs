//! Whether a student's objective is the puzzle's.
//!
//! It may be written in any way that gives every solution the same value, but for a constant or a positive factor.

use super::breaking::outside;
use super::student::{Student, is_settled};
use super::valid::Valid;
use super::{Finding, Means, ModelCheck};
use crate::milp::file::{LARGEST_NUMBER, whole_row};
use crate::milp::rank::gcd;
use crate::milp::{Limit, Row, VariableId};
use crate::puzzle::objective::Objective;
use crate::puzzle::{Grid, Puzzle};
use crate::text::fault::{Fault, fault};
use crate::work::deadline::Stopped;

/// Its name among the rules that a model lacks.
pub(super) const NAME: &str = "objective";

/// What each of the cube's variables adds to the sum that is minimised.
type Costs = Vec<i64>;

pub(super) fn examine(student: &Student, puzzle: &Puzzle, means: Means, check: &mut ModelCheck) {
    let theirs = costs_of(student);
    let Some(objective) = puzzle.objective() else {
        if theirs.is_ok_and(|costs| costs.iter().any(|&cost| cost != 0)) {
            check.add_note("its objective is left aside, since the puzzle has none");
        }
        return;
    };
    let witnesses = theirs.and_then(|theirs| {
        let grids = tell_apart(student, puzzle, objective, &theirs, means).map_err(|stopped| fault!("{stopped}"))?;
        Ok(grids.map(|grids| finding(puzzle, objective, &theirs, grids)))
    });
    match witnesses {
        Ok(None) => check.add_note("its objective ranks the puzzle's solutions as the puzzle's own does"),
        Ok(Some(finding)) => {
            check.missing.push(NAME.into());
            check.findings.push(finding);
            check.comparison = None;
        }
        Err(cause) => check.leave_open(format!("it is not settled whether its objective is the puzzle's: {cause}")),
    }
}

fn costs_of(student: &Student) -> Result<Costs, Fault> {
    let terms = student.file.costs.as_ref().ok_or("it is no sum of the model's variables")?;
    let row = student.restated(NAME, whole_row(terms, Limit::AtMost, 0.0)?)?;
    let mut costs = vec![0; student.cube_size()];
    for (id, cost) in row.terms() {
        *costs.get_mut(id).ok_or("it has a variable that no equation ties to the cells")? += cost;
    }
    Ok(costs)
}

/// Two solutions whose values differ by one amount under the puzzle's objective, and by another under the student's.
fn tell_apart(
    student: &Student,
    puzzle: &Puzzle,
    objective: &Objective,
    theirs: &Costs,
    means: Means,
) -> Result<Option<[Grid; 2]>, Stopped> {
    let board = puzzle.board();
    let mut ours = vec![0; theirs.len()];
    for (cell, costs) in objective.costs(board).terms {
        student.pillar(cell).zip(costs).for_each(|(id, cost)| ours[id] = cost);
    }
    let open: Vec<VariableId> =
        board.placements().filter(|&it| !is_settled(puzzle, it)).map(|it| board.cube_index(it)).collect();
    let difference = |their_factor: i64, our_factor: i64| {
        let term = |&id: &VariableId| {
            let cost =
                i128::from(their_factor) * i128::from(theirs[id]) - i128::from(our_factor) * i128::from(ours[id]);
            (cost.abs() <= LARGEST_NUMBER as i128).then_some((id, cost as i64))
        };
        let terms: Option<Vec<_>> = open.iter().map(term).filter(|term| !matches!(term, Some((_, 0)))).collect();
        terms.ok_or_else(|| Stopped::Failure("the weights are too large to compare".into()))
    };
    let plain = difference(1, 1)?;
    if plain.is_empty() {
        return Ok(None);
    }
    let valid = Valid::new(puzzle, means)?;
    let Some(first) = valid.grids.first() else { return Ok(None) };
    let Some(second) = with_other_sum(student, &valid, plain, means)? else { return Ok(None) };
    // If one objective is a multiple of the other, these two grids show the factor.
    let [their_step, our_step] = [theirs, &ours].map(|costs| cost_on(&second, costs) - cost_on(first, costs));
    if their_step.signum() * our_step.signum() > 0 {
        let common = gcd(their_step.abs().into(), our_step.abs().into()) as i64;
        let scaled = difference(our_step / common, their_step / common)?;
        if with_other_sum(student, &valid, scaled, means)?.is_none() {
            return Ok(None);
        }
    }
    Ok(Some([first.clone(), second]))
}

fn cost_on(grid: &Grid, costs: &Costs) -> i64 {
    grid.filled().map(|placement| costs[grid.board().cube_index(placement)]).sum()
}

/// A solution on which these terms come to another sum than on the first.
fn with_other_sum(
    student: &Student,
    valid: &Valid,
    terms: Vec<(VariableId, i64)>,
    means: Means,
) -> Result<Option<Grid>, Stopped> {
    let sum_on = |grid: &Grid| {
        let point = student.point_of(grid);
        terms.iter().map(|&(id, cost)| cost * point[id] as i64).sum::<i64>()
    };
    let sum = sum_on(&valid.grids[0]);
    let row = Row::weighted(terms.iter().copied(), Limit::Exactly(sum));
    let listed = valid.grids.iter().find(|grid| sum_on(grid) != sum);
    if listed.is_some() || terms.is_empty() || valid.are_all_listed() || valid.plainly_implies(&row, sum, means) {
        return Ok(listed.cloned());
    }
    outside(&row).find_map(|broken| valid.find(&[broken], means).transpose()).transpose()
}

fn finding(puzzle: &Puzzle, objective: &Objective, theirs: &Costs, grids: [Grid; 2]) -> Finding {
    let their_cost = |grid: &Grid| cost_on(grid, theirs);
    let [first, second] = &grids;
    let for_them = match their_cost(second).cmp(&their_cost(first)) {
        std::cmp::Ordering::Less => "finds the second better",
        std::cmp::Ordering::Equal => "finds them equally good",
        std::cmp::Ordering::Greater => "finds the first better",
    };
    let [first_value, second_value] = grids.each_ref().map(|grid| objective.value_of(grid));
    let agrees = (their_cost(second) - their_cost(first)).signum()
        == (objective.sense.sign() * (second_value - first_value)).signum();
    let sense = objective.sense.name();
    Finding::new(if theirs.iter().all(|&cost| cost == 0) {
        format!("Your model has no objective, but the puzzle has a sum to {sense}. Add it.")
    } else {
        format!(
            "Your objective is not the puzzle's. The solutions {} and {} have the values {first_value} and \
             {second_value}, and the puzzle asks to {sense}. Your objective {for_them}{}. Check its sense and its weights.",
            puzzle.line(first),
            puzzle.line(second),
            if agrees { " too, but by another amount" } else { "" }
        )
    })
}
