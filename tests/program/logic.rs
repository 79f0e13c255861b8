//! The rule language, wherever a user meets rules.

use bincube::sudoku::{Format, Puzzle};
use serde_json::{Value, json};

use crate::run::*;

const EMPTY: &str = "................";
const ROWS: &str = "1...\n....\n....\n....\n";
const PARITY: &str = "define parity-line(a, b) \"Odd – even, #1 <b>&% cells // grid.\": (a + b) mod 2 = 1";
const USE: &str = "parity-line r1c1 r1c2 r2c2";
const LINES: [&str; 11] = [
    PARITY,
    "define both(a, b, c): parity-line a b and b < c",
    "define corners(): r1c1 != r4c4",
    USE,
    "both r3c1 r3c2 r3c3",
    "corners",
    "if r1c1 in 1,2 then r4c4 > 1",
    "2 = r2c1 or 3 = r2c1",
    "table r1c1 r1c2 | 1,2 1,4 2,4",
    "regex 1...|[^1].*4 r1c1..r1c4",
    "automaton r4c1..r4c2 | start 0 | accept 0 | 0 on 1,2,3,4 to 0",
];

fn markings(arguments: &str, input: &str) -> Value {
    let records = bincube(&format!("convert --format json {arguments}"), input).exits(0).json();
    assert_eq!(records.len(), 1, "{input}");
    records[0]["markings"].clone()
}

#[test]
fn every_way_in_reads_the_language() {
    let text = LINES.join("\n");
    let scratch = Scratch::new();
    let variant = scratch.file("own.toml", &format!("version = 2\nname = 'own'\nrules = {}\n", json!(LINES)));
    let rules = scratch.file("rules.txt", &text);
    for (arguments, input) in [
        (String::new(), format!("{ROWS}{text}\n")),
        (String::new(), format!("{ROWS}\nRules:\n{text}\n").replace('\n', "\r\n")),
        (String::new(), format!("{EMPTY}\n{text}\n")),
        (String::new(), format!("board 4x4\n{text}\n")),
        (String::new(), json!({"puzzle": EMPTY, "markings": LINES}).to_string()),
        (String::new(), json!({"puzzle": EMPTY, "rules": LINES}).to_string()),
        (format!("--variant {variant}"), ROWS.into()),
        (format!("--rules {rules}"), ROWS.into()),
    ] {
        assert_eq!(markings(&arguments, &input), json!(LINES), "{input}");
    }
    assert_eq!(with_rules("convert --format json", &LINES, ROWS).exits(0).json()[0]["markings"], json!(LINES));
}

#[test]
fn a_definition_may_come_from_elsewhere() {
    let scratch = Scratch::new();
    let variant = scratch.file("own.toml", &format!("version = 2\nname = 'own'\nrules = {}\n", json!([PARITY])));
    for source in [format!("--variant {variant}"), format!("--rules {}", scratch.file("rules.txt", PARITY))] {
        for input in [format!("{ROWS}{USE}\n"), json!({"puzzle": EMPTY, "markings": [USE]}).to_string()] {
            assert_eq!(markings(&source, &input), json!([PARITY, USE]));
        }
        with_rules(&format!("convert --format grid {source}"), &[USE], ROWS).exits(0).prints(USE);
        with_rules(&format!("generate --order 2 --seed 1 --format json {source}"), &[USE], "").exits(0).prints(USE);
    }
    let puzzle = EMPTY.parse::<Puzzle>().unwrap().with_rules(PARITY).unwrap().with_rule(USE).unwrap();
    let detail = &puzzle.rules_in_detail()[0];
    assert_eq!((&*detail.name, &detail.cells[..]), ("parity_line1", &[0, 1, 5][..]));
    assert!(detail.meaning.starts_with("Odd – even, #1"));
}

#[test]
fn what_is_written_reads_back() {
    for lines in [&LINES[..], &[PARITY]] {
        for start in [ROWS, "board 4x4\n"] {
            let input = format!("{start}{}\n", lines.join("\n"));
            let formats = ["grid", "json", "csv", "fpuzzles", "link"];
            for format in &formats[..if start == ROWS { 5 } else { 3 }] {
                let written = bincube(&format!("convert --format {format}"), &input).exits(0).out;
                let again = bincube("convert --format json", &written).exits(0);
                assert_eq!((&again.json()[0]["markings"], &*again.err), (&json!(lines), ""), "{written}");
            }
        }
    }
}

#[test]
fn a_mistake_gets_its_line_and_its_column() {
    for start in [ROWS, "board 4x4\n\n\n\n"] {
        for (line, cause) in [
            ("   if r1c1 = 1 than r1c2 = 2", "column 16: `then` must come here"),
            ("define up(a, b) \"#…\": a << b", "column 25:"),
            ("parity-lien r1c1 r1c2", "the nearest spelling is parity-line"),
            ("r1c1 = 1 or r1c2 = r1c3 % 2", "write `mod`"),
            ("r1c2 = r1c3 % 2", "column 13: for a remainder write `mod`"),
            ("r1c2 = r1c3 // 2", "column 13: there is no division"),
            ("regex 1…4 r1c1..r1c4", "column 8: '…' has no meaning in a pattern"),
            ("define up a b: a < b", "column 11: `(` must come here"),
            ("define parity-line(a): a = 1", "defined twice"),
            ("r1c1 mod (r1c2 - 1) = 0", "must always be above 0"),
        ] {
            let run = bincube("count", &format!("{start}{PARITY}\n{line}\n")).says(cause).says(":6:");
            assert_ne!(run.code, 0);
        }
    }
    let scratch = Scratch::new();
    let variant = scratch.file("own.toml", "version = 2\nname = 'own'\nrules = ['''\nodd r1c1\nnot r1c2\n''']\n");
    bincube(&format!("count --variant {variant}"), ROWS).says("line 5: column 9");
    for start in [ROWS, "board 4x4\n"] {
        bincube("count", &format!("{start}cell y in 1..2\n\ny = 1 orr y = 2\n")).exits(2).says("column 7");
        let input = format!("{start}define corners(): r1c1 < r4c4\n\ncorner\n");
        bincube("count", &input).exits(2).says("the nearest spelling is corners");
    }
    bincube("count", &format!("{ROWS}a1 < a2 < a3\n")).says("may be a rule");
}

#[test]
fn prose_and_code_around_a_grid_are_no_rules() {
    for line in [
        "Define x(i,j,k) to be 1 if the cell holds k.",
        "Table 1 (easy or hard)",
        "if (n > 3) return;",
        "if n = 9 then m = 3",
        "count = count + 1",
    ] {
        for input in [format!("{line}\n{ROWS}"), format!("{ROWS}{line}\n")] {
            assert_eq!(markings("", &input), Value::Null, "{input}");
        }
    }
}

#[test]
fn a_defined_rule_is_drawn_and_put_in_words() {
    let long = format!("r1c1 = 1{}", " or r2c2 = 2".repeat(40));
    let puzzle = EMPTY.parse::<Puzzle>().unwrap().with_rules(&format!("{}\n{long}", LINES.join("\n"))).unwrap();
    let drawing = puzzle.drawing();
    assert_eq!(drawing.legend[0], "orange line from L1, parity-line: Odd – even, #1 <b>&% cells // grid.");
    assert!(drawing.legend.contains(&format!("indigo line from L2, {}", LINES[1])), "{:?}", drawing.legend);
    assert!(drawing.legend.contains(&format!("olive line from L3: {}", LINES[8])));
    assert!(drawing.legend.contains(&LINES[6].into()));
    assert!(drawing.legend.last().unwrap().ends_with("… (488 characters)"));
    assert!(drawing.svg.contains("#ffa546") && drawing.svg.contains("#8c96f0"));
    let svg = puzzle.write(Format::Svg).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    let document: Value = serde_json::from_str(&puzzle.write(Format::Fpuzzles).unwrap()).unwrap();
    assert_eq!(document["line"][0]["lines"], json!([["R1C1", "R1C2", "R2C2"]]));
    assert!(document["ruleset"].as_str().unwrap().contains(&drawing.legend[0]));
}

#[test]
fn a_defined_rule_is_dropped_checked_and_repaired_by_name() {
    let input = format!("{ROWS}{PARITY}\nodd r4c4\n{USE}\nparity-line r3c1 r4c1\n");
    let count = |arguments: &str, input: &str| bincube(&format!("count {arguments}"), input).exits(0).out;
    assert_eq!(count("--drop parity-line", &input), count("", &format!("{ROWS}odd r4c4\n")));
    assert_eq!(count("--drop parity_line2", &input), count("", &format!("{ROWS}{PARITY}\nodd r4c4\n{USE}\n")));

    let answer = Scratch::new();
    let check = bincube(&format!("check --solution {}", answer.file("answer.txt", "1234341221434321")), &input);
    check.prints("parity_line1 (parity-line r1c1 r1c2 r2c2) is broken: Odd – even");

    let odd_cycle = "parity-line r1c1 r1c2 r2c2 r1c1";
    let repaired = bincube("repair", &format!("1234\n3412\n2143\n4321\n{PARITY}\nodd r1c1\n{odd_cycle}\n"));
    let repaired = repaired.prints("parity_line1");
    assert!(repaired.out.rsplit_once('┘').is_some_and(|(_, below)| !below.contains(odd_cycle)), "{}", repaired.out);
}

#[test]
fn kinds_on_extra_cells_are_told_in_words() {
    let lines = ["cell y in 1..4", "thermo y r1c2", "cage 5 y r2c2", "arrow r3c3 y r4c4", "regex 1.|2. y r1c3"];
    let input = format!("{ROWS}{}\n", lines.join("\n"));
    for format in ["grid", "svg"] {
        let written = bincube(&format!("convert --format {format}"), &input).exits(0).out;
        assert!(lines[1..].iter().all(|line| written.contains(line)), "{written}");
    }
}

#[test]
fn the_three_rules_in_the_docs_mean_what_they_say() {
    let meanings: [fn(&[u8]) -> bool; 3] = [
        |grid| grid[0] % 2 != grid[1] % 2 && grid[1] % 2 != grid[10] % 2,
        |grid| grid[0] == grid[10] % 2 + grid[11] % 2 + grid[21] % 2,
        |grid| grid[..4].windows(3).all(|three| (three[0] < three[1]) != (three[1] < three[2])),
    ];
    let page = read(root().join("docs/rules.md"));
    let blocks = page.split("```text\n").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let blocks: Vec<&str> = blocks.filter(|block| block.starts_with("define")).collect();
    assert_eq!(blocks.len(), meanings.len());
    for (block, holds) in blocks.into_iter().zip(meanings) {
        assert!(block.lines().count() <= 3);
        for (rules, is_kept) in [(block.to_owned(), true), (block.replace('\n', "\nnot "), false)] {
            let run = bincube("solve --engine dlx --format json", &format!("{}\n{rules}\n", ".".repeat(81)));
            let solutions = run.json()[0]["solutions"].as_array().unwrap().clone();
            assert_eq!(solutions.len(), 2);
            for solution in solutions {
                let grid: Vec<u8> = solution.as_str().unwrap().bytes().map(|digit| digit - b'0').collect();
                assert_eq!(holds(&grid), is_kept, "{rules}");
            }
        }
    }
}

#[test]
fn a_mistaken_rule_that_names_no_cell_stops_its_puzzle() {
    for lines in [
        "not connected 1",
        "connected 1 or connected 2",
        "connected 1 outsde",
        "conected 1",
        "cell z in 1-3",
        "cell z 1..3",
        "cell y in 1..2\ny odd",
        "cell y in 1..2\nmaximse y",
    ] {
        assert_eq!(bincube("count", &format!("{ROWS}{lines}\n")).exits(2).lines(), ["invalid"], "{lines}");
    }
}
