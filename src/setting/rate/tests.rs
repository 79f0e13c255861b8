use std::collections::HashSet;

use super::techniques::Effect;
use super::*;
use crate::puzzle::Variant;
use crate::puzzle::symbols::Symbols;
use crate::setting::dig::digger::Rival;
use crate::setting::dig::fill;
use crate::test_puzzles::{ESCARGOT, classic};
use crate::work::random::Random;

/// Every technique is tried at every stage, not only the easiest one that helps.
fn check_all_techniques(puzzle: &Puzzle, solution: &Grid, techniques: usize, seen: &mut HashSet<&'static str>) {
    let geometry = Geometry::of_regions(&puzzle.rules);
    let mut sheet = Sheet::new(puzzle, &geometry, true, Deadline::default());
    sheet.solution = Some(solution);
    let is_true = |&(cell, digit): &(usize, Digit)| solution.digits()[cell] == digit;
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
        sheet.apply(&next_step(&sheet, &TECHNIQUES, Difficulty::Extreme).unwrap());
    }
}

fn dug_puzzle(variant: &Variant, size: usize, budget: u64, random: &mut Random) -> (Puzzle, Grid) {
    let geometry = Geometry::of_regions(&variant.rules(size).unwrap());
    let never = Deadline::default();
    let solution = (0..).find_map(|attempt| fill::by_search::<u32>(&geometry, random, attempt, never)).unwrap();
    let mut orbits: Vec<_> = (0..geometry.cells.len()).map(|cell| [cell; 2]).collect();
    random.shuffle(&mut orbits);
    let mut digger = Digger::<u32>::new(&geometry, &solution);
    digger.dig(&orbits, never, |digger, orbit| digger.rival(orbit, budget, never) == Rival::None);
    (Puzzle::in_symbols(digger.clues(), variant, Symbols::standard(size)).unwrap(), solution)
}

#[test]
fn no_technique_ever_removes_a_true_candidate() {
    let mut seen = HashSet::new();
    let no_columns = "version = 1\nname = 'a'\n[[regions]]\nfamily = 'row'\nshape = 'rows'\n[[regions]]\nfamily = 'box'\nshape = 'boxes'";
    let variants = ["classic", "hyper", "diagonal", "jigsaw", "six"].map(|name| Variant::named(name).unwrap());
    for variant in variants.into_iter().chain(Variant::from_toml(no_columns)) {
        let size = variant.size().unwrap_or(9);
        for job in 0..12 {
            let (puzzle, solution) = dug_puzzle(&variant, size, u64::MAX, &mut Random::new(1, job));
            check_all_techniques(&puzzle, &solution, TECHNIQUES.len() - 2, &mut seen);
        }
    }
    let escargot = classic(ESCARGOT);
    let Verdict::Unique(solution) = verdict(&escargot, Deadline::default()) else { panic!() };
    check_all_techniques(&escargot, &solution, TECHNIQUES.len(), &mut seen);
    let killer = classic(include_str!("../../../fixtures/killer.txt"));
    let Verdict::Unique(solution) = verdict(&killer, Deadline::default()) else { panic!() };
    let mixed = killer.with_rules("thermo r1c1 r1c2\nwhite-dot r2c3 r2c4\nodd r3c5\narrow r1c2 r1c1 r2c2").unwrap();
    check_all_techniques(&mixed, &solution, TECHNIQUES.len() - 2, &mut seen);
    let lines = classic(include_str!("../../../fixtures/lines.txt"));
    let Verdict::Unique(solution) = verdict(&lines, Deadline::default()) else { panic!() };
    check_all_techniques(&lines, &solution, TECHNIQUES.len() - 2, &mut seen);
    assert_eq!(seen, TECHNIQUES.iter().map(|technique| technique.0).collect());
}

#[test]
fn a_step_that_the_solution_contradicts_is_a_disagreement() {
    let puzzle = classic("1.....2..3.....4");
    let Verdict::Unique(mut wrong) = verdict(&puzzle, Deadline::default()) else { panic!() };
    wrong[Cell::new(0, 3)] = 2;
    let geometry = Geometry::of_regions(&puzzle.rules);
    let fault = solving_path(&puzzle, &wrong, &geometry, Deadline::default()).err().unwrap();
    assert!(fault.to_string().contains("r1c4 = 3"), "{fault}");
}

#[test]
fn no_technique_removes_a_true_candidate_where_grids_overlap() {
    let mut seen = HashSet::new();
    for name in ["butterfly", "samurai"] {
        let (puzzle, solution) = dug_puzzle(&Variant::named(name).unwrap(), 9, 1, &mut Random::new(1, 0));
        check_all_techniques(
            &puzzle,
            &solution,
            TECHNIQUES.iter().position(|technique| technique.0 == "X-chain").unwrap(),
            &mut seen,
        );
    }
    assert!(seen.contains("X-wing") && seen.contains("swordfish"), "{seen:?}");
}

#[test]
fn a_book_gets_no_answer_that_the_checker_rejects() {
    let mut puzzle = classic("1.....2..3.....4").with_rules("odd r1c2").unwrap();
    // As if its lowering said nothing.
    std::sync::Arc::make_mut(&mut puzzle.rules).list.pop();
    let Verdict::Undecided { reason, found: None } = verdict(&puzzle, Deadline::default()) else { panic!() };
    assert!(reason.contains("it breaks odd1"), "{reason}");
}
