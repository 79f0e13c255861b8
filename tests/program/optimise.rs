//! `optimise`, and what the other commands make of an objective.

use std::process::Command;

use serde_json::{Value, json};

use crate::run::*;
use crate::starters::{FORMATS, printed_grid};

const EMPTY: &str = "................";
/// Its greatest value is 96, by HiGHS and by CP-SAT.
const FOUR: &str = "fixtures/objectives/four.txt";
/// Its least value is 94, and its LP's is 90.25.
const SIX: &str = "fixtures/objectives/six.txt --variant six";
/// With a clue and a constant. At best r1c2 is 4 and r2c2 is 2, which gives 3 + 8 - 2 - 20.
const SHIFTED: &str = "1............... --maximise 3*r1c1+2*r1c2-r2c2-20";
const BOARD: &str =
    "board 1x3 digits 0..1\nholes r1c2\ncell y in 2..3\nr1c1 + y <= 3\nmaximise 5*r1c1 + 2*y - r1c3 + 1\n";

fn optimum(flags: &str, input: &str) -> Value {
    bincube(&format!("optimise --format json {flags}"), input).exits(0).json().remove(0)
}

#[test]
fn the_known_optima_are_found_with_their_bounds() {
    for (flags, value, lp_bound) in
        [(FOUR, 96, 96.0), (&format!("{SIX} --engine ilp"), 94, 90.25), (SHIFTED, -11, -11.0)]
    {
        let record = optimum(flags, "");
        let figures = ["verdict", "value", "bound", "lp_bound"].map(|field| record[field].clone());
        assert_eq!(json!(figures), json!(["optimal", value, value, lp_bound]));
    }
    let record = optimum("", BOARD);
    assert_eq!(json!([record["value"], record["solutions"], record["extra"]]), json!([10, ["1#0"], [{"y": 2}]]));
}

#[test]
fn both_spellings_and_a_leading_minus_are_taken() {
    bincube("optimize --minimize -r1c1-2*r1c2", EMPTY).exits(0).prints("the least value is -11");
    bincube("optimise --maximize -r1c1-2*r1c2-3*r1c3-4*r1c4 --format line", EMPTY).exits(0).prints("4321");
}

#[test]
fn each_puzzle_of_a_batch_has_its_place_and_the_worst_exit_wins() {
    let batch = format!("{EMPTY}\n11..............\n");
    assert_eq!(
        bincube("optimise --maximise r1c1 --format verdict", &batch).exits(1).lines(),
        ["optimal", "unsolvable"]
    );
    let run = bincube("optimise --maximise r1c1 --format csv", &format!("{batch}123\n")).exits(2);
    assert!(run.out.starts_with("source,variant,puzzle,verdict,value,") && run.lines().len() == 4, "{run:?}");
    run.prints(",optimal,4,4,4.0,4").prints(",invalid,");
    bincube(&format!("optimise {SHIFTED} --format csv"), "").exits(0).prints(",optimal,-11,-11,-11.0,");
    bincube(&format!("optimise {SIX} --time-limit 0"), "").exits(3).prints("Verdict: undecided");
}

#[test]
fn a_missing_or_second_objective_is_an_error() {
    bincube("optimise", EMPTY).exits(2).says("has no objective; give one with --maximise");
    bincube(&format!("optimise {FOUR} --maximise r1c1"), "").exits(2).says("another objective of its own");
    with_rules("optimise --maximise r1c1", &["maximise r1c1"], EMPTY).exits(0);
    bincube("optimise --maximise r1c1 --minimise r1c2", EMPTY).exits(2);
    bincube("optimise --maximise r1c1 --seed 1", EMPTY).exits(2).says("--seed goes with");
    bincube("optimise --maximise r1c1<3", EMPTY).exits(2).says("no comparison");
    bincube("optimise --maximise r5c1", EMPTY).exits(2).says("r5c1 is outside");
    bincube(&format!("model {FOUR} --objective index"), "").exits(2).says("own objective");
}

#[test]
fn a_seed_gives_the_same_weights_and_they_can_be_read_back() {
    let record = optimum("--maximise random --seed 1", EMPTY);
    assert!(
        record["markings"][0].as_str().unwrap().starts_with("maximise 4*x_r1_c1_d1 + 0*x_r1_c1_d2 + 5*x_r1_c1_d3 + 2*"),
        "{record}"
    );
    assert_ne!(optimum("--maximise random --seed 2", EMPTY)["markings"], record["markings"]);
    assert_eq!(optimum("", &record.to_string())["value"], record["value"]);
    bincube("optimise --maximise random", EMPTY).exits(0).says("repeats this run").prints("… (64 terms)");
}

#[test]
fn each_format_keeps_the_objective_or_refuses_it() {
    for (flags, input) in [(FOUR, ""), ("", BOARD)] {
        let markings = |flags: &str, input: &str| {
            bincube(&format!("convert --format json {flags}"), input).exits(0).json()[0]["markings"].clone()
        };
        let own = markings(flags, input);
        assert!(own.to_string().contains("maximise"));
        for format in ["grid", "json", "csv"] {
            assert_eq!(markings("", &bincube(&format!("convert --format {format} {flags}"), input).exits(0).out), own);
        }
    }
    for format in ["line", "canonical", "xml", "triples", "fpuzzles", "link"] {
        bincube(&format!("convert {FOUR} --format {format}"), "").exits(2).says("no place for the puzzle's objective");
    }
    bincube(&format!("convert {SHIFTED} --format svg"), "").exits(0).prints("maximise 3*r1c1");
}

#[test]
fn other_commands_work_as_before_and_say_so() {
    for command in ["solve --format line", "count", "candidates --format json", "rate --hint", "repair --format line"] {
        let plain = bincube(&format!("{command} fixtures/four.txt"), "").exits(0);
        let aimed = with_rules(&format!("{command} fixtures/four.txt"), &["minimise r1c2"], "").exits(0);
        assert_eq!(aimed.says("plays no part").out.replace(r#""markings":["minimise r1c2"],"#, ""), plain.out);
    }
    let generate = |rules| with_rules("generate --order 2 --seed 1 --format line", rules, "").exits(0);
    assert_eq!(generate(&["minimise r1c2"]).says("plays no part").out, generate(&[]).out);
}

#[test]
fn glpsol_finds_the_same_value_in_each_model() {
    let scratch = Scratch::new();
    for formulation in ["textbook", "reduced", "big-m"] {
        for (format, flag, line) in [("lp", "--lp", "= -11 (MAXimum)"), ("mps", "--freemps", "= 11 (MINimum)")] {
            let run = bincube(&format!("model {SHIFTED} --format {format} --formulation {formulation}"), "").exits(0);
            assert_eq!(run.err.contains("negative"), format == "mps");
            let model = scratch.file("model", &run.out);
            let report = scratch.path("report");
            let glpsol = Command::new("glpsol").args([flag, &model, "-o", &report]).output();
            Run::of(glpsol.expect("`make test` installs glpsol")).exits(0);
            assert!(read(&report).contains(line), "{formulation} {format}");
        }
    }
}

#[test]
fn each_starter_optimises_and_what_it_prints_is_marked_optimal() {
    let scratch = Scratch::new();
    for format in FORMATS {
        let printed = printed_grid(format, SHIFTED);
        assert!(printed.ends_with("Objective value: -11\n"), "{printed}");
        let answer = scratch.file("answer", &printed);
        bincube(&format!("check {SHIFTED} --solution {answer}"), "").exits(0).prints("value of -11 is optimal");
    }
}

#[test]
fn an_answer_is_called_optimal_only_when_that_is_proven() {
    let scratch = Scratch::new();
    scratch.file("best.txt", "4321 2143 3412 1234");
    let poor = scratch.file("poor.txt", "1243 3421 4312 2134");
    scratch.file("wrong.txt", "4444 4444 4444 4444");
    let class = format!("check --maximise r1c1 --solutions {} --format json", scratch.path(""));
    let rows = bincube(&class, EMPTY).exits(1).json();
    let marks: Vec<_> =
        rows.iter().map(|row| json!([row["result"], row["value"], row["optimal"], row["gap"]])).collect();
    assert_eq!(json!(marks), json!([["right", 4, true, 0], ["feasible", 1, false, 3], ["wrong", null, null, null]]));
    bincube(&format!("check {FOUR} --solution {poor} --time-limit 0"), "").exits(3).prints("not proven optimal");
    let own = scratch.file("own", &bincube(&format!("optimise {FOUR}"), "").out);
    bincube(&format!("check {FOUR} --solution {own}"), "").exits(0).prints("value of 96 is optimal");
}

#[test]
fn a_students_objective_is_compared_with_the_puzzles() {
    let scratch = Scratch::new();
    let check = |flags: &str| {
        let model = scratch.file("model", &bincube(&format!("model {flags}"), EMPTY).exits(0).out);
        bincube(&format!("check --maximise r1c1+2*r2c3 --model {model}"), EMPTY)
    };
    for same in [
        "--maximise r1c1+2*r2c3 --format mps",
        "--maximise 3*r1c1+6*r2c3+7",
        "--maximise 2*r1c1+4*r2c3+r4c1+r4c2+r4c3+r4c4",
        "--minimise r1c2+r1c3+r1c4-2*r2c3",
        "--maximise r1c1+2*r2c3 --formulation big-m",
    ] {
        check(same).exits(0).says("its objective ranks");
    }
    check("").exits(1).prints("has no objective");
    for other in ["--minimise r1c1+2*r2c3", "--maximise r1c1+r2c3", "--maximise r1c1+2*r3c2"] {
        check(other).exits(1).prints("Wrong: doesn't have the puzzle's objective");
    }
}

#[test]
fn compare_optimises_with_each_contender() {
    let rows = bincube(&format!("compare {FOUR} --strategy mip,learn --per-puzzle --format json"), "").exits(0).json();
    let results: Vec<_> = rows.iter().map(|row| json!([row["verdict"], row["value"]])).collect();
    assert_eq!(results, vec![json!(["optimal", 96]); 3]);
}
