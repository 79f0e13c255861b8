use super::*;
use crate::puzzle::Puzzle;
use crate::test_puzzles::{EMPTY_4X4, classic};
use crate::work::random::Random;

const PARITY: &str = "define parity-line(a, b) \"Odd – even, #1: “Alternate”.\": (a + b) mod 2 = 1";

fn with(text: &str) -> Result<Puzzle, Fault> {
    classic(EMPTY_4X4).with_markings(&Marking::read_all(text).map_err(|(_, cause)| cause)?)
}

fn written_out(text: &str) -> String {
    Marking::read_all(text).unwrap().pop().unwrap().logic.unwrap().expression.to_string()
}

#[test]
fn each_form_reads_as_it_binds() {
    for (typed, meant) in [
        ("r1c1 = 1 or r1c2 = 2 and not r1c3 = 3", "r1c1 = 1 or (r1c2 = 2 and not (r1c3 = 3))"),
        ("IF r1c1 in {1, 2} THEN r2c2 ≥ 3  # why", "not (r1c1 in 1,2) or r2c2 >= 3"),
        ("r1c1 < r1c2 <= 2r1c3 - 1", "r1c1 < r1c2 and r1c2 <= 2*r1c3 - 1"),
        ("r1c1 + r1c2 mod 2 * 3 = -r1c3", "r1c1 + (r1c2 mod 2)*3 = -r1c3"),
        ("count(r1c1..r1c2 r2c2 in 1..2) >= 2", "(r1c1 in 1,2) + (r1c2 in 1,2) + (r2c2 in 1,2) >= 2"),
        ("count(r1c1 in 1,2, r2c2 > 3) = 1", "(r1c1 in 1,2) + (r2c2 > 3) = 1"),
        ("min(r1c1 r1c2) = 1 or x r1c1 r1c2 or x = 1", "min(r1c1, r1c2) = 1 or x r1c1 r1c2 or x = 1"),
        ("regex 1...[^A]\\D r1c1…r1c2", "regex 1...[^A]\\D r1c1 r1c2"),
        ("\x1b[32mnot\x1b[0m r1c1 = 1", "not (r1c1 = 1)"),
        ("odd(r1c1) or cage(5, r1c1, r1c2)", "odd r1c1 or cage 5 r1c1 r1c2"),
        ("table r1c1, r1c2 | 2, 4 1,2", "table r1c1 r1c2 | 1,2 2,4"),
        (
            "define up(a, rest..): a < min(rest) and thermo rest\nup r1c1..r1c3",
            "r1c1 < min(r1c2, r1c3) and thermo r1c2 r1c3",
        ),
        ("define up(a, b): a < b\nnot up r1c1..r1c3", "not (r1c1 < r1c2 and r1c2 < r1c3)"),
    ] {
        assert_eq!(written_out(typed), meant);
    }
}

#[test]
fn an_expression_reads_back_from_its_text() {
    let mut random = Random::new(3, 0);
    for _ in 0..300 {
        let text = random::Writer { size: 6, random: &mut random }.rule(Kind::Logic);
        if text.parse::<Marking>().is_ok() {
            let once = written_out(&text);
            assert_eq!(written_out(&format!("({once})")), once, "{text}");
        }
    }
}

#[test]
fn a_sentence_stays_as_typed_and_a_use_brings_its_definition() {
    let lines = Marking::read_all(&format!("{PARITY}\nParity-Line r1c1..r1c3")).unwrap();
    assert_eq!(lines[0].definition().unwrap().sentence, "Odd – even, #1: “Alternate”.");
    let puzzle = classic(EMPTY_4X4).with_markings(&lines[1..]).unwrap();
    let shown: Vec<String> = puzzle.rules.markings().map(Marking::to_string).collect();
    assert_eq!(shown, [PARITY, "parity-line r1c1..r1c3"]);
    assert_eq!(puzzle.rules.marked[0].name, "parity_line1");
}

#[test]
fn a_mistake_gets_its_column_and_a_suggestion() {
    let doubling: String = (0..30).map(|at| format!("define d{}x(a): d{at}x a and d{at}x a\n", at + 1)).collect();
    let product = format!("{} = 5", Cell::all(4).map(|cell| cell.to_string()).collect::<Vec<_>>().join("*100*"));
    for (typed, cause) in [
        ("r1c1 = 1 && r1c2 = 2", "column 10: `and`, `or` or the end must come here, and not \"&&\"; write `and`"),
        ("if r1c1 = 1 than r1c2 = 2", "column 13: `then` must come here, and not \"than\"; is it `then`?"),
        ("r1c1 = 1 or 2", "column 14: the line ends, but a comparison"),
        (
            "abss(r1c1 - r1c2) = 1",
            "column 1: \"abss\" is no cell such as r1c2, and no rule or function; the nearest spelling is abs",
        ),
        ("r1c1 = 1 or 2", "write r1c1 in 2,3"),
        ("r1c1 = 1 -> r1c2 = 2", "column 10: write `if … then …`"),
        ("either r1c1 = 1 or r1c2 = 2", "leave it out"),
        ("|r1c1 - r1c2| >= 2", "abs(…) for a distance"),
        ("count(r1c1..r1c4 = 1) = 1", "column 18: a list of cells can't be compared"),
        ("regex r1c1..r1c4 1.*4", "column 7: the pattern comes before the cells"),
        ("table r1c1 r1c2 | (1,2)", "column 19: write the tuples without brackets"),
        ("maximise abs(r1c1 - r1c2)", "an objective is a plain sum"),
        ("up r1c1 r1c2", "needs a `define` line above it"),
        ("(r1c1 = 1", "`)` must come next"),
        ("regex 1(2 r1c1", "column 8: in the pattern: unclosed group"),
        ("regex 15 r1c1 r1c2", "names 5, which none of its cells can hold"),
        ("table r1c1 r1c2 | 1,2 3", "column 23: a tuple here has 2 numbers"),
        ("r1c1 in 5 or r1c2 = 1", "5 is not a digit from 1 to 4"),
        ("r1c1 mod (r1c2 - 1) = 0", "must always be above 0"),
        ("define thermo(a): a = 1", "column 8: thermo has a meaning already"),
        ("define up(a, b): a < b\nup r1c1", "up takes at least 2 cells"),
        ("define up(a, b): a < b\nupp r1c1 r1c2", "the nearest spelling is up"),
        ("define up(a, b): a < b\ndefine up(a, b): a > b", "up is defined twice"),
        ("define up(a): up a", "\"up\" is no cell"),
        ("anti-king or r1c1 = 1", "anti-king must stand on a line of its own"),
        (&format!("{}r1c1 = 1{}", "(".repeat(10_000), ")".repeat(10_000)), "nest at most 40 deep"),
        (&format!("r1c1{} = 1", " mod 5".repeat(10_000)), "nest at most 40 deep"),
        (&format!("define d0x(a): a = 1\n{doubling}"), "at most"),
        (&(0..1001).map(|at| format!("define d{at}x(a): a = 1\n")).collect::<String>(), "at most 1000 definitions"),
        (&product, "larger than the limit"),
    ] {
        let error = with(typed).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
