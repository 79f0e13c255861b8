//! Kakuro, nonograms and the other genres: reading, writing and checking.

use bincube::sudoku::{Puzzle, Variant};
use serde_json::{Value, json};

use crate::run::{Scratch, bincube, read};

const FIXTURES: [&str; 7] = ["kakuro", "queens", "star-battle", "binairo", "nonogram", "hitori", "slitherlink"];
const PICTURE: &str = "width 4\nheight 2\n\nrows\n1,2\n3\n\ncolumns\n1\n1\n2\n2\n";

fn record(arguments: &str, input: &str) -> Value {
    let mut record = bincube(&format!("convert --format json {arguments}"), input).exits(0).json().remove(0);
    record.as_object_mut().unwrap().remove("source");
    record
}

#[test]
fn each_genre_is_solved_and_reads_back_from_what_convert_writes() {
    for name in FIXTURES {
        let given = format!("fixtures/genres/{name}.txt --variant {name}");
        let solved = bincube(&format!("solve --format json {given}"), "").exits(0);
        let answer = &solved.json()[0];
        assert_eq!((&answer["variant"], &answer["cross_checked"]), (&json!(name), &json!(true)));
        assert_eq!(record("", &solved.out), record(&given, ""));

        let text = bincube(&format!("convert --format grid {given}"), "").exits(0).out;
        assert_eq!(bincube("solve --format json", &text).exits(0).json()[0]["solutions"], answer["solutions"]);

        let given = format!("{given} --rule r2c2>=r3c3");
        let table = bincube(&format!("convert --format csv {given}"), "").exits(0).out;
        assert_eq!(record("", &table), record(&given, ""));
        assert_eq!(record("", &table)["markings"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn every_form_of_a_puzzle_gives_the_same_clues() {
    let cases: [(&str, &str, &[&str]); 7] = [
        (
            "kakuro",
            "\\ 4\\ 21\\ \\/\\6 . . 3\\/\\12 . . ./\\ \\10 . .",
            &[
                "http://pzv.jp/p.html?kakuro_edit/3/3/l3-m-al4B6c",
                "# 4\\ 21\\ #\n\\6 . . 3\\\n\\12 . . .\n# \\10 . .\n",
            ],
        ),
        (
            "queens",
            "AABB/ACBB/CCDB/CDDD",
            &["https://puzz.link/p?starbattle/4/4/1/b70998", "4 4\n7 7 2 2\n7 3 2 2\n3 3 10 2\n3 10 10 10\n"],
        ),
        ("star-battle", "stars 1/AABB/ACBB/CCDB/CDDD", &["https://puzz.link/p?type=editor&starbattle/4/4/1/b70998"]),
        (
            "binairo",
            "..11../.0...0/...1../...0../..1..0/0.....",
            &["6x6u:CAddDfEcaf", "https://a.org/unruly.html#6x6u%3ACAddDfEcaf"],
        ),
        (
            "nonogram",
            "1 2/3//1/1/2/2",
            &["https://puzz.link/p?nonogram/4/2/1122213g", "4x2:1/1/2/2/1.2/3", PICTURE, "1 2\n3\n\n1\n1\n2\n2\n"],
        ),
        (
            "hitori",
            "1 1 1/1 2 3/2 3 1",
            &["https://puzz.link/p?hitori/3/3/111123231", "3x3:111123231", "111\n123\n231\n"],
        ),
        (
            "slitherlink",
            "212/1../2.2",
            &["https://puzz.link/p?slither/3/3/212b7c", "3x3t0:2121b2a2", "2,1,2\n1,,\n2,,2\n"],
        ),
    ];
    for (name, rows, forms) in cases {
        for form in forms.iter().chain([&rows]) {
            let puzzle = Puzzle::parse(form, &Variant::named(name).unwrap()).unwrap();
            assert_eq!(json!(puzzle), json!({"variant": name, "puzzle": rows}), "{form}");
        }
    }
    assert_eq!(record("", "https://puzz.link/p?sudoku/4/4/1k2h3k4"), record("", "1.....2..3.....4"));
}

#[test]
fn a_pack_holds_several_nonograms_and_a_blank_line_may_be_a_clue() {
    let pack = format!("{PICTURE}====\nwidth 1\nheight 2\nrows\n\n1\ncolumns\n1\nr2c1 = 1\n");
    let records = bincube("solve --format json", &pack).exits(0).json();
    assert_eq!([&records[0]["solutions"], &records[1]["solutions"]], [&json!(["10110111"]), &json!(["01"])]);
    assert_eq!(records[1]["markings"], json!(["r2c1 = 1"]));
}

#[test]
fn a_records_fields_say_what_its_rows_leave_out() {
    let rows = r#"{"puzzle": "..\n..", "distinct_lines": false}"#;
    assert_eq!(record("--variant binairo", rows)["variant"], "unruly");
    assert_eq!(record("--variant unruly", &rows.replace("false", "true"))["variant"], "binairo");
    assert_eq!(record("--variant star-battle", r#"{"puzzle": "AB\nAB", "stars": 2}"#)["puzzle"], "stars 2/AB/AB");
}

#[test]
fn what_cant_be_obeyed_is_refused_by_name() {
    for (flags, input, cause) in [
        ("", "https://puzz.link/p?mashu/3/3/l02", "\"mashu\""),
        ("", "https://puzz.link/p?slither/v:/3/3/212b7c", "changes the rules"),
        ("", "https://puzz.link/p?slither/f/3/3/212b7c", "changes the rules"),
        ("", "https://puzz.link/p?slither/3/3/212b7c33", "damaged"),
        ("", "https://puzz.link/p?starbattle/4/4/1/b70", "damaged"),
        ("", "https://puzz.link/p?hitori/9999999/9999999/", "limit"),
        ("", "https://a.org/puzzles/js/pearl.html#5x5:BWvB", "\"pearl\""),
        ("", "3x3t0:2121b2a2", "--variant"),
        ("", &read("fixtures/genres/queens.txt"), "--variant, such as queens"),
        ("", &PICTURE.replace("1,2", "1a,2b"), "coloured"),
        ("", &PICTURE.replace("1,2\n3\n\n", "3\n"), "has 1 clues"),
        ("", r#"{"puzzle": "https://puzz.link/p?starbattle/4/4/1/b70998", "stars": 2}"#, "`stars`"),
        ("--variant hitori", "https://puzz.link/p?slither/3/3/212b7c", "--variant contradicts"),
        ("--variant slitherlink", "3x3t1:2121b2a2", "tiling"),
        ("--variant slitherlink", "3x3t0#12345", "random seed"),
        ("--variant slitherlink", "212\n1.\n2.2\n", "row 2 has 2 cells"),
        ("--variant star-battle", "AB\nAB\n", "stars 2"),
        ("--variant binairo", "1..\n...\n", "even"),
    ] {
        bincube(&format!("solve {flags}"), input).exits(2).says(cause);
    }
    bincube("solve", "1..0\n....\n.0..\n...1\n").says("--variant, such as binairo");
}

#[test]
fn a_wrong_answer_is_told_in_the_genres_words() {
    let scratch = Scratch::new();
    let check = |name: &str, puzzle: &str, answer: &str| {
        bincube(&format!("check --variant {name} --solution {}", scratch.file("answer.txt", answer)), puzzle)
    };
    check("nonogram", PICTURE, "#.##\n.###\n").exits(0);
    check("nonogram", PICTURE, "10110111\n").exits(0);
    check("kakuro", "# 4\\ 3\\/\\3 . ./\\4 . .", "###\n#12\n#31\n").exits(0);
    for (name, puzzle, answer, fault) in [
        ("nonogram", PICTURE, "##.#\n.###\n", "row 1 has blocks 2 1, not 1 2"),
        ("kakuro", "# 4\\ 3\\/\\3 . ./\\4 . .", "###\n#12\n#32\n", "the run across from r3c2 adds up to 5, not 4"),
        ("queens", "AABB/ACBB/CCDB/CDDD", "*...\n.*..\n...*\n..*.\n", "the queens in r1c1 and r2c2 touch"),
        ("binairo", "..../..../..../....", "0101\n1010\n0101\n1010\n", "row 1 and row 3 are equal"),
        ("hitori", "12/21", "#.\n.#\n", "the shaded cells cut r2c1 off from r1c2"),
        ("slitherlink", ".../...", "#.#\n#.#\n", "there are 2 loops, not one"),
        ("slitherlink", "../..", "#.\n.#\n", "touches itself at the top left corner of r2c2"),
    ] {
        check(name, puzzle, answer).exits(1).prints(fault);
    }
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn published_puzzles_have_their_listed_clues_and_solutions() {
    let scratch = Scratch::new();
    for name in FIXTURES {
        let path = crate::corpora::corpus(&format!("grids/{}.jsonl", name.replace('-', "")));
        let variant = Variant::named(name).unwrap();
        let text = read(&path);
        for line in text.lines() {
            let listed: Value = serde_json::from_str(line).unwrap();
            let read_from = |key: &str| {
                let mut record = listed.clone();
                record["puzzle"] = listed.get(key)?.clone();
                Some(Puzzle::parse(&record.to_string(), &variant).unwrap_or_else(|error| panic!("{line}: {error}")))
            };
            let plain = read_from("grid").unwrap();
            assert!(["puzzle", "url"].into_iter().filter_map(read_from).all(|puzzle| puzzle == plain), "{line}");
            let answer = scratch.file("answer.txt", listed["solution"].as_str().unwrap());
            bincube(&format!("check --variant {name} --solution {answer}"), line).exits(0);
        }
    }
}

#[test]
fn a_link_that_ends_early_gets_a_note() {
    for link in ["hitori/3/3/111123", "kakuro/3/3/l3-m-al4B"] {
        bincube("convert --format json", &format!("https://puzz.link/p?{link}")).exits(0).says("was it cut short?");
    }
    assert_eq!(bincube("convert --format json", "https://puzz.link/p?hitori/3/3/111123231").err, "");
}

#[test]
fn queens_in_lower_case_may_be_an_argument() {
    assert_eq!(bincube("count --variant queens aabb/acbb/ccdb/cddd", "").exits(0).lines(), ["1"]);
}
