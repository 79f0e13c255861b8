//! Runs each starter program, and marks what it prints.

use std::process::Command;

use crate::run::*;

pub const FORMATS: [&str; 3] = ["pulp", "pyomo", "mathprog"];
/// Given an empty `PATH`, Pyomo would search the usual folders.
const NO_SOLVERS: &str = env!("CARGO_MANIFEST_DIR");

/// The rows that it prints.
pub fn printed_grid(format: &str, flags: &str) -> String {
    let scratch = Scratch::new();
    let program = scratch.file("starter", &bincube(&format!("model --format {format} {flags}"), "").exits(0).out);
    let run = match format {
        "mathprog" => Command::new("glpsol").args(["--math", &program, "--display", &scratch.path("grid")]).output(),
        _ => Command::new(root().join("target/course/bin/python")).arg(&program).current_dir(scratch.folder()).output(),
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

/// Runs a starter where only `package` is installed. It looks for cbc and glpsol in `path`.
fn alone(package: &str, flags: &str, path: &str) -> Run {
    let scratch = Scratch::new();
    let format = package.split('-').next().unwrap();
    let program = scratch.file("starter", &bincube(&format!("model --format {format} {flags}"), "").exits(0).out);
    let mut python = Command::new(root().join(format!("target/alone/{package}/bin/python")));
    python.current_dir(scratch.folder());
    Run::of(python.arg(program).env("PATH", path).output().expect("`make test` installs each package by itself"))
}

#[test]
fn old_and_new_pulp_print_the_grid_and_nothing_else() {
    let marked = format!("{} --rules fixtures/markings/kept.rules", ".".repeat(81));
    let path = std::env::var("PATH").unwrap();
    for (package, path) in [("pulp-2.7.0", NO_SOLVERS), ("pulp-3.3.2", NO_SOLVERS), ("pulp-4.0.0a12", &path)] {
        for flags in ["fixtures/killer.txt", &marked] {
            let run = alone(package, flags, path).exits(0);
            let solution = bincube(&format!("solve --format line {flags}"), "").out;
            assert_eq!(run.out.split_whitespace().collect::<String>(), solution.trim(), "{package} {flags}");
            assert_eq!(run.err, "");
        }
        alone(package, "11..............", path).exits(1).says("Status: Infeasible");
        assert_eq!(alone(package, "--handout fixtures/four.txt", path).exits(0).lines().len(), 4);
    }
}

#[test]
fn without_a_solver_a_starter_says_how_to_get_one() {
    for package in ["pulp-4.0.0a12", "pyomo-6.11.0"] {
        let run = alone(package, "fixtures/four.txt", NO_SOLVERS).exits(1);
        assert_eq!(run.out + &run.err, "No solver is installed. Run `pip install highspy`.\n");
    }
}

#[test]
fn a_grid_is_marked_amid_the_log_of_any_solver() {
    let scratch = Scratch::new();
    let starter = |format: &str| bincube(&format!("model --format {format}"), TUTORIAL).out;
    let talkative = scratch.file("talkative.py", &starter("pulp").replace("msg = False", "msg = True"));
    let mathprog = scratch.file("starter.mod", &starter("mathprog"));
    let python = |folder: &str| {
        Command::new(root().join(folder).join("bin/python")).arg(&talkative).current_dir(scratch.folder()).output()
    };
    let glpsol = Command::new("glpsol").args(["--math", &mathprog]).output();
    for (solver, output) in
        [("CBC", python("target/alone/pulp-3.3.2")), ("HiGHS", python("target/course")), ("GLPK", glpsol)]
    {
        let printed = Run::of(output.unwrap()).exits(0).prints(solver).out;
        let check = |text: &str| bincube(&format!("check {TUTORIAL} --solution {}", scratch.file("answer", text)), "");
        check(&printed).exits(0).prints("Correct");
        check(&printed.replace("9 2 5 6 3 1", "5 2 5 6 3 1")).exits(1).prints("6 violations");
        check(&printed.replace("9 2 5 6 3 1 8 4 7", "")).exits(2);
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
fn each_student_gets_a_starter_that_writes_her_lp_file() {
    let students = [("s01", "1.....2..3.....4"), ("Zoë O'Neil.2", "2.....1..3.....4")];
    let rows = students.map(|(id, puzzle)| format!("{id},{puzzle}\n")).concat();
    for format in FORMATS {
        for (flag, result) in [("", "right"), ("--handout", "wrong")] {
            let scratch = Scratch::new();
            let class = scratch.file("class.csv", &format!("id,puzzle\n{rows}s03,1234\n"));
            let arguments = format!("model {class} --format {format} {flag} -o {}/", scratch.path("labs"));
            let run = bincube(&arguments, "").exits(2).says("class.csv:4");
            assert_eq!(run.lines().len(), students.len());
            for ((id, puzzle), path) in students.into_iter().zip(run.lines()) {
                let starter = read(path);
                let mut command = match starter.lines().find_map(|line| line.strip_prefix("#     glpsol --math FILE")) {
                    Some(flags) => {
                        let mut shell = Command::new("sh");
                        shell.args(["-c", &format!("glpsol --math \"$0\" {flags}")]);
                        shell
                    }
                    None => Command::new(root().join("target/course/bin/python")),
                };
                Run::of(command.arg(path).current_dir(scratch.folder()).output().unwrap()).exits(0);
                let model = scratch.file("model", &read(scratch.path(&format!("{id}.lp"))));
                let check = bincube(&format!("check {puzzle} --model {model} --format json"), "").json().remove(0);
                assert_eq!(check["result"], result, "{format} {flag}: {check}");
                assert_eq!(check["clues"], serde_json::json!([]), "{format} {flag}: {check}");
            }
        }
    }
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

#[test]
fn a_program_has_the_formulation_and_the_sums_that_were_asked_for() {
    let scratch = Scratch::new();
    let puzzle = scratch.file("puzzle", "1...\n....\n.3..\n....\ncage 7 r1c3 r1c4\nmaximise r4c4\n");
    for format in FORMATS {
        let program = |flags: &str| bincube(&format!("model {puzzle} --format {format} {flags}"), "").exits(0).out;
        assert!(program("--sums sets").contains("cage1_set") && !program("--sums plain").contains("cage1_set"));
        assert!(program("--formulation big-m").contains("v_r4_c4") && !program("--sums plain").contains("v_r4_c4"));
        for flags in ["--sums plain", "--formulation reduced", "--formulation big-m"] {
            let printed = printed_grid(format, &format!("{puzzle} {flags}"));
            assert!(printed.lines().any(|line| line == "x_r4_c4_d4 = 1"), "{format} {flags}: {printed}");
        }
    }
    bincube(&format!("model {puzzle} --format pulp --handout --formulation reduced"), "")
        .exits(2)
        .says("textbook model");
}
