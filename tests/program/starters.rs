//! Runs each starter program, and marks what it prints.

use std::process::Command;

use crate::run::*;

const FORMATS: [&str; 3] = ["pulp", "pyomo", "mathprog"];

/// The rows that it prints.
fn printed_grid(format: &str, flags: &str) -> String {
    let scratch = Scratch::new();
    let program = scratch.file("starter", &bincube(&format!("model --format {format} {flags}"), "").exits(0).out);
    let run = match format {
        "mathprog" => Command::new("glpsol").args(["--math", &program, "--display", &scratch.path("grid")]).output(),
        _ => Command::new(root().join("target/course/bin/python")).arg(&program).output(),
    };
    let run = Run::of(run.expect("`make test` installs glpsol, PuLP and Pyomo")).exits(0);
    std::fs::read_to_string(scratch.path("grid")).unwrap_or(run.out)
}

#[test]
fn each_program_solves_its_puzzle_under_its_own_rules() {
    let marked = format!("{} --rules fixtures/markings/kept.rules", ".".repeat(81));
    for flags in [
        "fixtures/hyper.txt --variant hyper",
        "fixtures/jigsaw.tsv",
        "fixtures/six.txt --variant six",
        "A.....B..C.....D --symbols A-D",
        "fixtures/killer.txt",
        &marked,
    ] {
        let solution = bincube(&format!("solve --format line {flags}"), "").exits(0).out;
        for format in FORMATS {
            let grid = printed_grid(format, flags);
            assert_eq!(grid.split_whitespace().collect::<String>(), solution.trim(), "{format} {flags}");
            assert_eq!(grid.lines().count().pow(2), solution.trim().len());
        }
    }
}

#[test]
fn a_handout_runs_but_lacks_the_constraints() {
    let scratch = Scratch::new();
    for format in FORMATS {
        bincube(&format!("model --format {format} --handout fixtures/killer.txt"), "")
            .prints("TODO: each digit stands once in each box")
            .prints("TODO: cage30");
        let answer = scratch.file("answer", &printed_grid(format, "--handout fixtures/tutorial.txt"));
        bincube(&format!("check fixtures/tutorial.txt --complete --solution {answer}"), "").exits(1);
    }
    bincube("model --handout", TUTORIAL).exits(2).says("starter programs");
}

#[test]
fn big_m_has_an_integer_for_each_cell_and_the_same_solutions() {
    let model = bincube("model --formulation big-m", TUTORIAL).exits(0).prints("891 variables, 1620 constraints");
    model.prints("r1c1_above_r1c2: v_r1_c1 - v_r1_c2 + 9 y_r1c1_r1c2 >= 1");
    for strategy in ["auto", "mip", "branch", "learn"] {
        let flags = format!("--formulation big-m --strategy {strategy}");
        bincube(&format!("solve fixtures/four.txt {flags}"), "").exits(0).prints("Both engines agree");
        bincube(&format!("solve 1.....2......... {flags}"), "").exits(1).prints("Both engines agree");
    }
    let rules = ["cage 3 r1c1 r1c2", "thermo r4c2 r4c3 r4c4"];
    assert_eq!(with_rules("count --engine both --formulation big-m", &rules, "1.....2.........").exits(0).out, "2\n");
    bincube("solve --formulation big-m --engine ilp --time-limit 0.05", ESCARGOT).exits(3);
    bincube("solve --formulation big-m", &"0 ".repeat(49 * 49)).exits(2).says("up to 36×36");
    let sides = &bincube("explain --formulation big-m --format json", TUTORIAL).exits(0).json()[0]["formulations"];
    // Counted with highspy, by maximising each variable in turn.
    assert_eq!([&sides[0]["digits_ruled_out"], &sides[1]["digits_ruled_out"]], [0, 440]);
}
