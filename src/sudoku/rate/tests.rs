use std::collections::HashSet;

use super::techniques::{Effect, TECHNIQUES, next_step};
use super::*;
use crate::random::Random;
use crate::sudoku::generate::{Generator, Request, Symmetry};
use crate::sudoku::puzzle::Variant;
use crate::sudoku::puzzle::symbols::Symbols;
use crate::sudoku::test_puzzles::{ESCARGOT, classic};

/// Every technique is tried at every stage, not only the easiest one that helps.
fn check_all_techniques(puzzle: &Puzzle, solution: &Grid, techniques: usize, seen: &mut HashSet<&'static str>) {
    let geometry = Geometry::new(&puzzle.rules);
    let mut sheet = Sheet::new(puzzle, &geometry, Deadline::default());
    let is_true = |&(cell, digit): &(usize, usize)| usize::from(solution.digits()[cell]) == digit + 1;
    while sheet.open_cells > 0 {
        for (name, _, _, find) in &TECHNIQUES[..techniques] {
            match find(&sheet, 99).map(|finding| finding.effect) {
                Some(Effect::Place(candidate)) => assert!(is_true(&candidate), "{name} on {}", puzzle.clues),
                Some(Effect::Remove(candidates)) => {
                    assert!(!candidates.iter().any(is_true), "{name} on {}", puzzle.clues)
                }
                None => continue,
            }
            seen.insert(name);
        }
        sheet.apply(&next_step(&sheet, Difficulty::Extreme).unwrap());
    }
}

#[test]
fn no_technique_ever_removes_a_true_candidate() {
    let mut seen = HashSet::new();
    let no_columns = "version = 1\nname = 'a'\n[[regions]]\nfamily = 'row'\nshape = 'rows'\n[[regions]]\nfamily = 'box'\nshape = 'boxes'";
    let variants = ["classic", "hyper", "diagonal", "jigsaw", "six"].map(|name| Variant::named(name).unwrap());
    for variant in variants.into_iter().chain(Variant::from_toml(no_columns)) {
        let size = variant.size().unwrap_or(9);
        let request = Request { difficulty: None, symmetry: Symmetry::None, is_minimal: false, is_solved: false };
        let generator = Generator::new(variant.rules(size).unwrap(), Symbols::standard(size), request);
        for job in 0..12 {
            let made = generator.generate(&mut Random::new(1, job), Deadline::default()).unwrap();
            check_all_techniques(&made.puzzle, &made.solution, TECHNIQUES.len() - 2, &mut seen);
        }
    }
    let escargot = classic(ESCARGOT);
    let Verdict::Unique(solution) = verdict(&escargot, Deadline::default()) else { panic!() };
    check_all_techniques(&escargot, &solution, TECHNIQUES.len(), &mut seen);
    assert_eq!(seen.len(), TECHNIQUES.len(), "{seen:?}");
}
