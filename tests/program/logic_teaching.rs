//! Logical rules in the lesson, in exports, in starter programs and in marked models.

use std::process::Command;

use serde_json::{Value, json};

use crate::run::*;
use crate::starters::{FORMATS, printed_grid};

const EMPTY: &str = "................";
const ALL_RULES: &str = "................ --rules fixtures/markings/logic.rules";
/// Each with its name. Some grids keep it, and some don't.
const RULES: [(&str, &[&str]); 8] = [
    ("logic1", &["r1c1 + r2c2 = 5 or r3c3 > r4c4"]),
    ("logic1", &["if r1c2 in 1,2 then r2c3 = 2"]),
    ("logic1", &["r1c3*r2c4 >= 2*r3c1"]),
    ("table1", &["table r1c1 r1c2 r2c1 | 1,2,3 2,3,4 4,1,2"]),
    ("regex1", &["regex 4.*2 r3c1..r3c4"]),
    ("automaton1", &["automaton r4c1..r4c3 | start 0 | accept 1 | 0 on 2,4 to 1 | 1 on 1,3 to 1"]),
    ("logic1", &["cell y in 0..2", "y = abs(r1c3 - r2c3)"]),
    ("far1", &["define far(a, b) \"They differ by 2 or more.\": abs(a - b) >= 2", "far r1c1 r2c2 r3c3"]),
];

/// With the rules in a file.
fn under(arguments: &str, rules: &[&str]) -> Run {
    let scratch = Scratch::new();
    bincube(&format!("{arguments} --rules {}", scratch.file("rules", &rules.join("\n"))), "")
}

fn logic(arguments: &str, rules: &[&str]) -> Value {
    under(&format!("explain {arguments} --sections logic --format json"), rules).exits(0).json()[0]["logic"].clone()
}

#[test]
fn the_lesson_gives_the_smallest_m_and_what_each_lp_rules_out() {
    for backend in BACKENDS {
        // With r1c1 = 2 the second branch must hold. Big-M needs only a mean of 3 in r3c3.
        let figures = logic(&format!("2............... --backend {backend}"), &["r1c1 <= 1 or r3c3 >= 3"]);
        assert_eq!(figures, json!([{"rule": "logic1", "smallest_m": [3, 2], "ruled_out": {"big_m": 0, "cube": 2}}]));
    }
}

#[test]
fn the_page_has_each_rule_an_exercise_and_a_sentence_as_text() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    let rules = ["define mixed(a, b) \"An <odd> sum.\": (a + b) mod 2 = 1", "mixed r1c1 r2c2", "regex 4.*2 r3c1..r3c4"];
    under(&format!("explain {EMPTY} --sections logic --html {page}"), &[&rules[..], RULES[0].1].concat()).exits(0);
    let page = read(page);
    for part in
        ["<h3>mixed1</h3>", "<h3>regex1</h3>", "<h3>logic1</h3>", "An &lt;odd&gt; sum.", "What goes wrong with M"]
    {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_rule_that_is_linear_already_gets_no_section() {
    under(&format!("explain {EMPTY} --sections logic"), &["r1c1 < r1c2 < r1c3"]).says("has nothing to show");
}

#[test]
fn each_starter_prints_the_one_solution() {
    for format in FORMATS {
        let printed: String = printed_grid(format, ALL_RULES).split_whitespace().collect();
        assert_eq!(printed, "1243342143122134y=2", "{format}");
    }
}

#[test]
fn other_solvers_find_the_one_solution_in_an_export() {
    let scratch = Scratch::new();
    let answer = scratch.path("answer");
    for (format, flag) in [("lp", "--lp"), ("mps", "--freemps")] {
        let text = bincube(&format!("model {ALL_RULES} --format {format}"), "").exits(0).prints("define parity-line");
        let model = scratch.file(&format!("model.{format}"), &text.out);
        for (solver, arguments) in
            [("glpsol", [flag, &model, "-o", &answer]), ("cbc", [&model, "solve", "solution", &answer])]
        {
            Run::of(Command::new(solver).args(arguments).output().unwrap()).exits(0);
            bincube(&format!("check {ALL_RULES} --complete --solution {answer}"), "").exits(0).prints("Correct");
            std::fs::remove_file(&answer).unwrap();
        }
    }
}

fn marked(model: &str, rules: &[&str]) -> Value {
    let scratch = Scratch::new();
    let arguments = format!("check {EMPTY} --format json --model {}", scratch.file("mine.lp", model));
    under(&arguments, rules).json().remove(0)
}

#[test]
fn a_model_is_right_with_a_rule_and_wrong_without_it() {
    for (name, rules) in RULES {
        let model = |flags: &str| under(&format!("model {EMPTY} {flags}"), rules).exits(0).out;
        assert_eq!(marked(&model(""), rules)["result"], "right", "{rules:?}");
        assert_eq!(marked(&model(&format!("--drop {name}")), rules)["missing"], json!([name]), "{rules:?}");
    }
}

#[test]
fn a_cell_that_a_rule_fixes_is_not_taken_for_a_clue() {
    let scratch = Scratch::new();
    for clues in [EMPTY, "........4....1..", "1..............4"] {
        let puzzle = ALL_RULES.replace(EMPTY, clues);
        let model = scratch.file("mine.lp", &bincube(&format!("model {puzzle}"), "").exits(0).out);
        let check = bincube(&format!("check {puzzle} --model {model} --format json"), "").json().remove(0);
        assert_eq!([&check["result"], &check["unstated"]], [&json!("right"), &json!([])], "{check}");
    }
}

#[test]
fn a_students_big_m_rows_are_wrong_if_m_is_too_small() {
    let bare = bincube(&format!("model {EMPTY}"), "").exits(0).out;
    let digit = |cell: &str| [1, 2, 3, 4].map(|digit| format!("{digit} x_{cell}_d{digit}")).join(" + ");
    for (m, result) in [(3, "right"), (2, "wrong")] {
        let rows = format!(" low: {} - {m} y <= 1\n high: {} - 2 y >= 1\n", digit("r1_c1"), digit("r3_c3"));
        let model = bare.replace("Subject To\n", &format!("Subject To\n{rows}")).replace("\nEnd", "\n y\nEnd");
        assert_eq!(marked(&model, &["r1c1 <= 1 or r3c3 >= 3"])["result"], result, "M = {m}");
    }
}

#[test]
fn an_extra_cell_is_found_by_its_name_and_must_keep_its_range() {
    let model = |range: &str| under(&format!("model {EMPTY}"), &[range, "y < r1c1"]).exits(0).out;
    let rules = ["cell y in 0..2", "y < r1c1"];
    assert_eq!(marked(&model("cell y in 0..3"), &rules)["result"], "wrong");
    assert_eq!(marked(&model("cell y in 0..1"), &rules)["result"], "wrong");
    assert_eq!(marked(&model(rules[0]).replace("x_y_d", "x_y_"), &rules)["result"], "right");
    let unnamed = marked(&model(rules[0]).replace("x_y_d", "other"), &rules);
    assert!(unnamed["result"] == "unreadable" && unnamed.to_string().contains("name it x_y_d0"), "{unnamed}");
}

#[test]
fn a_certificate_is_refused_in_favour_of_a_proof() {
    let scratch = Scratch::new();
    bincube(&format!("explain {ALL_RULES} --certificate {}", scratch.path("c")), "").exits(2).says("--proof");
}
