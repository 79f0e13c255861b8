//! `explain --proof`, checked by the real VeriPB.

use std::process::Command;

use crate::corpora::sample;
use crate::run::*;

fn is_accepted(model: &str, proof: &str) -> bool {
    let output = Command::new(root().join("target/tools/bin/veripb")).args([model, proof]).output();
    let output = output.unwrap_or_else(|error| panic!("veripb: {error}; `make test` installs it"));
    output.status.success() && String::from_utf8_lossy(&output.stdout).contains("s VERIFIED UNSATISFIABLE")
}

fn proven(scratch: &Scratch, flags: &str, puzzle: &str) -> [String; 2] {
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
