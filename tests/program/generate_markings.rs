//! Puzzles that get markings of their own.

use std::collections::HashSet;

use serde_json::Value;

use crate::run::*;

const KINDS: [&str; 13] = [
    "thermo",
    "arrow",
    "white-dot",
    "black-dot",
    "x",
    "v",
    "whispers",
    "renban",
    "palindrome",
    "quadruple",
    "sandwich",
    "little-killer",
    "cage",
];

/// Both engines find each unique, and `rate` gives it the grade that it came with.
fn made_with(flags: &str, rules: &[&str]) -> Vec<Value> {
    let command = format!("generate --seed 1 --count 2 --verify --time-limit 300 --format json {flags}");
    let run = with_rules(&command, rules, "").exits(0);
    for (puzzle, rating) in run.json().iter().zip(bincube("rate --format json", &run.out).exits(0).json()) {
        assert_eq!(puzzle["difficulty"], rating["difficulty"], "{flags}: {puzzle}");
    }
    run.json()
}

fn made(flags: &str) -> Vec<Value> {
    made_with(flags, &[])
}

fn markings(puzzle: &Value) -> Vec<&str> {
    puzzle["markings"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect()
}

fn kinds(puzzle: &Value) -> HashSet<&str> {
    markings(puzzle).into_iter().map(|line| line.split(' ').next().unwrap()).collect()
}

fn cells(line: &str) -> Vec<[i32; 2]> {
    let cell = |word: &str| {
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        Some([row.parse().ok()?, column.parse().ok()?])
    };
    line.split(' ').filter_map(cell).collect()
}

fn clues(puzzle: &Value) -> Vec<bool> {
    puzzle["puzzle"].as_str().unwrap().chars().map(|cell| cell != '.').collect()
}

/// With any one line deleted, it has several solutions.
fn assert_none_is_needless(puzzle: &Value) {
    let lines = markings(puzzle);
    let without = |gone: &&str| {
        let mut fewer = puzzle.clone();
        fewer["markings"] = lines.iter().copied().filter(|line| line != gone).collect();
        fewer.as_object_mut().unwrap().remove("solution");
        format!("{fewer}\n")
    };
    let drafts: String = lines.iter().filter(|line| !line.starts_with("define")).map(without).collect();
    let verdicts = bincube("solve --engine dlx --format verdict", &drafts);
    assert_eq!(verdicts.lines(), vec!["multiple"; drafts.lines().count()], "{puzzle}");
}

#[test]
fn each_kind_makes_puzzles_in_which_no_marking_is_needless() {
    for kind in KINDS {
        for puzzle in made(&format!("--markings {kind} --size 6")) {
            assert_eq!(kinds(&puzzle), [kind].into());
            assert_none_is_needless(&puzzle);
        }
    }
}

#[test]
fn each_kind_of_a_mix_appears_and_no_lines_meet() {
    for puzzle in made(&format!("--markings {}", KINDS.join(","))) {
        assert_eq!(kinds(&puzzle), KINDS.into());
        let is_line = |line: &&str| {
            ["thermo", "arrow", "whispers", "renban", "palindrome"].iter().any(|kind| line.starts_with(kind))
        };
        let mut points = HashSet::new();
        for line in markings(&puzzle).into_iter().filter(is_line).map(cells) {
            assert!((3..=7).contains(&line.len()), "{puzzle}");
            assert!(line.iter().all(|[row, column]| points.insert([2 * row, 2 * column])), "{puzzle}");
            for pair in line.windows(2) {
                assert!([0, 1].iter().all(|&axis| pair[0][axis].abs_diff(pair[1][axis]) <= 1), "{puzzle}");
                assert!(points.insert([0, 1].map(|axis| pair[0][axis] + pair[1][axis])), "{puzzle}");
            }
        }
    }
}

#[test]
fn the_difficulty_the_symmetry_and_the_clues_apply() {
    for difficulty in ["easy", "medium", "hard", "expert", "extreme"] {
        for puzzle in made(&format!("--markings thermo,renban --difficulty {difficulty} --symmetry rotational")) {
            assert_eq!(puzzle["difficulty"], difficulty);
            assert!(clues(&puzzle).into_iter().rev().eq(clues(&puzzle)), "{puzzle}");
            assert_none_is_needless(&puzzle);
        }
    }
    for count in [0, 3, 14] {
        for puzzle in made(&format!("--markings thermo,arrow --size 6 --clues {count}")) {
            assert_eq!(clues(&puzzle).into_iter().filter(|&is_clue| is_clue).count(), count);
            assert_none_is_needless(&puzzle);
        }
    }
}

#[test]
fn a_line_that_the_user_defines_is_a_kind() {
    let definition = "define parity-line(a, b) \"Odd and even digits alternate.\": (a + b) mod 2 = 1";
    for puzzle in made_with("--markings parity-line,v --size 6", &[definition]) {
        assert_eq!(kinds(&puzzle), ["define", "parity-line", "v"].into());
        assert_none_is_needless(&puzzle);
    }
}

#[test]
fn a_negative_rule_gives_all_its_dots() {
    for puzzle in made_with("--markings white-dot,thermo --size 6", &["all-white-dots"]) {
        let solution = puzzle["solution"].as_str().unwrap().as_bytes();
        let pairs = (0..36).flat_map(|at| [(at % 6 < 5).then_some([at, at + 1]), (at < 30).then_some([at, at + 6])]);
        let consecutive = pairs.flatten().filter(|&[a, b]| solution[a].abs_diff(solution[b]) == 1).count();
        assert_eq!(markings(&puzzle).iter().filter(|line| line.starts_with("white-dot")).count(), consecutive);
        assert_eq!(kinds(&puzzle), ["all-white-dots", "white-dot", "thermo"].into());
    }
}

#[test]
fn the_three_games_are_on_latin_squares() {
    for (size, difficulty) in [(4, "any"), (5, "easy"), (6, "hard"), (7, "expert"), (9, "medium")] {
        let game = |name: &str| made(&format!("--variant {name} --size {size} --difficulty {difficulty}"));
        for kenken in game("kenken") {
            let caged: Vec<[i32; 2]> = markings(&kenken).into_iter().flat_map(cells).collect();
            assert_eq!([caged.len(), caged.iter().collect::<HashSet<_>>().len()], [size * size; 2], "{kenken}");
            assert!(kinds(&kenken).is_subset(&["sum", "product", "difference", "quotient"].into()), "{kenken}");
            assert!(kenken["variant"] == "latin" && !clues(&kenken).contains(&true), "{kenken}");
        }
        for (name, sign) in [("futoshiki", " > "), ("towers", "skyscraper")] {
            for puzzle in game(name) {
                assert!(puzzle["variant"] == "latin" && markings(&puzzle).iter().all(|line| line.contains(sign)));
                assert_none_is_needless(&puzzle);
            }
        }
    }
}

#[test]
fn a_game_reads_back_under_its_name_and_keeps_a_cage_of_the_users() {
    let towers = bincube("generate --variant towers --size 6 --seed 1", "").exits(0);
    bincube("solve --variant towers", &towers.out).exits(0);
    for kenken in made_with("--variant kenken --size 5", &["sum 3 r1c1 r1c2"]) {
        assert_eq!(markings(&kenken).into_iter().flat_map(cells).count(), 25, "{kenken}");
    }
}

#[test]
fn a_dot_and_a_letter_on_one_edge_are_both_seen() {
    let centre = |rules: &[&str]| {
        let picture = with_rules("convert --format svg", rules, &".".repeat(16)).exits(0).out;
        let circles = picture.lines().filter(|line| line.starts_with("<circle"));
        circles.map(|line| line.split(" r=").next().unwrap().to_owned()).collect::<HashSet<_>>()
    };
    assert_eq!(centre(&["v r1c1 r1c2"]), centre(&["white-dot r1c1 r1c2"]));
    assert_eq!(centre(&["v r1c1 r1c2", "white-dot r1c2 r1c1"]).len(), 2);
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads() {
    let [one, two] = [1, 2].map(|threads| {
        bincube(
            &format!("generate --markings arrow,x --size 6 --seed 5 --count 6 --format json --threads {threads}"),
            "",
        )
    });
    assert_eq!(one.exits(0).out, two.out);
}

#[test]
fn a_request_that_cannot_be_met_says_what_to_relax() {
    // Each such grid has a twin, with 7 − d in the place of d.
    let unmet = bincube("generate --markings renban --size 6 --clues 0 --time-limit 1", "").exits(3);
    unmet.says("another kind of marking").says("any number of clues");
    for (flags, cause) in [
        ("--markings termo", "the nearest spelling is thermo"),
        ("--markings zipper", "any line that you define"),
        ("--markings all-xv", "give it among the rules"),
        ("--markings x --size 4", "take a larger grid"),
        ("--markings sandwich --variant samurai", "needs a square grid"),
        ("--markings sandwich --size 25", "up to 12 rows"),
        ("--markings thermo --variant killer", "no room"),
        ("--markings thermo --variant kenken", "no room"),
        ("--markings thermo --solved", "needs no markings"),
        ("--variant towers --size 10", "from 4×4 to 9×9"),
    ] {
        bincube(&format!("generate {flags}"), "").exits(2).says(cause);
    }
}

#[test]
fn a_plan_takes_markings_and_a_size() {
    let scratch = Scratch::new();
    let plan = "seed = 1\n[[sections]]\ncount = 1\nsize = 6\nmarkings = ['thermo', 'v']\n\
                [[sections]]\ncount = 1\nsize = 5\nvariant = 'towers'\ndifficulty = 'medium'";
    let path = scratch.path("book.pdf");
    bincube(&format!("book {} -o {path}", scratch.file("plan.toml", plan)), "").exits(0);
    let text = Run::of(std::process::Command::new("pdftotext").args([&path, "-"]).output().unwrap());
    text.prints("hermo").prints("1 to 6").prints("1 to 5").prints("medium");
}
