//! From a draft to a book.

use std::process::Command;

use serde_json::Value;

use crate::run::*;

/// Both engines find each unique, and `rate` gives it the grade that it came with.
fn made(flags: &str) -> Vec<Value> {
    let run =
        bincube(&format!("generate --seed 1 --count 3 --verify --time-limit 300 --format json {flags}"), "").exits(0);
    for (puzzle, rating) in run.json().iter().zip(bincube("rate --format json", &run.out).exits(0).json()) {
        assert_eq!(puzzle["difficulty"], rating["difficulty"], "{flags}: {puzzle}");
    }
    run.json()
}

fn clues(puzzle: &Value) -> usize {
    puzzle["puzzle"].as_str().unwrap().matches(|cell| cell != '.').count()
}

#[test]
fn clues_come_in_the_number_or_the_shape_asked_for() {
    for (flags, count) in [
        ("--order 2", 10),
        ("", 50),
        ("--difficulty hard --symmetry rotational", 27),
        ("--difficulty any", 22),
        ("--rule anti-king", 24),
    ] {
        assert!(made(&format!("{flags} --clues {count}")).iter().all(|puzzle| clues(puzzle) == count), "{flags}");
    }
    let heart: String = read(root().join("fixtures/heart.txt")).split_whitespace().collect();
    for puzzle in made("--pattern fixtures/heart.txt --difficulty medium") {
        assert_eq!(puzzle["puzzle"].as_str().unwrap().replace(|cell| cell != '.', "x"), heart);
    }
    bincube("generate --clues 16", "").exits(2).says("from 17 to 81");
    bincube("generate --order 2 --clues 7 --symmetry rotational", "").exits(2).says("must be even");
    bincube("generate --pattern fixtures/mixed.txt", "").exits(2).says("row 1 of the pattern");
}

#[test]
fn killers_jigsaws_and_whole_grid_rules_are_generated() {
    for difficulty in ["easy", "medium", "hard", "extreme"] {
        for puzzle in made(&format!("--variant killer --difficulty {difficulty}")) {
            assert!(clues(&puzzle) <= 6 && puzzle["markings"].to_string().matches(" r").count() == 81, "{puzzle}");
        }
    }
    let jigsaws = made("--random-regions --difficulty medium");
    assert!(jigsaws[0]["regions"].is_string() && jigsaws[0]["regions"] != jigsaws[1]["regions"]);
    assert_eq!(made("--rule anti-knight --difficulty medium")[0]["markings"][0], "anti-knight");
    let lines = bincube("generate --seed 1 --rule non-consecutive --format line", "").exits(0).says("give them again");
    bincube("solve --rule non-consecutive", &lines.out).exits(0);
    bincube("generate --order 2 --rule anti-king", "").exits(1).says("no grid");
}

#[test]
fn a_killer_is_graded_and_a_draft_gets_a_hint() {
    bincube("rate --path fixtures/killer.txt", "").exits(0).prints("cage combinations").prints("rule of 45");
    bincube("rate --hint 123.............", "").exits(0).prints("r1c4 = 4");
}

#[test]
fn the_canonical_form_sees_through_a_disguise() {
    let transposed: String = (0..81).map(|at| &TUTORIAL[at % 9 * 9 + at / 9..][..1]).collect();
    let run = bincube("convert --format canonical", &format!("{TUTORIAL}\n{transposed}\n{ESCARGOT}")).exits(0);
    assert!(run.lines()[0] == run.lines()[1] && run.lines()[0] != run.lines()[2]);
    bincube("convert --format canonical --variant hyper", TUTORIAL).exits(2).says("only classic");
    let scratch = Scratch::new();
    bincube(
        &format!("convert --format pdf -o {}", scratch.path("book.pdf")),
        &format!("{TUTORIAL}\n{transposed}\n{TUTORIAL_SOLVED}"),
    )
    .says("No. 1 and No. 2 are the same puzzle in disguise")
    .says("No. 1 and No. 3 have the same solution");
}

#[test]
fn a_plan_becomes_a_book_with_its_fonts_inside() {
    let scratch = Scratch::new();
    let path = scratch.path("book.pdf");
    let run = bincube(&format!("book fixtures/book.toml --time-limit 300 -o {path}"), "").exits(0);
    assert_eq!(run.err, "");
    let tool = |name: &str, more: &[&str]| Run::of(Command::new(name).arg(&path).args(more).output().unwrap());
    let text = tool("pdftotext", &["-"]).prints("Σουντόκου").prints("Судоку").prints("dashed cage").out;
    assert_eq!((text.matches("No. ").count(), text.matches("No. 60").count()), (120, 2));
    tool("pdfinfo", &[]).prints("432 x 648");
    assert_eq!(tool("pdffonts", &[]).out.matches("yes yes yes").count(), 2);

    for (plan, cause) in [
        ("version = 2\nfuture = 1", "version 2"),
        ("[[sections]]\ncount = 1\ndificulty = 'easy'", "plan.toml:3: unknown field `dificulty`"),
        ("[[sections]]\ncount = 1\n[[sections]]\nfile = 'nowhere.txt'", "section 2"),
        ("title = '数独'\n[[sections]]\ncount = 1", "can't set"),
    ] {
        bincube(&format!("book {} -o {path}", scratch.file("plan.toml", plan)), "").exits(2).says(cause);
    }
    tool("pdfinfo", &[]).prints("432 x 648");
}
