//! `connected` and the genres in the lesson, in exports, in proofs, in starter programs and in marked models.

use std::process::Command;

use serde_json::Value;

use crate::proofs::{is_accepted, proven};
use crate::run::*;
use crate::starters::{FORMATS, printed_grid};

const LOOP: &str = "fixtures/loop.txt";
/// Only the way round the two 0s joins the two 1s.
const BEND: &str = "board 3x3 digits 0..1\n101\n.0.\n...\nconnected 1\n";
const BEND_SOLVED: &str = "101101111";
const SPLIT: &str = "board 3x3 digits 0..2\n1.2\n000\n1..\nconnected 1,2\n";

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

#[test]
fn each_cut_of_a_round_is_broken_by_its_grid_and_kept_by_all_later_ones() {
    let lesson = &bincube(&format!("explain {LOOP} --sections connectivity --format json"), "").exits(0).json()[0];
    let rounds = lesson["connectivity"]["rounds"].as_array().unwrap();
    let keeps = |cut: &Value, grid: &Value| {
        let is_in = |cell: &&str| {
            let [row, column] = [1, 3].map(|at| usize::from(cell.as_bytes()[at] - b'1'));
            cut["digits"][0] == grid.as_str().unwrap().as_bytes()[6 * row + column] - b'0'
        };
        !strings(&cut["ends"]).iter().all(is_in) || strings(&cut["separator"]).iter().any(is_in)
    };
    let mut cuts = 0;
    for (at, round) in rounds.iter().enumerate() {
        let own = round["cuts"].as_array().unwrap();
        let strays: u64 = round["islands"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap() - 1).sum();
        assert_eq!(own.len() as u64, strays);
        assert_eq!(own.is_empty(), round["grid"] == lesson["solutions"][0]);
        for cut in own {
            assert!(!keeps(cut, &round["grid"]) && keeps(cut, &lesson["solutions"][0]), "{cut}");
            assert!(rounds[at + 1..].iter().all(|later| keeps(cut, &later["grid"])), "{cut}");
        }
        cuts += own.len() as u64;
    }
    assert!(rounds.len() >= 3, "the course needs a loop that takes several rounds");
    let [flow, neither, lazy] = [0, 1, 2].map(|at| &lesson["connectivity"]["formulations"][at]);
    assert_eq!(lazy["constraints"], neither["constraints"].as_u64().unwrap() + cuts);
    assert!(flow["variables"].as_u64() > lazy["variables"].as_u64());
    assert!(neither["allows_islands"] == true && lazy["allows_islands"] == false);
}

#[test]
fn the_lesson_gets_the_verdict_with_cuts_and_with_the_flow() {
    for flags in ["", "--formulation flow", "--minimise r3c2"] {
        for (puzzle, verdict) in [(BEND, "unique"), (SPLIT, "unsolvable"), (&BEND.replace(".0.", "..."), "multiple")] {
            let lesson = &bincube(&format!("explain --format json {flags}"), puzzle).exits(0).json()[0];
            assert_eq!(lesson["verdict"], verdict, "{flags}");
        }
    }
    bincube("explain fixtures/four.txt --sections connectivity", "").says("no rule is `connected`");
    assert!(!bincube("explain --handout", BEND).exits(0).out.contains("Round"));
    let stopped = bincube(&format!("explain {LOOP} --sections connectivity --time-limit 0"), "").exits(3);
    assert!(stopped.out.contains("undecided") && !stopped.out.contains("only solution"));
}

#[test]
fn a_genre_is_taught_in_its_own_words() {
    for (file, title) in
        [("kakuro", "Kakuro"), ("nonogram", "Nonogram"), ("star-battle", "Star Battle"), ("hitori", "Hitori")]
    {
        let lesson = bincube(&format!("explain fixtures/genres/{file}.txt"), "").exits(0);
        assert!(lesson.lines()[0].ends_with(&format!("{title} as an integer program")));
        for word in ["Sudoku", "box", "clue", "The matrix", "\n  regex2\n", "\n  logic2\n"] {
            assert!(!lesson.out.contains(word), "{file}: {word}");
        }
    }
}

#[test]
fn other_solvers_and_starter_programs_take_the_flow() {
    let scratch = Scratch::new();
    for (puzzle, has_solution) in [(BEND, true), (SPLIT, false)] {
        for (format, flag) in [("lp", "--lp"), ("mps", "--freemps")] {
            let file = scratch.file("model", &bincube(&format!("model --format {format}"), puzzle).exits(0).out);
            let run = Run::of(Command::new("glpsol").args([flag, &file]).output().expect("`make test` installs it"));
            assert_eq!(run.out.contains("INTEGER OPTIMAL SOLUTION FOUND"), has_solution, "{}", run.out);
        }
    }
    for format in FORMATS {
        let grid = printed_grid(format, &scratch.file("bend.txt", BEND));
        assert_eq!(grid.split_whitespace().collect::<String>(), BEND_SOLVED, "{format}");
    }
    bincube("model --format opb", BEND).exits(0).prints("is y_connected1_flow_r1c1_r1c2_bit3");
    bincube("model --formulation lazy", BEND).exits(2).says("take the formulation flow");
}

#[test]
fn veripb_accepts_cuts_that_are_derived_from_the_flow() {
    for (file, puzzle) in [(LOOP, ""), ("fixtures/genres/hitori.txt", ""), ("", BEND), ("", SPLIT)] {
        let scratch = Scratch::new();
        let [model, proof] = proven(&scratch, &format!("--sections cube {file}"), puzzle);
        assert!(is_accepted(&model, &proof), "{file} {puzzle}");
    }
}

#[test]
fn only_a_model_without_the_flow_is_marked_wrong() {
    let scratch = Scratch::new();
    for (flags, results) in [("", &["right", "undecided"][..]), ("--drop connected", &["wrong"])] {
        let model = scratch.file("model.lp", &bincube(&format!("model {flags}"), BEND).exits(0).out);
        let mark = &bincube(&format!("check --model {model} --format json"), BEND).json()[0];
        assert!(results.iter().any(|result| mark["result"] == *result), "{mark}");
    }
}

#[test]
fn repair_optimise_and_compare_keep_an_area_connected() {
    bincube("repair", SPLIT).prints("connected1").prints("Remove 1 clue");
    let open = BEND.replace(".0.", "...");
    for strategy in ["mip", "branch", "learn"] {
        let run =
            bincube(&format!("optimise --minimise r2c1+r2c2+r2c3+r3c2 --strategy {strategy} --format json"), &open);
        assert_eq!(run.exits(0).json()[0]["value"], 3, "{strategy}");
    }
    let report = bincube("compare --formulation flow,lazy --format html", BEND).exits(0);
    report.prints("with a flow for each connected area").prints("with a cut for each island");
}
