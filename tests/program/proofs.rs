//! `explain --proof`, checked by the real VeriPB, and certificates of an optimum.

use std::process::Command;

use bincube::sudoku::{Audit, Puzzle, Solver};
use serde_json::{Value, json};

use crate::corpora::sample;
use crate::run::*;

pub fn is_accepted(model: &str, proof: &str) -> bool {
    let output = Command::new(root().join("target/tools/bin/veripb")).args([model, proof]).output();
    let output = output.unwrap_or_else(|error| panic!("veripb: {error}; `make test` installs it"));
    output.status.success() && String::from_utf8_lossy(&output.stdout).contains("s VERIFIED UNSATISFIABLE")
}

pub fn proven(scratch: &Scratch, flags: &str, puzzle: &str) -> [String; 2] {
    bincube(&format!("explain --time-limit 3600 --proof {} {flags}", scratch.path("my.proof")), puzzle).exits(0);
    ["opb", "pbp"].map(|ending| scratch.path(&format!("my.proof.{ending}")))
}

#[test]
fn veripb_accepts_proofs_under_any_rules() {
    let (empty, unsolvable) = (".".repeat(81), ESCARGOT.replacen("1.", "15", 1));
    for (flags, puzzle) in [
        ("", ESCARGOT),
        ("", &unsolvable),
        ("", TUTORIAL_SOLVED),
        ("", "11.............."),
        ("--variant hyper fixtures/hyper.txt", ""),
        ("fixtures/killer.txt", ""),
        ("--rules fixtures/markings/kept.rules", &empty),
        ("--rules fixtures/markings/kept.rules --sums plain", &empty),
        ("--rules fixtures/markings/broken.rules", &empty),
        ("--rules fixtures/markings/logic.rules", "................"),
        ("--rules fixtures/markings/logic.rules", "...............3"),
    ] {
        let scratch = Scratch::new();
        let [model, proof] = proven(&scratch, flags, puzzle);
        assert!(is_accepted(&model, &proof), "{flags} {puzzle}");
    }
}

#[test]
fn veripb_rejects_a_proof_for_an_altered_model() {
    let scratch = Scratch::new();
    let [model, proof] = proven(&scratch, "", ESCARGOT);
    for (row, weaker) in [(">= -80 ;", ">= -81 ;"), ("\n+1 x1 >= 1 ;", "\n+1 x1 >= 0 ;")] {
        assert_eq!(read(&model).matches(row).count(), 1);
        assert!(!is_accepted(&scratch.file("altered.opb", &read(&model).replace(row, weaker)), &proof), "{row}");
    }
}

#[test]
fn veripb_accepts_what_the_lp_proves() {
    // Three rows add up to 135. One LP sees that, where clauses alone would take for ever.
    let band: Vec<String> = (1..=3).flat_map(|row| (1..=9).map(move |column| format!("r{row}c{column}"))).collect();
    let (scratch, rule) = (Scratch::new(), format!("{} < 135", band.join("+")));
    let rules = format!("--sums plain --rules {}", scratch.file("rules", &rule));
    let [model, proof] = proven(&scratch, &rules, &".".repeat(81));
    assert!(read(&proof).contains("\npol ") && is_accepted(&model, &proof));
}

#[test]
fn an_ambiguous_puzzle_gets_no_proof_and_a_certificate_points_to_proofs() {
    let scratch = Scratch::new();
    bincube(&format!("explain --proof {}", scratch.path("p")), AMBIGUOUS).exits(1).says("several solutions");
    bincube(&format!("explain --certificate {} fixtures/killer.txt", scratch.path("c")), "").exits(2).says("--proof");
    assert_eq!(std::fs::read_dir(scratch.folder()).unwrap().count(), 0);
}

#[test]
fn an_exported_opb_model_holds_for_the_solution_alone() {
    let scratch = Scratch::new();
    let model =
        scratch.file("model.opb", &bincube("model --format opb", TUTORIAL).exits(0).prints("* x729 is x_r9_c9_d9").out);
    let holds = |grid: &str| {
        let literal = |at: usize| {
            format!("{}x{} ", if grid.as_bytes()[at / 9] == b'1' + (at % 9) as u8 { "" } else { "~" }, at + 1)
        };
        let values: String = (0..729).map(literal).collect();
        let claim = format!(
            "pseudo-Boolean proof version 3.0\noutput NONE;\nconclusion SAT : {values};\nend pseudo-Boolean proof;\n"
        );
        let checker = Command::new(root().join("target/tools/bin/veripb"))
            .args([&model, &scratch.file("claim.pbp", &claim)])
            .output();
        checker.unwrap().status.success()
    };
    assert!(holds(TUTORIAL_SOLVED) && !holds(read("fixtures/markings/solved.txt").trim()));
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn veripb_accepts_proofs_for_public_puzzles() {
    for line in [sample("sudoku/forum_hardest_1106.txt", 5), sample("variants/kaji.jsonl", 16)].concat().lines() {
        let scratch = Scratch::new();
        let [model, proof] = proven(&scratch, "", line);
        assert!(is_accepted(&model, &proof), "{line}");
    }
}

fn certified(text: &str) -> (Puzzle, Value) {
    let puzzle: Puzzle = text.parse().unwrap();
    let solver = Solver::new();
    let certificate = solver.certify_optimum(&solver.optimise(&puzzle).unwrap()).unwrap();
    (puzzle, serde_json::from_str(&certificate).unwrap())
}

fn rejection(puzzle: &Puzzle, certificate: &Value) -> String {
    match puzzle.check_certificate(&certificate.to_string()).unwrap() {
        Audit::Rejected(fault) => fault.to_string(),
        holds => panic!("{holds:?}"),
    }
}

/// The LP's bound is 16/3, but no grid has more than 4.
const WITH_A_GAP: &str = "................\nmaximise 2*x_r1_c1_d2 + 2*x_r2_c4_d3 + 2*x_r3_c2_d3 + 2*x_r4_c3_d2";

#[test]
fn an_optimum_has_a_certificate_on_any_board_with_any_weights() {
    for (text, value) in [
        (WITH_A_GAP, 4),
        ("1...............\nminimise 10 - r1c1 - 3*r1c2 + r1c3 + r1c3", 1),
        ("................\nmaximise 100000*r1c1 + 99999*r1c2 + r4c4", 700_001),
        ("board 1x3 digits 0..1\nminimise r1c1 - 2*x_r1_c2_d0 - r1c3", -3),
    ] {
        for backend in BACKENDS {
            let scratch = Scratch::new();
            let path = scratch.path("proof.json");
            bincube(&format!("optimise --backend {backend} --certificate {path}"), text).exits(0);
            bincube(&format!("check --certificate {path}"), text)
                .exits(0)
                .prints(&format!("the verdict is optimal, with the value {value}."));
        }
    }
}

#[test]
fn a_stored_version_2_certificate_holds() {
    bincube("check fixtures/corner.txt --certificate fixtures/corner.certificate.json", "").exits(0).prints("value 4");
}

#[test]
fn a_puzzle_with_no_optimum_gets_the_certificate_of_an_unsolvable_one() {
    let (_, certificate) = certified("11..............\nmaximise r2c2");
    assert_eq!((&certificate["version"], &certificate["verdict"]), (&json!(1), &json!("unsolvable")));
    assert!(certificate.get("objective").is_none() && certificate.get("value").is_none());
}

#[test]
fn a_tampered_certificate_of_an_optimum_is_rejected() {
    let (puzzle, honest) = certified(WITH_A_GAP);
    let is_rejected = |cause: &str, change: &dyn Fn(&mut Value)| {
        let mut proof = honest.clone();
        change(&mut proof);
        let fault = rejection(&puzzle, &proof);
        assert!(fault.contains(cause), "{fault}");
    };
    let value = honest["value"].as_i64().unwrap();
    for wrong in [value - 1, value + 1, i64::MIN, i64::MAX] {
        is_rejected("doesn't have the value", &|proof| proof["value"] = json!(wrong));
    }
    is_rejected("another objective", &|proof| proof["objective"] = json!("maximise r1c1"));
    is_rejected("no objective", &|proof| proof["objective"] = Value::Null);
    is_rejected("come together", &|proof| proof["value"] = Value::Null);
    is_rejected("come together", &|proof| proof["version"] = json!(1));
    is_rejected("come together", &|proof| proof["verdict"] = json!("unique"));
    is_rejected("is missing", &|proof| _ = proof["tree"].as_array_mut().unwrap().pop());
    is_rejected("of the tree", &|proof| _ = proof["tree"].as_array_mut().unwrap().remove(0));
    let last = honest["tree"].as_array().unwrap().len() - 1;
    for (name, price) in honest["tree"][last]["leaf"]["multipliers"].as_object().unwrap() {
        let raised = json!(price.as_i64().unwrap() + 1);
        is_rejected("add up to", &|proof| proof["tree"][last]["leaf"]["multipliers"][name] = raised.clone());
    }
    let only_leaf =
        |rhs: i64, multiplier: i64| json!([{"leaf": {"rhs": rhs, "multipliers": {"objective": multiplier}}}]);
    is_rejected("turn the cut around", &|proof| proof["tree"] = only_leaf(value + 1, -1));
    is_rejected("add up to", &|proof| proof["tree"] = only_leaf(0, i64::MAX));

    // A worse grid with its true value, and with right-hand sides to match.
    is_rejected("the left-hand side can be", &|proof| {
        proof["solutions"] = json!([[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]]);
        proof["value"] = json!(2);
        for leaf in proof["tree"].as_array_mut().unwrap().iter_mut().filter_map(|step| step.get_mut("leaf")) {
            let change = (value - 2) * leaf["multipliers"]["objective"].as_i64().unwrap_or(0);
            leaf["rhs"] = json!(leaf["rhs"].as_i64().unwrap() + change);
        }
    });

    assert!(rejection(&".".repeat(16).parse().unwrap(), &honest).contains("the puzzle has none"));
    let heavier = WITH_A_GAP.replace("2*", "3*");
    let mut relabelled = honest.clone();
    relabelled["objective"] = json!(heavier.lines().last());
    relabelled["value"] = json!(value / 2 * 3);
    assert!(rejection(&heavier.parse().unwrap(), &relabelled).contains("of the tree"));
}

#[test]
fn optimise_certifies_one_puzzle_of_regions_and_only_what_it_has_proven() {
    let scratch = Scratch::new();
    let path = scratch.path("proof.json");
    let optimise = format!("optimise --maximise r1c1+r2c2 --certificate {path}");
    bincube(&format!("{optimise} fixtures/killer.txt"), "").exits(2).says("--certificate");
    bincube(&format!("{optimise} {TUTORIAL} {ESCARGOT}"), "").exits(2).says("second puzzle");
    bincube(&format!("{optimise} -o {path} {TUTORIAL}"), "").exits(2).says("written twice");
    bincube(&format!("{optimise} --time-limit 0.000001"), &".".repeat(81)).exits(3).says("no certificate was written");
    assert_eq!(std::fs::read_dir(scratch.folder()).unwrap().count(), 0);
}
