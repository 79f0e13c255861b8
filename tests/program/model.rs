use std::process::Command;

use crate::run::*;

/// Runs glpsol or cbc on a model file, and returns its report.
pub fn external_report(solver: &str, model: &str) -> String {
    let report = format!("{model}.out");
    let arguments = match solver {
        "glpsol" => vec![if model.ends_with(".lp") { "--lp" } else { "--freemps" }, model, "-o", &report],
        _ => vec![model, "solve", "solution", &report],
    };
    let output = Command::new(solver)
        .args(arguments)
        .output()
        .unwrap_or_else(|error| panic!("{solver}: {error}; `make test` installs it"));
    std::fs::read_to_string(&report).unwrap_or_else(|_| panic!("{solver}: {}", String::from_utf8_lossy(&output.stdout)))
}

/// Writes the variables that the report sets to 1 into the clues.
fn grid_from(report: &str, clues: &str) -> String {
    let mut grid = clues.as_bytes().to_vec();
    let words: Vec<&str> = report.split_whitespace().filter(|word| *word != "*").collect();
    for pair in words.windows(2).filter(|pair| pair[0].starts_with("x_r") && pair[1] == "1") {
        let name = pair[0].as_bytes();
        grid[usize::from(name[3] - b'1') * 9 + usize::from(name[6] - b'1')] = name[9];
    }
    String::from_utf8(grid).unwrap()
}

fn exported(scratch: &Scratch, flags: &str, format: &str, puzzle: &str) -> String {
    scratch.file(&format!("model.{format}"), &bincube(&format!("model --format {format} {flags}"), puzzle).exits(0).out)
}

#[test]
fn glpsol_and_cbc_solve_the_exports_to_the_same_grid() {
    let hyper = bincube("convert fixtures/hyper.txt --format line", "").out;
    for (clues, variant) in [(TUTORIAL, "classic"), (hyper.trim(), "hyper"), (TUTORIAL_SOLVED, "classic")] {
        let expected = bincube(&format!("solve --format line --variant {variant}"), clues).out;
        for flags in ["--formulation textbook", "--formulation reduced", "--objective index"] {
            for (format, solver) in [("lp", "glpsol"), ("mps", "glpsol"), ("lp", "cbc"), ("mps", "cbc")] {
                let scratch = Scratch::new();
                let report = external_report(
                    solver,
                    &exported(&scratch, &format!("{flags} --variant {variant}"), format, clues),
                );
                assert_eq!(grid_from(&report, clues), expected.trim(), "{variant} {flags} {format} {solver}");
                assert!(!flags.contains("index") || report.contains("29565"));
            }
        }
    }
}

#[test]
fn an_empty_row_exports_as_an_infeasible_model() {
    for format in ["lp", "mps"] {
        let scratch = Scratch::new();
        let model =
            exported(&scratch, "--formulation reduced", format, &format!("12345678.........9{}", ".".repeat(63)));
        assert!(external_report("glpsol", &model).contains("INTEGER EMPTY"));
    }
}

#[test]
fn the_relaxation_has_no_integer_variables() {
    for format in ["lp", "mps"] {
        let scratch = Scratch::new();
        let report = external_report("glpsol", &exported(&scratch, "--relax", format, TUTORIAL));
        assert!(report.contains("Columns:    729\n") && report.contains("OPTIMAL"), "{report}");
    }
}

#[test]
fn the_exported_examples_are_current() {
    let makefile = read("Makefile");
    let commands: Vec<_> = makefile
        .lines()
        .filter_map(|line| line.strip_prefix("\ttarget/release/bincube ")?.split_once(" -o "))
        .collect();
    assert_eq!(commands.len(), 12);
    for (arguments, file) in commands {
        assert!(bincube(arguments, "").out == read(file), "{file} is out of date: run `make examples`");
    }
}

#[test]
fn npy_is_the_solutions_cube() {
    let scratch = Scratch::new();
    let path = scratch.path("cube.npy");
    bincube(&format!("model --format npy -o {path}"), AMBIGUOUS).exits(1).says("multiple");
    assert!(!std::path::Path::new(&path).exists());
    bincube(&format!("model --format npy -o {path}"), TUTORIAL).exits(0);
    let cube: ndarray::Array3<u8> = ndarray_npy::read_npy(path).unwrap();
    let ones = cube.indexed_iter().filter(|(_, value)| **value == 1).map(|((_, _, level), _)| (level + 1).to_string());
    assert_eq!((cube.shape(), &*ones.collect::<String>()), (&[9, 9, 9][..], TUTORIAL_SOLVED));
}

#[test]
fn a_second_puzzle_is_refused_and_not_dropped() {
    bincube("model", &format!("{TUTORIAL}\n{ESCARGOT}")).exits(2).says("stdin:2: here is a second puzzle");
}
