//! What people paste from programs, forums and saved games.

use crate::run::*;

#[test]
fn each_kind_gives_its_clues_and_its_verdict() {
    let cases = tsv(&read(root().join("fixtures/pasted/expected.tsv")));
    assert!(cases.len() > 15);
    for case in &cases[1..] {
        let [file, _, flags, clues, verdict] = &case[..] else { panic!("{case:?}") };
        let records = bincube(&format!("solve --format json fixtures/pasted/{file} {flags}"), "").json();
        assert_eq!(records.len(), 1, "{file}: {records:?}");
        assert_eq!([&records[0]["puzzle"], &records[0]["verdict"]], [clues, verdict], "{file}: {records:?}");
    }
}

#[test]
fn a_choice_or_a_doubt_is_told() {
    bincube("solve fixtures/pasted/pulp.py", "").exits(2).says("--index-order digit,row,column");
    bincube("solve fixtures/pasted/pulp.py --index-order row,column,digit", "").exits(1);
    bincube("solve fixtures/pasted/boxes-8.txt", "").exits(0).says("2 rows by 4 columns");
    bincube("solve fixtures/pasted/hodoku.txt", "").exits(1).says("candidates are read as rules");
    bincube("solve", &format!("https://example.org/?bd={}", &TUTORIAL[1..])).exits(2).says("not a puzzle");
}

#[test]
fn numbers_are_drawn_as_they_were_typed() {
    let numbers = bincube("generate --order 4 --seed 1 --symbols numbers --format line", "").out;
    let drawn = bincube("convert --format grid", &numbers).exits(0).says("--symbols numbers");
    assert_eq!(drawn.out, bincube("convert --format grid --symbols numbers", &numbers).out);
    assert_eq!(
        bincube("convert --format line", &numbers).out,
        bincube("generate --order 4 --seed 1 --format line", "").out
    );
}

#[test]
fn a_whole_program_or_post_gives_just_its_puzzle() {
    let rows: Vec<String> = (0..9).map(|row| TUTORIAL[9 * row..][..9].replace('.', "0")).collect();
    let listed = |open: &str, close: &str| {
        let row = |row: &String| {
            format!("    {open}{}{close},\n", row.chars().map(String::from).collect::<Vec<_>>().join(", "))
        };
        rows.iter().map(row).collect::<String>()
    };
    let python = format!(
        r#"from pulp import *
VALS = ROWS = COLS = range(1, 10)
names = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
thirds = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
boxes = [
    [(3 * i + k + 1, 3 * j + l + 1) for k in range(3) for l in range(3)]
    for i in range(3)
    for j in range(3)
]
answer = [[0] * 9 for _ in range(9)]
grid = [
{}]
x = LpVariable.dicts("x", (VALS, ROWS, COLS), cat="Binary")
for r in ROWS:
    for c in COLS:
        prob += lpSum([x[v][r][c] for v in VALS]) == 1
    if r in [1, 4, 7]:
        print("+-------+-------+-------+")
    n += 1
"#,
        listed("[", "]")
    );
    let c = format!(
        "#include <stdio.h>\n/* An old one:\n{}\n*/\nint dx[] = {{0, 1, 0, -1}};\nint main()\n{{\n  int g[9][9] =\n  {{\n{}  }};\n  return 0;\n}}\n",
        "1".repeat(81),
        listed("{", "}")
    );
    let java = format!("public class A {{\n  String p = \"{}\";\n}}\n", rows.join("\" +\n    \""));
    for text in [
        python,
        c,
        java,
        format!("p = \"\"\"{}\"\"\"\n", rows.join("\n")),
        format!("p = \"{TUTORIAL}\"\nprint(solve(p))\n"),
        format!("grid = [\n{}]\nstarts = [(1, 1, 1), (4, 4, 4)]\n", listed("[", "]")),
        format!("> {}\n", rows.join("\n> ")),
        format!("[code]\n{TUTORIAL}\n[/code]\n"),
        format!("[url]https://example.org/?bd={TUTORIAL}[/url]\n"),
        format!("?????????\n{}\n", rows.join("\n")),
        format!("Puzzle,Time (milliseconds),\n{TUTORIAL},1.2,\n1 puzzle generated in 0.01 seconds.\n"),
    ] {
        let run = bincube("convert --format line", &text);
        assert_eq!((run.lines(), &*run.err), (vec![TUTORIAL], ""), "{text}");
    }
    let other = TUTORIAL.chars().rev().collect::<String>();
    bincube("solve", &format!("https://example.org/?bd={TUTORIAL} {other}")).exits(2).says("a second puzzle");
}

#[test]
fn candidates_may_be_wrapped_or_flagged() {
    let clues = |text: &str| {
        bincube("solve --format json", text).json().iter().map(|record| record["puzzle"].clone()).collect::<Vec<_>>()
    };
    let string = read("fixtures/pasted/marks729.txt");
    let wrapped: String = (0..9).map(|row| format!("{}\n", &string[81 * row..][..81])).collect();
    assert_eq!(clues(&wrapped), clues(&string));
    let marks = read("fixtures/pasted/pencil.txt");
    assert_eq!(clues(&marks.replacen("9 ", "9# ", 2)), clues(&marks));
}
