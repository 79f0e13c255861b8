use serde_json::{Value, json};

use crate::corpora::corpus;
use crate::run::*;

fn rating(flags: &str, puzzle: &str) -> Value {
    bincube(&format!("rate --format json {flags}"), puzzle).exits(0).json().remove(0)
}

#[test]
fn calls_have_their_pinned_values() {
    let cases = tsv(&read("fixtures/cases.tsv"));
    assert_eq!([&cases[2], &cases[3]].map(|case| rating("", &case[0])["calls"].clone()), [146, 1472]);
    assert_eq!(rating("", &cases[19][0])["calls"], 8342);
    assert_eq!(rating("--item-order cell,row,col,box", ESCARGOT)["calls"], 146);
    assert_ne!(rating("--item-order row,col,box,cell", ESCARGOT)["calls"], 146);
    bincube("rate --item-order row,row", ESCARGOT).exits(2).says("repeated");
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn the_hardest_of_the_classic_lists_takes_14993_calls() {
    assert_eq!(rating("", read(corpus("sudoku/forum_hardest_1106.txt")).lines().nth(255).unwrap())["calls"], 14_993);
}

#[test]
fn the_often_quoted_puzzle_is_told_for_what_it_is() {
    let quoted = "100007090030020008009600500005300900000080000000000040300000001040000007007000300";
    bincube("rate", quoted).exits(0).prints("3,881 solutions");
    let rating = rating("", quoted);
    assert_eq!(
        (&rating["clues"], &rating["solution_count"], &rating["difficulty"]),
        (&json!(20), &json!(3881), &Value::Null)
    );
    assert!(rating["calls"].is_u64());
    bincube("hardest --seed 1", quoted).exits(2).says("has 3,881");
}

#[test]
fn ambiguity_and_redundant_clues_follow_their_definitions() {
    assert_eq!(rating("", "................")["ambiguity"], 4.0);
    // Twelve empty cells have twenty candidates between them.
    assert_eq!(rating("", "1.....2..3.....4")["ambiguity"], 1.6667);
    assert_eq!(rating("", "1.....2..3.....4")["redundant"], json!([]));
    let padded = format!("925{}", &TUTORIAL[3..]);
    let is_spare = |&at: &usize| {
        padded.as_bytes()[at] != b'.'
            && bincube("solve --engine dlx", &format!("{}.{}", &padded[..at], &padded[at + 1..])).code == 0
    };
    let spare: Vec<_> = (0..81).filter(is_spare).map(|at| format!("r{}c{}", at / 9 + 1, at % 9 + 1)).collect();
    assert!(spare.len() >= 2 && rating("", &padded)["redundant"] == json!(spare));
}

#[test]
fn the_path_fills_the_grid_and_the_hint_is_its_first_step() {
    let rating = rating("--path", TUTORIAL);
    let path: Vec<&str> = rating["path"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect();
    let is_single = |step: &&str| step.contains("single (") || step.starts_with("singles (");
    assert_eq!(path.iter().copied().filter(is_single).map(|step| step.matches(" = ").count()).sum::<usize>(), 81 - 21);
    assert!(path.windows(2).all(|pair| !pair.iter().all(is_single)), "{path:?}");
    let hint = bincube("rate --hint", TUTORIAL).exits(0).out;
    let conclusion = hint.trim_end().trim_end_matches('.').split_once(", so ").unwrap().1;
    assert!(path[0].contains(&format!(", so {conclusion}")), "{hint} {path:?}");
    assert_eq!((&rating["difficulty"], &rating["lp_unique"]), (&json!("expert"), &json!(false)));
}

#[test]
fn every_order_and_variant_is_rated_the_same_twice() {
    for input in [
        "fixtures/four.txt",
        "fixtures/six.txt --variant six",
        "fixtures/jigsaw.tsv",
        "fixtures/sixteen.txt",
        "fixtures/twentyfive.txt",
    ] {
        let [first, second] = [1, 2]
            .map(|threads| bincube(&format!("rate {input} --path --format csv --threads {threads}"), "").exits(0).out);
        assert!(first == second && first.contains("single"), "{input}");
    }
    assert_eq!(bincube("rate --format json --time-limit 0", ESCARGOT).exits(3).json()[0]["score"], Value::Null);
}

fn hint(rules: &[&str]) -> String {
    with_rules("rate --hint", rules, &".".repeat(81)).exits(0).out
}

#[test]
fn a_step_takes_a_whole_marking_and_calls_it_what_it_is() {
    assert_eq!(
        hint(&["thermo r1c1..r1c8"]).trim_end(),
        "one rule (1.7): only some digits fit thermo1 at r1c1, so r1c1 ≠ 3/4/5/6/7/8/9, r1c2 ≠ 1/4/5/6/7/8/9, \
         r1c3 ≠ 1/2/5/6/7/8/9, r1c4 ≠ 1/2/3/6/7/8/9, r1c5 ≠ 1/2/3/4/7/8/9, r1c6 ≠ 1/2/3/4/5/8/9, \
         r1c7 ≠ 1/2/3/4/5/6/9, r1c8 ≠ 1/2/3/4/5/6/7."
    );
    let arrow = hint(&["arrow r1c1 r1c2 r1c3 r1c4"]);
    assert!(arrow.contains("arrow1 at r1c1, so r1c1 ≠ 1/2/3/4/5,") && !arrow.contains("cage"), "{arrow}");
    assert!(hint(&["sandwich 35 r1c1..r1c9"]).contains("sandwich1 at r1c1, so r1c1 ≠ 2/3/4/5/6/7/8, r1c2 ≠ 1/9,"));
    // Six different digits in a run always have a 4, a 5 and a 6.
    let renban = hint(&["renban r1c1..r1c6"]);
    assert!(renban.starts_with("rule and region (3.9)") && renban.contains("r1c9 ≠ 4/5/6"), "{renban}");
    let single = with_rules("rate --hint", &["v r1c1 r1c2"], &format!("1{}", ".".repeat(80))).exits(0);
    single.prints("r1c2 has one candidate left, given v1, so r1c2 = 4.");
}

#[test]
fn any_board_is_graded() {
    for genre in ["kakuro", "star-battle", "binairo", "nonogram", "hitori", "slitherlink"] {
        assert!(rating(&format!("fixtures/genres/{genre}.txt"), "")["difficulty"].is_string(), "{genre}");
    }
    let extra = with_rules("rate --path", &["cell y in 0..3", "y = r1c1 - 1"], "1.....2..3.....4").exits(0);
    extra.prints("easy").prints("y = 0");
    let short = "board 1x3 digits 1..4\ndistinct r1c1..r1c3\nr1c1 * r1c2 = 12\nr1c1 > r1c2\nr1c3 > 1\n";
    assert_eq!(rating("", short)["difficulty"], "medium");
}

/// The program of release ea84f66 graded these.
#[test]
fn released_grades_stay() {
    let graded = read("fixtures/released/ea84f66/grades.jsonl");
    let ratings = bincube("rate --format json", &graded).exits(0).json();
    assert_eq!(ratings.len(), graded.lines().count());
    for (line, rating) in graded.lines().zip(ratings) {
        assert_eq!(rating["difficulty"], serde_json::from_str::<Value>(line).unwrap()["difficulty"], "{line}");
    }
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn the_puzzles_of_setters_get_a_grade() {
    for line in read(corpus("variants/setters.jsonl")).lines().step_by(10) {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        assert!(rating("", puzzle["puzzle"].as_str().unwrap())["difficulty"].is_string(), "{}", puzzle["name"]);
    }
}
