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
