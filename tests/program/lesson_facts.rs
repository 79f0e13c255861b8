//! What a lesson says of a puzzle, against its own figures and against other commands.

use serde_json::{Value, json};

use crate::run::*;

const EMPTY: &str = "....\n....\n....\n....\n";
const KILLER: &str = "....\n....\n....\n....\ncage 7 r1c1 r1c2\ncage 3 r1c3 r1c4\ncage 4 r3c1 r4c1\n";
/// No digit fits the three cells that must differ, but halves do.
const TRIANGLE: &str = "board 1x3 digits 1..2\nr1c1 + r1c2 = 3\nr1c2 + r1c3 = 3\nr1c1 + r1c3 = 3\n";

/// The text, and the page without its tags, each on one line.
struct Lesson {
    text: String,
    page: String,
    data: Value,
    figures: Value,
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn lesson(flags: &str, puzzle: &str) -> Lesson {
    let scratch = Scratch::new();
    let path = scratch.path("page.html");
    let text = one_line(&bincube(&format!("explain - {flags} --html {path}"), puzzle).exits(0).out);
    let figures = bincube(&format!("explain - {flags} --format json"), puzzle).exits(0).json().remove(0);
    let html = read(path);
    bincube("convert --format json", &figures.to_string()).exits(0);
    let (body, data) = html.split_once("<header>").unwrap().1.split_once("id=\"data\">").unwrap();
    // The starter programs have their own tests.
    let body = body.split("<section id=\"your-turn\"").next().unwrap();
    let page: String = body.split('<').map(|piece| piece.split_once('>').map_or("", |(_, text)| text)).collect();
    let data = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    Lesson { text, page: one_line(&page), data, figures }
}

fn counted(count: &Value, noun: &str) -> String {
    format!("{count} {noun}{}", if *count == 1 { "" } else { "s" })
}

fn assert_facts(flags: &str, puzzle: &str) {
    let Lesson { text, page, data, figures } = lesson(flags, puzzle);
    let clues = json!(data["clues"].as_array().unwrap().len());
    let verdict = figures["verdict"].as_str().unwrap();
    let has_markings = figures["marking_families"] != json!([]);
    let count = bincube(&format!("count - {flags}"), puzzle).out.trim().parse::<u64>().unwrap();
    assert_eq!(verdict, ["unsolvable", "unique", "multiple"][count.min(2) as usize], "{puzzle}");

    for prose in [&text, &page] {
        let says = |phrase: &str, is_true: bool| assert_eq!(prose.contains(phrase), is_true, "{phrase}: {prose}");
        let allows = |phrase: &str, is_true: bool| assert!(is_true || !prose.contains(phrase), "{phrase}: {prose}");
        says(" is a 1 at level", clues != 0);
        says(&format!("With {},", counted(&clues, "clue")), clues != 0);
        says("This puzzle has no clue", clues == 0);
        allows("Substitute the clues", clues != 0);
        allows("classic", !has_markings);
        says(&format!("The whole model has {}", counted(&figures["variables"], "variable")), has_markings);
        says("That leaves the reduced model", figures["reduced_variables"] != figures["variables"]);
        says(&format!("has rank {},", figures["rank"]), true);
        says("has exactly one solution", count == 1);
        says("has more than one solution", count > 1);
        says("The polytope is a single point", figures["lp_unique"] == true);
        allows("integral vertex", count > 0);
        allows("The polytope is empty", count == 0);
        allows("presolve alone solves", count == 1);
        allows("presolve alone proves", count == 0);
        allows("This puzzle has several solutions", count > 1);
        allows("The objective is zero", !puzzle.contains("maximise"));
        says(&format!("Branch and bound visits {} ", counted(&figures["branch_nodes"], "node")), true);
        for never in ["0.00 of", "1.00 of", "half an 8", "NaN", "stopped at 0"] {
            says(never, false);
        }
        for noun in ["clues", "variables", "constraints", "nodes", "cells", "rows", "rounds", "solutions", "LPs"] {
            says(&format!(" 1 {noun} "), false);
        }
    }

    let tree = &data["answers"]["branchTree"];
    assert_eq!(tree["total"], figures["branch_nodes"]);
    assert!(tree["nodes"].as_array().unwrap().last().is_none_or(|node| node["number"] == tree["total"]), "{puzzle}");
    if let Some(steps) = figures["presolve"].as_array() {
        let sizes: Vec<_> = steps.iter().map(|step| step["variables"].as_u64()).collect();
        assert_eq!(sizes[..2], [figures["variables"].as_u64(), figures["reduced_variables"].as_u64()]);
        assert!(sizes.is_sorted_by(|earlier, later| earlier >= later), "{puzzle}");
    }
    if let Some(symmetry) = figures.get("symmetry") {
        let relabellings: u64 = (1..=symmetry["digits"].as_array().unwrap().len() as u64).product();
        assert_eq!([&symmetry["solutions_before"], &symmetry["solutions_after"]], [count, count / relabellings]);
    }
}

#[test]
fn sentences_hold_for_grids_with_clues() {
    for puzzle in ["1.....2..3.....4", "1.....2.........", "1...............", "1234341221434321"] {
        assert_facts("", puzzle);
    }
}

#[test]
fn sentences_hold_for_unsolvable_puzzles() {
    for puzzle in ["11..............", "12....3.........", TRIANGLE] {
        assert_facts("", puzzle);
    }
    assert!(lesson("--sums plain", TRIANGLE).text.contains("no solution"));
}

#[test]
fn sentences_hold_for_markings_and_objectives() {
    assert_facts("", KILLER);
    assert_facts("", "1...\n....\n....\n....\nthermo r2c1 r2c2 r2c3\n");
    assert_facts("", "1...\n..2.\n....\n....\nmaximise r1c2 + 2*r4c4\n");
}

#[test]
fn sentences_hold_for_other_boards_and_dropped_constraints() {
    assert_facts("", "board 2x3 digits 0..1\nholes r1c1\nsum 2 r2c1..r2c3\ncell y in 2..3\ny + r2c3 = 3\n");
    assert_facts("--variant latin", "1.....3.........");
    assert_facts("--drop box", "12..............");
    assert_facts("--drop row1_digit3,cell_r1_c2", "1.....2.........");
}

#[test]
fn a_killer_credits_its_cages_and_not_its_clues() {
    // Each of the six caged cells keeps two of its four digits.
    let Lesson { text, page, .. } = lesson("--sections cube", KILLER);
    assert!(text.contains("(with cage markings)") && text.contains("The markings rule out 12 variables"), "{text}");
    assert!(page.contains("64 binary variables, and 3 for the markings"), "{page}");
}

#[test]
fn presolve_gives_the_size_after_each_step() {
    let sizes = |puzzle: &str| {
        let run = bincube(&format!("explain {puzzle} --sections presolve --format json"), "").exits(0);
        run.json()[0]["presolve"].as_array().unwrap().iter().map(|step| step["variables"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(sizes("fixtures/half-integral.txt"), [729, 45, 45, 0]);
    assert_eq!(sizes(".234341221434321"), [64, 1, 0]);
    bincube("explain 11.............. --sections presolve", "").prints("presolve alone proves");
}

#[test]
fn ordering_the_first_row_leaves_12_of_288_grids() {
    let figures = lesson("--sections symmetry", EMPTY).figures;
    assert_eq!([&figures["symmetry"]["solutions_before"], &figures["symmetry"]["solutions_after"]], [288, 12]);
}

#[test]
fn each_lazy_row_cuts_off_the_answer_before_it() {
    let puzzle = "1...............";
    let lazy = &lesson("--sections lazy-constraints", puzzle).figures["lazy_constraints"];
    let mut rows: Vec<&Value> = Vec::new();
    for round in lazy["rounds"].as_array().unwrap() {
        let is_hit =
            |row: &Value| round["tried"].as_array().unwrap().iter().any(|cell| row.as_array().unwrap().contains(cell));
        assert!(rows.iter().copied().all(is_hit) && !round["rows"].as_array().unwrap().iter().any(is_hit));
        rows.extend(round["rows"].as_array().unwrap());
    }
    // A 4×4 puzzle needs four clues.
    assert!(!rows.is_empty() && lazy["clues"] == 3 && lazy["lower_bound"] == 3, "{lazy}");
}

#[test]
fn a_section_names_the_limit_that_stopped_it() {
    let run = bincube("explain 1............... --sections presolve --time-limit 0", "").exits(3);
    assert!(one_line(&run.out).contains("undecided: it stopped at its share of the time limit"), "{}", run.out);
}

#[test]
fn sections_are_chosen_by_name() {
    let run = bincube("explain fixtures/four.txt --sections symmetry,presolve,matrix", "").exits(0);
    let run = run.prints("1. The matrix").prints("2. Presolve").says("the section symmetry has nothing to show");
    assert!(!run.out.contains("The cube") && !run.out.contains("3. "));
    bincube("explain fixtures/four.txt --sections cubes", "").exits(2).says("cube, matrix, relaxation");
    let handout = bincube("explain 1............... --handout --sections presolve,symmetry", "").exits(0);
    assert!(!handout.prints("Exercise.").out.contains("Answer."));
}
