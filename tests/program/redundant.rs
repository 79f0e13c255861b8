//! `repair --redundant`, checked by deleting each clue and line and solving what is left.

use serde_json::{Value, json};

use crate::corpora::sample;
use crate::run::*;

const FOUR: &str = "1.....2..3.....4";
const FOUR_SOLVED: &str = "1243342143122134";

fn list(value: &Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_default()
}

fn pieces(set: &Value) -> Vec<Value> {
    [list(&set["clues"]), list(&set["markings"])].concat()
}

fn redundant(found: &Value) -> Vec<Value> {
    [list(&found["redundant_clues"]), list(&found["redundant_markings"])].concat()
}

/// Of a square grid with at most nine digits.
fn pieces_of(puzzle: &Value) -> Vec<Value> {
    let line = puzzle["puzzle"].as_str().unwrap();
    let size = line.len().isqrt();
    let clue = |(at, symbol): (usize, char)| {
        Some(json!({"row": at / size + 1, "column": at % size + 1, "digit": symbol.to_digit(10)?}))
    };
    let is_marking =
        |line: &Value| !["define ", "cell ", "maximise "].iter().any(|start| line.as_str().unwrap().starts_with(start));
    line.char_indices().filter_map(clue).chain(list(&puzzle["markings"]).into_iter().filter(is_marking)).collect()
}

fn without(puzzle: &Value, gone: &[Value]) -> Value {
    let mut cells: Vec<char> = puzzle["puzzle"].as_str().unwrap().chars().collect();
    let size = cells.len().isqrt();
    for clue in gone.iter().filter(|piece| piece.is_object()) {
        let [row, column] = ["row", "column"].map(|key| clue[key].as_u64().unwrap() as usize - 1);
        cells[row * size + column] = '.';
    }
    let mut rest = puzzle.clone();
    rest["puzzle"] = String::from_iter(cells).into();
    rest["markings"] = list(&puzzle["markings"]).into_iter().filter(|line| !gone.contains(line)).collect();
    rest
}

/// For each puzzle, its solution if it has exactly one.
fn only_solutions(puzzles: &[Value]) -> Vec<Option<Value>> {
    let lines: Vec<String> = puzzles.iter().map(Value::to_string).collect();
    let records = bincube("solve --engine dlx --format json", &lines.join("\n")).json();
    assert_eq!(records.len(), puzzles.len());
    assert!(records.iter().all(|record| record["verdict"] != "invalid"), "{records:?}");
    records.iter().map(|record| (record["verdict"] == "unique").then(|| record["solutions"][0].clone())).collect()
}

fn those_that_can_go(puzzle: &Value, solution: &Option<Value>) -> Vec<Value> {
    let all = pieces_of(puzzle);
    let rests: Vec<Value> = all.iter().map(|piece| without(puzzle, std::slice::from_ref(piece))).collect();
    all.into_iter().zip(only_solutions(&rests)).filter(|(_, own)| own == solution).map(|(piece, _)| piece).collect()
}

#[track_caller]
fn checked(rules: &[&str], input: &str) -> Value {
    let puzzle = with_rules("convert --format json", rules, input).exits(0).json().remove(0);
    let found = bincube("repair --redundant --time-limit 3000 --format json", &puzzle.to_string());
    let found = found.exits(0).json().remove(0);
    let trimmed = without(&puzzle, &pieces(&found["removable_together"]));
    assert_eq!(found["trimmed"]["puzzle"], trimmed["puzzle"]);
    assert_eq!(list(&found["trimmed"]["markings"]), list(&trimmed["markings"]));
    let solutions = only_solutions(&[puzzle.clone(), found["trimmed"].clone()]);
    assert!(solutions[0].is_some() && solutions[0] == solutions[1], "{found}");
    assert_eq!(redundant(&found), those_that_can_go(&puzzle, &solutions[0]), "{puzzle}");
    assert_eq!(those_that_can_go(&trimmed, &solutions[0]), [] as [Value; 0], "{puzzle}");
    assert_eq!(found["complete"], true);
    found
}

#[test]
fn what_is_listed_can_go_and_nothing_else() {
    assert_eq!(redundant(&checked(&[], FOUR_SOLVED)).len(), 16);
    assert!(redundant(&checked(&[], FOUR)).is_empty());
    checked(&[], &format!("9{}", &TUTORIAL[1..]));
    let lines = ["thermo r1c1 r1c2 r1c3", "cage 7 r2c1 r2c2", "arrow r3c1 | r3c2 r3c3", "r4c1 + r4c2 = 3"];
    assert!(!pieces(&checked(&lines, FOUR)["removable_together"]).is_empty());
}

#[test]
fn a_deleted_dot_falls_under_the_negative_rule() {
    let digit = |at: usize| FOUR_SOLVED.as_bytes()[at] - b'0';
    let neighbours = (0..16).flat_map(|at| [(at, at + 1), (at, at + 4)]);
    let neighbours: Vec<(usize, usize)> = neighbours.filter(|&(a, b)| b < 16 && (b == a + 4 || b % 4 > 0)).collect();
    let name = |at: usize| format!("r{}c{}", at / 4 + 1, at % 4 + 1);
    type Test = fn(u8, u8) -> bool;
    let kinds: [(&str, &str, Test); 4] = [
        ("all-white-dots", "white-dot", |a, b| a.abs_diff(b) == 1),
        ("non-consecutive", "white-dot", |a, b| a.abs_diff(b) == 1),
        ("all-black-dots", "black-dot", |a, b| a == 2 * b || b == 2 * a),
        ("all-xv", "v", |a, b| a + b == 5),
    ];
    let mut dots_gone = 0;
    for (negative, dot, holds) in kinds {
        let dotted = neighbours.iter().filter(|&&(a, b)| holds(digit(a), digit(b)));
        let mut rules: Vec<String> = dotted.map(|&(a, b)| format!("{dot} {} {}", name(a), name(b))).collect();
        rules.push(negative.into());
        let found = checked(&rules.iter().map(String::as_str).collect::<Vec<_>>(), FOUR);
        assert_eq!(found["redundant_markings"], json!([negative]));
        dots_gone += list(&found["removable_together"]["markings"]).iter().filter(|&line| line != negative).count();
    }
    assert!(dots_gone > 0, "no dot can go by itself, but some can once the rule has gone");
}

#[test]
fn a_deleted_maximum_becomes_a_neighbour_of_the_others() {
    let found = checked(&["maximum r1c3", "maximum r1c4"], FOUR);
    assert_eq!(found["redundant_markings"], json!(["maximum r1c4"]));
    let found = checked(&["minimum r1c1", "minimum r1c2"], FOUR);
    assert_eq!(found["redundant_markings"], json!(["minimum r1c2"]));
}

#[test]
fn definitions_extra_cells_and_the_objective_stay() {
    let rules =
        ["define rising(a, b) \"It rises.\": a < b", "rising r1c1 r1c2", "cell y in 1..4", "y = r1c1", "maximise r1c2"];
    let found = checked(&rules, FOUR);
    assert_eq!(found["redundant_markings"], json!(["rising r1c1 r1c2"]));
}

#[test]
fn the_rules_of_a_variant_stay() {
    let scratch = Scratch::new();
    let variant = scratch.file("mine.toml", "version = 2\nname = 'mine'\nrules = ['odd r1c1']");
    let run = |format: &str| {
        with_rules(&format!("repair --redundant --variant {variant} --format {format}"), &["even r1c2"], FOUR).exits(0)
    };
    let found = run("json").json().remove(0);
    assert_eq!(found["redundant_markings"], json!(["even r1c2"]));
    assert_eq!(found["has_fixed_markings"], true);
    assert_eq!(found["trimmed"]["markings"][0], "odd r1c1");
    run("grid").prints("The rules that come with mine are not tried.");
}

#[test]
fn a_genre_loses_only_givens_numbers_and_added_rules() {
    let full_loop = "https://puzz.link/p?slither/3/3/212101212";
    let cases = [
        (read("fixtures/genres/binairo.txt"), "r1c1 <= 1"),
        (read("fixtures/genres/kakuro.txt"), "r2c2 <= 9"),
        (full_loop.into(), "r1c1 <= 1"),
    ];
    for (text, rule) in cases {
        let found = with_rules("repair --redundant --format json", &[rule], &text).exits(0).json().remove(0);
        assert_eq!(found["redundant_markings"], json!([rule]));
        let solutions = only_solutions(&[found.clone(), found["trimmed"].clone()]);
        assert!(solutions[0].is_some() && solutions[0] == solutions[1], "{found}");
        bincube("repair --redundant", &found["trimmed"].to_string()).exits(0).prints("Nothing that was tried can go.");
    }
    bincube("repair --redundant", full_loop).exits(0).prints("r1c1=2 r1c2=1 r1c3=2 r2c1=1 r2c2=0");
}

#[test]
fn a_puzzle_that_is_not_unique_is_not_trimmed() {
    for (puzzle, verdict) in [(AMBIGUOUS, "multiple"), ("1..1..2..3.....4", "unsolvable")] {
        let found = bincube("repair --redundant --format json", puzzle).exits(1).json().remove(0);
        assert_eq!((&found["verdict"], &found["trimmed"]), (&json!(verdict), &Value::Null));
        assert!(redundant(&found).is_empty());
        bincube("repair --redundant", puzzle).exits(1).prints("Repair it first");
        assert_eq!(bincube("repair --redundant --format line", puzzle).exits(1).lines(), [verdict]);
    }
}

#[test]
fn what_the_time_limit_leaves_is_named_as_undecided() {
    // The first is solved before any engine looks at the clock, and the second is not.
    for (puzzle, verdict) in [(TUTORIAL_SOLVED.into(), "unique"), (read("fixtures/killer.txt"), "undecided")] {
        let found = bincube("repair --redundant --time-limit 0 --format json", &puzzle).exits(3).json().remove(0);
        assert_eq!((&found["verdict"], &found["complete"]), (&json!(verdict), &json!(false)));
        assert!(redundant(&found).is_empty() && pieces(&found["removable_together"]).is_empty());
        assert_eq!(pieces(&found["undecided"]), pieces_of(&found));
        assert_eq!(found["undecided_together"], found["undecided"]);
        let run = bincube("repair --redundant --time-limit 0", &puzzle).exits(3);
        assert!(!run.prints("Undecided: the time limit").out.contains("Nothing"));
    }
}

#[test]
fn a_line_is_the_trimmed_puzzle_and_a_record_reads_back() {
    let record = bincube("repair --redundant --format json", FOUR_SOLVED).exits(0);
    let line = bincube("repair --redundant --format line", FOUR_SOLVED).exits(0);
    assert_eq!(record.json()[0]["trimmed"]["puzzle"], line.out.trim());
    let again = bincube("convert --format line", &record.out).exits(0);
    assert_eq!((again.out.trim(), &*again.err), (FOUR_SOLVED, ""));
    with_rules("repair --redundant --format line", &["odd r1c1"], FOUR).exits(2);
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn setters_puzzles_lose_just_what_the_solver_can_do_without() {
    for line in sample("variants/setters.jsonl", 8).lines() {
        checked(&[], line);
    }
}
