//! Marking: what students and their solvers really hand in, one at a time and as a class.

use std::process::Command;

use crate::model::external_report;
use crate::run::*;

fn mark(arguments: &str, answer: &str) -> Run {
    let scratch = Scratch::new();
    bincube(&format!("check {arguments} --solution {}", scratch.file("answer.txt", answer)), "")
}

/// A line for every variable of the tutorial's solution, from its row, column, digit and value.
fn listed(line: impl Fn([usize; 3], u8) -> String) -> String {
    let value = |at: usize| u8::from(usize::from(TUTORIAL_SOLVED.as_bytes()[at / 9] - b'1') == at % 9);
    (0..729).map(|at| line([at / 81 + 1, at / 9 % 9 + 1, at % 9 + 1], value(at)) + "\n").collect()
}

#[test]
fn the_homework_cases_are_right() {
    let files = std::fs::read_dir(root().join("fixtures/homework"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let answers: Vec<_> = files.filter(|name| name.contains('-')).collect();
    assert_eq!(answers.len(), 6);
    for name in answers {
        let puzzle = name.split('-').next().unwrap();
        bincube(&format!("check fixtures/homework/{puzzle}.txt --solution fixtures/homework/{name}"), "")
            .exits(0)
            .prints("Correct");
    }
}

#[test]
fn the_order_of_the_indices_is_found_from_the_clues() {
    let value_first = listed(|[r, c, d], value| format!("Choice_{d}_{r}_{c} = {value}.0"));
    mark(TUTORIAL, &value_first).exits(0).says("read as digit,row,column (all from 1)");
    mark(&format!("{TUTORIAL} --index-order row,column,digit"), &value_first).exits(1);
    mark(TUTORIAL, &value_first.replacen("= 1.0", "= 0.0", 1)).exits(1).prints("cell_r1_c1");
    mark(&".".repeat(81), &value_first).exits(0).says("--index-order settles it");
    for answer in [
        listed(|[r, c, d], value| format!("x_({r},_{c},_{d}) = {value}")),
        listed(|[r, c, d], value| format!("<gurobi.Var x[{},{},{}] (value {value}.0)>", r - 1, c - 1, d - 1)),
        listed(|[r, c, d], value| format!("cell[{c}][{}][{r}]: {value}", d - 1)),
        listed(|[r, c, d], value| format!("x[{r},{c},{d}].val = {value}")),
        format!("{{{}}}", listed(|[r, c, d], value| format!("({r}, {c}, {d}): {value}.0,"))),
        format!("name,value\n{}", listed(|[r, c, d], value| format!("\"x[{r},{c},{d}]\",{value}"))),
    ] {
        mark(TUTORIAL, &answer).exits(0).says("are read as");
    }
}

#[test]
fn what_solvers_print_is_understood() {
    let scratch = Scratch::new();
    let model = |name: &str, flags: &str| scratch.file(name, &bincube(&format!("model {flags}"), "").out);
    // On a 9×9 grid lp_solve may search for many minutes.
    let four = model("four.mps", "fixtures/four.txt --format mps");
    let with_duals =
        Command::new("lp_solve").args(["-fmps", &four, "-S4"]).output().expect("`make test` installs lp_solve");
    mark("fixtures/four.txt", &Run::of(with_duals).prints("Dual value").out).exits(0);
    let starter = model("starter.mod", &format!("{TUTORIAL} --format mathprog"));
    Command::new("glpsol")
        .args(["--math", &starter, "-o", &scratch.path("named"), "-w", &scratch.path("nameless")])
        .output()
        .unwrap();
    mark(TUTORIAL, &read(scratch.path("named"))).exits(0);
    mark(TUTORIAL, &read(scratch.path("nameless"))).exits(2).says("glpsol -o");
    for solver in ["glpsol", "cbc"] {
        let solved = model("solved.lp", &format!("{TUTORIAL_SOLVED} --formulation reduced"));
        mark(TUTORIAL_SOLVED, &external_report(solver, &solved)).exits(0);
        mark(TUTORIAL, &external_report(solver, &model("clash.lp", "11..............")))
            .exits(1)
            .prints("solver itself reported");
    }
}

#[test]
fn the_blank_puzzle_passes_only_without_complete() {
    mark(TUTORIAL, TUTORIAL).exits(0);
    mark(&format!("{TUTORIAL} --complete"), TUTORIAL).exits(1).prints("Incomplete");
}

#[test]
fn a_class_gets_its_pages_and_its_gradebook() {
    let scratch = Scratch::new();
    let rows: String =
        ["ada", "Ben.B", "=cy", "../dee", "eve", ""].iter().map(|id| format!("{id},{TUTORIAL}\n")).collect();
    let class = scratch.file("class.csv", &format!("id,puzzle\n{rows}fay,123456789123456789\n"));
    let pages =
        bincube(&format!("explain {class} --handout --html {}/", scratch.path("in")), "").exits(2).says("class.csv:8");
    let names: Vec<_> = pages.lines().iter().map(|path| path.strip_prefix(&scratch.path("in/")).unwrap()).collect();
    assert_eq!(names, ["ada.html", "Ben.B.html", "=cy.html", "_._dee.html", "eve.html", "6.html"]);

    let wrong = TUTORIAL_SOLVED.replacen('9', "5", 1);
    for (file, text) in [
        ("ADA.txt", TUTORIAL_SOLVED),
        ("ben.b.sol", &wrong),
        ("=cy", TUTORIAL),
        ("eve.pdf", "%PDF\0"),
        ("6.txt", TUTORIAL_SOLVED),
        ("zed.txt", ""),
    ] {
        scratch.file(&format!("in/{file}"), text);
    }
    let check =
        |flags: &str| bincube(&format!("check {class} --solutions {} {flags}", scratch.path("in")), "").exits(2);
    let book = check("--format json").says("zed.txt: no puzzle has this name").json();
    let results: Vec<_> = book.iter().map(|row| row["result"].as_str().unwrap()).collect();
    assert_eq!(results, ["right", "wrong", "incomplete", "missing", "unreadable", "right", "unreadable"]);
    check("--format csv")
        .prints("id,result,file,detail,note\n")
        .prints("6 violations: row1_digit5; ")
        .prints("\n'=cy,incomplete");
    check(&format!("-o {}", scratch.path("in/6.txt"))).says("both an input and the output");
    bincube(&format!("check - --solutions {}", scratch.path("in")), &format!("id,puzzle\n{rows}ADA,{TUTORIAL}"))
        .exits(2)
        .says("its own id");
}
