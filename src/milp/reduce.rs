//! The reduced model: the clues are substituted in, once.
//!
//! A clue's variable is 1, so the other variables of its four or more constraints are 0 and those
//! constraints are met. Nothing is inferred from that in turn: a cell left with one candidate
//! still goes to the backend.

use crate::sudoku::engines::ilp::model::{Constraint, Model, Sense};

/// `fixed` takes the place of the model's own bounds.
pub(crate) fn reduce(whole: &Model, fixed: &[Option<bool>]) -> Model {
    let is_clue = |id: usize| fixed[id] == Some(true);
    let clues_in = |row: &Constraint| row.terms.iter().filter(|&&id| is_clue(id)).count() as i64;

    let mut is_open: Vec<bool> = fixed.iter().map(Option::is_none).collect();
    for row in whole.constraints.iter().filter(|row| row.sense == Sense::Equal && clues_in(row) >= row.rhs) {
        row.terms.iter().for_each(|&id| is_open[id] = false);
    }

    let mut reduced =
        Model { variables: Vec::new(), constraints: Vec::new(), objective: Vec::new(), settled: whole.settled.clone() };
    let mut new_id = vec![None; whole.variables.len()];
    for (id, &variable) in whole.variables.iter().enumerate() {
        if is_open[id] {
            new_id[id] = Some(reduced.variables.len());
            reduced.variables.push(variable);
        } else if is_clue(id) {
            reduced.settled[variable.cell] = variable.digit;
        }
    }
    for row in &whole.constraints {
        let terms: Vec<_> = row.terms.iter().filter_map(|&id| new_id[id]).collect();
        let rhs = row.rhs - clues_in(row);
        // An empty row that fails, such as 0 = 1, stays: it is the reason for "unsolvable".
        if !terms.is_empty() || !row.sense.holds(0, rhs) {
            reduced.constraints.push(Constraint { label: row.label.clone(), terms, sense: row.sense, rhs });
        }
    }
    reduced
}

#[cfg(test)]
mod tests {
    use crate::sudoku::engines::ilp::Formulation;
    use crate::sudoku::test_puzzles::classic;

    #[test]
    fn one_clue_removes_its_pillar_its_peers_and_four_constraints() {
        let model = Formulation::Reduced.model(&classic(&format!("5{}", ".".repeat(80))));
        assert_eq!((model.variables.len(), model.constraints.len()), (729 - 9 - 20, 324 - 4));
    }

    #[test]
    fn a_forced_cell_is_left_to_the_backend() {
        let model = Formulation::Reduced.model(&classic(".234341221434321"));
        assert_eq!((model.variables.len(), model.constraints.len()), (1, 4));
    }
}
