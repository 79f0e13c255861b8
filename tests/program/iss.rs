//! The text and links of the Interactive Sudoku Solver.

use serde_json::{Value, json};

use crate::corpora::corpus;
use crate::run::*;

/// A rule as a test of the values, in reading order.
type Meaning = fn(&[i64]) -> bool;

const SMALL: &str = ".Shape~4x4.~R1C1_1~R2C3_2.Thermo~R3C1~R3C2~R4C2.Cage~7~R1C3~R1C4.Regex~LiozLg~R4C1~R4C2~R4C3~R4C4";

fn as_lines(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().map(|text| format!("{}\n", json!({"puzzle": text}))).collect()
}

fn link(text: &str) -> String {
    let coded = percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC);
    format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={coded}")
}

fn as_json(input: &str) -> String {
    bincube("convert --format json", input).exits(0).out
}

fn sum(values: &[i64]) -> i64 {
    values.iter().sum()
}

fn times(values: &[i64], value: i64) -> i64 {
    values.iter().filter(|&&own| own == value).count() as i64
}

fn differ(values: &[i64]) -> bool {
    values.iter().all(|&value| times(values, value) == 1)
}

fn filling(values: &[i64]) -> i64 {
    let place = |crust: Option<&i64>| values.iter().position(|value| Some(value) == crust).unwrap();
    let [low, high] = [place(values.iter().min()), place(values.iter().max())];
    sum(&values[low.min(high) + 1..low.max(high)])
}

fn splits(values: &[i64], total: i64) -> bool {
    sum(values) == 0 || (1..=values.len()).any(|end| sum(&values[..end]) == total && splits(&values[end..], total))
}

fn is_hidden(values: &[i64], place: usize) -> bool {
    values[..place].iter().any(|&earlier| earlier > values[place])
}

/// Each way to fill four cells.
fn rows(values: std::ops::RangeInclusive<i64>) -> Vec<Vec<i64>> {
    let longer = |row: &Vec<i64>| values.clone().map(|value| [&row[..], &[value]].concat()).collect::<Vec<_>>();
    (0..4).fold(vec![Vec::new()], |rows, _| rows.iter().flat_map(longer).collect())
}

/// Each rule leaves as many of the grids as its meaning does, also after a trip through our JSON. `*` is the first row.
fn assert_counts(shape: &str, grids: &[Vec<i64>], rules: &[(&str, Meaning)]) {
    let texts = rules.iter().map(|(rule, _)| format!(".Shape~{shape}{}", rule.replace('*', "~R1C1~R1C2~R1C3~R1C4")));
    let run = bincube("count", &as_json(&as_lines(texts)));
    assert_eq!(run.lines().len(), rules.len(), "{run:?}");
    for ((rule, meaning), count) in rules.iter().zip(run.lines()) {
        assert_eq!(count, grids.iter().filter(|grid| meaning(grid)).count().to_string(), "{rule} on {shape}");
    }
}

#[test]
fn each_rule_over_listed_cells_has_its_meaning() {
    let rules: &[(&str, Meaning)] = &[
        (".~R1C1_1_3~R1C2_2", |x| [1, 3].contains(&x[0]) && x[1] == 2),
        (".Cage~10*", |x| differ(x) && sum(x) == 10),
        (".Cage~7~R1C1~R1C1~R1C2", |x| x[0] != x[1] && 2 * x[0] + x[1] == 7),
        (".Sum~-1_=_2_-1~R1C1~R1C2", |x| 2 * x[0] - x[1] == -1),
        (".EqualSum~R1C1~-~R1C2~R1C3~-~R1C4", |x| x[0] == x[1] + x[2] && x[0] == x[3]),
        (".RellikCage~7~R1C1~R1C2~R1C3", |x| {
            differ(&x[..3]) && ![x[0] + x[1], x[0] + x[2], x[1] + x[2], sum(&x[..3])].contains(&7)
        }),
        (".EqualityCage~R1C1~R1C2", |x| (x[0] + x[1]) % 2 == 1 && x[0].min(x[1]) < 3 && x[0].max(x[1]) > 3),
        (".Arrow*", |x| x[0] == sum(&x[1..])),
        (".DoubleArrow*", |x| x[0] + x[3] == x[1] + x[2]),
        (".PillArrow~2~R1C2~R1C1~R1C3~R1C4", |x| 10 * x[0] + x[1] == x[2] + x[3]),
        (".Whisper~3*", |x| x.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= 3)),
        (".Modular~2*", |x| x.windows(2).all(|pair| (pair[0] + pair[1]) % 2 == 1)),
        (".Between*", |x| x[1..3].iter().all(|&inner| (inner - x[0]) * (inner - x[3]) < 0)),
        (".Lockout~1*", |x| x[0] != x[3] && x[1..3].iter().all(|&inner| (inner - x[0]) * (inner - x[3]) > 0)),
        (".SumLine~6*", |x| splits(x, 6)),
        (".SumLine~6*~LOOP", |x| sum(x) > 0 && (0..4).any(|at| splits(&[&x[at..], &x[..at]].concat(), 6))),
        (".Lunchbox~3*", |x| differ(x) && filling(x) == 3),
        (".BlackDot~R1C1~R1C2~R1C4", |x| x[0] == 2 * x[1] || x[1] == 2 * x[0]),
        (".GreaterThan~R1C2~R1C1~R1C3", |x| x[1] > x[0] && x[1] > x[2]),
        (".ContainAtLeast~1_1_2*", |x| times(x, 1) >= 2 && times(x, 2) >= 1),
        (".ContainExact~1_2*", |x| times(x, 1) == 1 && times(x, 2) == 1),
        (".LookAndSay~2305*", |x| times(x, 3) == 2 && times(x, 5) == 0),
        (".SameValues~2*", |x| x[..2] == x[2..] || x[..2] == [x[3], x[2]]),
        (".CountingCircles*", |x| x.iter().all(|&value| times(x, value) == value)),
        (".CountDistinct*", |x| x[0] == (1..4).filter(|&at| !x[1..at].contains(&x[at])).count() as i64),
        (".ValueIndexing*", |x| (1..=2).contains(&x[1]) && x[x[1] as usize + 1] == x[0]),
        (".StrictKropki.WhiteDot~R1C1~R1C2", |x| {
            let is_bare = |x: &[i64]| (x[0] - x[1]).abs() != 1 && x[0] != 2 * x[1] && x[1] != 2 * x[0];
            (x[0] - x[1]).abs() == 1 && x[1..].windows(2).all(is_bare)
        }),
        (".AntiConsecutive.BlackDot~R1C1~R1C2", |x| {
            (x[0] == 2 * x[1] || x[1] == 2 * x[0]) && x.windows(2).all(|pair| (pair[0] - pair[1]).abs() != 1)
        }),
        (".Or.~R1C1_1~R1C2_2.Thermo*.And.V~R1C3~R1C4.Renban~R1C1~R1C2.End.End", |x| {
            x[..2] == [1, 2] || x.is_sorted_by(|a, b| a < b) || x[2] + x[3] == 5 && (x[0] - x[1]).abs() == 1
        }),
        (".Or.End", |_| false),
        (".Replicate~F.Thermo~R1C1~R1C2.End", |x| x[0] < x[1] && x[2] < x[3]),
        (".Var~A.Arrow~VA*", |x| sum(x) <= 5),
        (".Regex~1%2B%3F2%5B3-5%5D%2B*", |x| {
            let rest = &x[x.iter().take_while(|&&value| value == 1).count()..];
            rest.len() > 1 && rest[0] == 2 && rest[1..].iter().all(|&value| value >= 3)
        }),
    ];
    assert_counts("1x4~5~Raw", &rows(1..=5), rules);
    // With six values, none is in the middle.
    let from_zero: Vec<_> = rules.iter().copied().filter(|(rule, _)| !rule.starts_with(".EqualityCage")).collect();
    assert_counts("1x4~0-5~Raw", &rows(0..=5), &from_zero);
}

#[test]
fn coded_tables_and_automata_have_their_meaning() {
    let rules: &[(&str, Meaning)] = &[
        (".Pair~Oj~_less~R1C1~R1C2~~R1C4~R1C3", |x| x[0] < x[1] && x[3] < x[2]),
        (".Binary~-A~R1C1~R1C2", |x| x[0] == 1 || x[0] == 2 && x[1] <= 2),
        (".PairX~evH~R1C1~R1C2~R1C3", |x| differ(&x[..3])),
        (".NFA~QHOg~_packed~R1C1~R1C2~R1C3", |x| x[..3] == [1, 2, 2]),
        (".NFA~AHDe~_plain~R1C1~R1C2~~R1C3", |x| x[..3] == [1, 2, 1]),
    ];
    assert_counts("1x4~~Raw", &rows(1..=4), rules);
}

#[test]
fn each_outside_clue_has_its_meaning() {
    let rules: &[(&str, Meaning)] = &[
        (".XSum~R1~6", |x| (1..=4).contains(&x[0]) && sum(&x[..x[0] as usize]) == 6),
        (".Skyscraper~R1~4.Skyscraper~R1~2", |x| (0..4).filter(|&at| x[at] > 0 && !is_hidden(x, at)).count() == 2),
        (".HiddenSkyscraper~R1~2", |x| (0..4).find(|&at| is_hidden(x, at)).is_some_and(|at| x[at] == 2)),
        (".NumberedRoom~R1~~3", |x| (1..=4).contains(&x[3]) && x[4 - x[3] as usize] == 3),
        (".Sandwich~2~R1", |x| filling(x) == 2),
    ];
    let lines = |values| Vec::from_iter(rows(values).into_iter().filter(|row| differ(row)));
    assert_counts("1x4~0-4", &lines(0..=4), rules);
    assert_counts("1x4~5", &lines(1..=5), rules);
}

#[test]
fn rules_over_a_whole_grid_have_their_meaning() {
    /// How many readings are smaller than the first row, and how many are equal to it.
    fn rank(x: &[i64]) -> [usize; 2] {
        let lines = (0..4).flat_map(|at| [[0, 1, 2, 3].map(|i| x[4 * at + i]), [0, 1, 2, 3].map(|i| x[4 * i + at])]);
        let readings: Vec<_> = lines.flat_map(|[a, b, c, d]| [[a, b, c, d], [d, c, b, a]]).collect();
        let with = |order| readings.iter().filter(|reading| reading[..].cmp(&x[..4]) == order).count();
        [with(std::cmp::Ordering::Less), with(std::cmp::Ordering::Equal)]
    }
    let lines: Vec<_> = rows(1..=4).into_iter().filter(|row| differ(row)).collect();
    let fits = |grid: &Vec<i64>| (0..grid.len()).all(|at| (at % 4..at).step_by(4).all(|above| grid[above] != grid[at]));
    let taller = |grid: &Vec<i64>| Vec::from_iter(lines.iter().map(|row| [&grid[..], row].concat()).filter(fits));
    let latin_squares = (0..4).fold(vec![Vec::new()], |grids, _| grids.iter().flat_map(taller).collect());
    let rules: &[(&str, Meaning)] = &[
        (".FullRank~R1~6", |x| rank(x) == [5, 1]),
        (".FullRank~R1~6.FullRankTies~any", |x| rank(x)[0] == 5),
        (".LittleKiller~5~R1C3", |x| x[2] + x[5] + x[8] == 5),
        (".Diagonal~1.~R1C1_1~R4C4_1", |x| differ(&[x[3], x[6], x[9], x[12]]) && x[0] == 1 && x[15] == 1),
        (".Windoku", |x| differ(&[x[5], x[6], x[9], x[10]])),
        (".Indexing~R~R2C1.~R1C1_2", |x| x[4 * (x[4] as usize - 1)] == 2 && x[0] == 2),
        (".Quad~R1C1~1~1", |x| times(&[x[0], x[1], x[4], x[5]], 1) == 2),
        (".Jigsaw~0001011122232333", |x| {
            [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 12]].iter().all(|region| differ(&region.map(|at| x[at])))
        }),
    ];
    assert_counts("4x4.NoBoxes", &latin_squares, rules);
}

#[test]
fn a_text_may_be_on_several_lines_or_in_a_link() {
    let clean = as_json(SMALL);
    let spread = SMALL.replace(".T", "\r\n\r\n# A comment\r\n  .T").replace(".Cage~7", "\n.Cage~7\n");
    for input in [link(SMALL), link(&spread), format!("<{}>", link(SMALL)), format!("\"{SMALL}\""), spread] {
        assert_eq!(as_json(&input), clean, "{input}");
    }
    assert_eq!(bincube(&format!("convert --format json {SMALL}"), "").out.replace("argument", "stdin"), clean);
    assert_eq!(as_json(&link(TUTORIAL)), as_json(TUTORIAL));
    assert_eq!(as_json(&format!("{SMALL}\nanti-king")), as_json(&format!("{SMALL}.AntiKing")));
}

#[test]
fn a_map_beside_the_clues_makes_a_jigsaw_in_a_field_too() {
    let text = "1.....2......... AAABCABBCCDBCDDD";
    assert!(as_json(text).contains("jigsaw"));
    assert_eq!(as_json(&as_lines([text.into()])), as_json(text));
}

#[test]
fn a_damaged_text_is_one_error_that_names_the_item_and_the_cause() {
    for (text, cause) in [
        (
            ".AntiKing\n.Termo~R1C1~R1C2",
            "\".Termo~R1C1~R1C2\" on line 2: there is no such type; the nearest spelling is Thermo",
        ),
        (".Shape~4x4.Thermo~R1C1~R5C1", "\"R5C1\" is no cell"),
        (".~R1C1_10", "10 is not a digit"),
        (".Cage~x~R1C1", "\"x\" is no whole number"),
        (".AntiKing~R1C1", "an argument too many"),
        (".Or.~R1C1_1", "\".Or\": it lacks its .End"),
        (".Or.AntiKing.End", "outside any Or"),
        (".Shape~4x4~~Raw.XSum~R1~5", "it needs a Sudoku grid"),
        (".Replicate~C.Thermo~R1C8~R1C9.End", "moves R1C9 out of the grid"),
        (".NFA~QH~_~R1C1", "ends too soon"),
        (".Regex~KDE=~R1C1", "unclosed group"),
        (&".And".repeat(1000), "at most 16 deep"),
        (".ChaosConstruction", "ChaosConstruction needs regions"),
        (".ChaosArrow~R1C1", "ChaosArrow needs regions"),
        (".ChaosCount~R1C1", "ChaosCount needs regions"),
        (".ConnectedValues~~1", "ConnectedValues needs regions"),
    ] {
        let run = bincube("solve --format line", text).exits(2).says("stdin:1: ").says(cause);
        assert_eq!((run.lines(), run.err.lines().count()), (vec!["invalid"], 1));
    }
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn the_examples_of_iss_read_back_and_keep_their_listed_solutions() {
    let text = read(corpus("variants/iss_text.jsonl"));
    let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let links = Vec::from_iter(records.iter().map(|record| link(record["puzzle"].as_str().unwrap())));
    let ours = as_json(&links.join("\n"));
    assert_eq!(ours.lines().count(), records.len());
    let mut filled = String::new();
    for (line, record) in ours.lines().zip(&records).filter(|(_, record)| record["solution"].is_array()) {
        let width = record["columns"].as_u64().unwrap();
        let cells = (0..).map(|at| format!("r{}c{}", at / width + 1, at % width + 1));
        let names = ('a'..='z').flat_map(|letter| (1..100).map(move |number| format!("{letter}{number}")));
        let values = |key: &str| record[key].as_array().into_iter().flatten();
        let listed = values("solution").zip(cells).chain(values("extra").zip(names));
        let mut puzzle: Value = serde_json::from_str(line).unwrap();
        let mut markings = puzzle["markings"].as_array().cloned().unwrap_or_default();
        markings.extend(listed.map(|(value, cell)| json!(format!("{cell} in {value}"))));
        puzzle["markings"] = markings.into();
        filled += &format!("{puzzle}\n");
    }
    let run = bincube("solve --engine dlx --format json", &filled).exits(3);
    let others = Vec::from_iter(run.out.lines().filter(|line| !line.contains(r#""verdict":"unique""#)));
    assert!(matches!(others[..], [only] if only.contains("too much memory")), "{} are not unique", others.len());
    let refused = read(corpus("variants/iss_refused.jsonl"));
    let run = bincube("convert --format json", &refused).exits(2);
    assert_eq!(run.err.matches("needs regions that the solver must find").count(), refused.lines().count());
}
