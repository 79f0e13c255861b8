use serde_json::{Value, json};

use crate::run::*;

fn figures(arguments: &str) -> Value {
    bincube(&format!("explain --format json {arguments}"), "").exits(0).json().remove(0)
}

#[test]
fn ranks_have_their_known_values() {
    for (arguments, constraints, rank) in [
        ("fixtures/tutorial.txt", 324, 249),
        ("fixtures/four.txt", 64, 40),
        ("fixtures/sixteen.txt", 1024, 856),
        ("fixtures/hyper.txt --variant hyper", 360, 281),
        ("fixtures/tutorial.txt --drop row1,row4,row7,col1,col4,col7", 270, 249),
        ("fixtures/tutorial.txt --drop row1,row2", 306, 241),
        ("fixtures/tutorial.txt --drop Row1_digit5,cell_r1_c1", 322, 249),
    ] {
        let figures = figures(arguments);
        assert_eq!([&figures["constraints"], &figures["rank"]], [constraints, rank], "{arguments}");
    }
}

#[test]
fn every_case_gets_a_lesson_with_its_verdict() {
    for case in &tsv(&read("fixtures/cases.tsv"))[1..] {
        for backend in BACKENDS {
            let arguments = format!("{} --variant {} --backend {backend}", case[0], case[1]);
            let figures = figures(&arguments);
            assert_eq!(
                (&figures["verdict"], &figures["cross_checked"]),
                (&json!(case[2]), &json!(true)),
                "{arguments}"
            );
            assert!(case[2] == "unique" || figures["lp_unique"] == false, "{arguments}");
        }
        assert!(bincube(&format!("explain {} --variant {}", case[0], case[1]), "").exits(0).lines().len() < 300);
    }
}

#[test]
fn the_polytope_is_a_fact_about_the_puzzle_and_not_the_backend() {
    for backend in BACKENDS {
        let half = figures(&format!("fixtures/half-integral.txt --backend {backend}"));
        assert_eq!((&half["verdict"], &half["lp_unique"]), (&json!("unique"), &json!(false)));
        assert!(half["fractional_variables"].as_u64() > Some(0) && half["branch_nodes"].as_u64() > Some(1));
        let settled = figures(&format!("fixtures/four.txt --backend {backend}"));
        assert_eq!((&settled["lp_unique"], &settled["fractional_variables"]), (&json!(true), &json!(0)));
    }
    bincube("explain fixtures/half-integral.txt", "").prints("holds 0.50 of");
}

#[test]
fn every_feasible_point_scores_the_same() {
    assert_eq!(figures(TUTORIAL)["index_objective"], json!([29565.0, 29565.0]));
    let loose = figures("................ --drop row,col,box")["index_objective"].clone();
    assert_eq!(loose, json!([496.0, 544.0]));
}

#[test]
fn hypers_windows_imply_five_more_regions() {
    let implied = figures("fixtures/hyper.txt --variant hyper")["implied_regions"].clone();
    assert_eq!(implied.as_array().unwrap().len(), 5);
    assert_eq!(implied[4], json!(["r1c1", "r1c5", "r1c9", "r5c1", "r5c5", "r5c9", "r9c1", "r9c5", "r9c9"]));
    assert_eq!(figures("fixtures/hyper.txt --variant hyper --drop window")["implied_regions"], json!([]));
    assert_eq!(figures("fixtures/diagonal.txt --variant diagonal")["implied_regions"], json!([]));
}

#[test]
fn dropping_too_much_shows_a_second_solution() {
    assert_eq!(
        figures("fixtures/tutorial.txt --drop row1,row4,row7,col1,col4,col7")["solutions"],
        json!([TUTORIAL_SOLVED])
    );
    bincube("explain fixtures/tutorial.txt --drop box", "").exits(0).prints("a second solution");
    bincube("explain fixtures/tutorial.txt --drop row10", "").exits(2).says("no constraint \"row10\"");
}

#[test]
fn dropped_constraints_leave_counts_and_models() {
    // Latin squares of order 4; one digit freely in each of four cells; and variables with no constraint.
    for (puzzle, drop, count) in [
        ("................", "box", "576"),
        ("....341221434321", "row,col,box", "256"),
        ("1234341221434321", "cell_r1_c1,row1,col1,box1", "8"),
    ] {
        assert_eq!(bincube(&format!("count {puzzle} --engine both --drop {drop}"), "").exits(0).lines(), [count]);
    }
    let model =
        bincube("model fixtures/four.txt --drop row1,box", "").exits(0).prints("44 constraints").prints("row2_digit1");
    assert!(!model.out.contains("row1_") && !model.out.contains("box"));
}

#[test]
fn a_lesson_that_runs_out_of_time_claims_nothing() {
    let figures = bincube("explain fixtures/escargot.txt --format json --time-limit 0", "").exits(3).json().remove(0);
    assert_eq!((&figures["verdict"], &figures["lp_unique"]), (&json!("undecided"), &Value::Null));
}

#[test]
fn branch_and_bound_reports_its_lps() {
    let ilp = bincube("solve --strategy branch --format json", ESCARGOT).exits(0).json()[0]["engines"]["ilp"].clone();
    assert_eq!((&ilp["strategy"], &ilp["decided_by"]), (&json!("branch"), &json!("branching")));
    assert!(ilp["lp_solves"].as_u64() > ilp["lp_prunes"].as_u64());
}

#[test]
fn a_page_that_has_no_time_for_its_programs_says_so() {
    let (scratch, empty) = (Scratch::new(), ".".repeat(256));
    let arguments = format!("explain --sums plain --time-limit 0 --html {}", scratch.path("page.html"));
    with_rules(&arguments, &["x-sum 60 r1c1..r1c16", "x-sum 60 r2c1..r2c16"], &empty).exits(3);
    let page = read(scratch.path("page.html"));
    assert!(page.contains("too large to be written into the page") && !page.contains("LpProblem"));
    bincube(&arguments, &empty).exits(3);
    assert!(read(scratch.path("page.html")).contains("LpProblem"));
}

#[test]
fn a_model_that_is_not_built_in_time_is_not_written() {
    let (scratch, empty) = (Scratch::new(), ["."; 400].join(" "));
    let rules = ["sandwich 85 r1c1..r1c20"];
    let flags = format!("--variant latin --time-limit 0 -o {}", scratch.path("out"));
    with_rules(&format!("model {flags}"), &rules, &empty).exits(3).says("no model was written");
    assert!(!scratch.folder().join("out").exists());
    bincube("model fixtures/four.txt --time-limit 0", "").exits(0).prints("cell_r1_c2");
}
