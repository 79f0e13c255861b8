//! Every command honours markings, or refuses them.

use serde_json::json;

use crate::model::external_report;
use crate::run::*;

const EMPTY_4X4: &str = "................";
const KEPT: &str = "--rules fixtures/markings/kept.rules";

fn empty() -> String {
    ".".repeat(81)
}

fn rule_lines(name: &str) -> Vec<String> {
    read(format!("fixtures/markings/{name}.rules")).lines().skip(1).map(String::from).collect()
}

#[test]
fn check_names_each_marking_that_an_answer_breaks() {
    let check = |rules: &str| bincube(&format!("check --solution fixtures/markings/solved.txt {rules}"), &empty());
    check(KEPT).exits(0);
    let broken = check("--rules fixtures/markings/broken.rules").exits(1).prints("cage1 (cage 14 r2c3 r1c4) is broken");
    with_rules("check --solution 14..............", &["cage 3 r1c1 r1c2", "odd r4c4"], EMPTY_4X4)
        .exits(1)
        .prints("1 violation:\n  cage1 (");
    for rule in rule_lines("broken") {
        assert!(broken.out.contains(&format!("({rule}) is broken")), "{rule}");
    }
}

#[test]
fn all_kinds_mix_in_every_engine_and_formulation() {
    for flags in ["--sums auto", "--sums plain --strategy branch", "--sums sets --formulation textbook"] {
        let run = bincube(&format!("solve --format line {KEPT} {flags}"), &empty()).exits(0);
        assert_eq!(run.out, read("fixtures/markings/solved.txt"));
    }
}

#[test]
fn glpsol_and_cbc_solve_a_model_with_markings() {
    for (format, solver, sums) in
        [("lp", "glpsol", "sets"), ("mps", "glpsol", "plain"), ("lp", "cbc", "plain"), ("mps", "cbc", "sets")]
    {
        let scratch = Scratch::new();
        let model =
            bincube(&format!("model --format {format} --sums {sums} {KEPT}"), &empty()).exits(0).prints("cage1_sum");
        let report = external_report(solver, &scratch.file(&format!("model.{format}"), &model.out));
        bincube(&format!("check {KEPT} --solution {}", scratch.file("report", &report)), &empty()).exits(0);
    }
}

#[test]
fn markings_read_back_from_json_and_csv_and_other_formats_refuse() {
    let markings = |text: &str, flags: &str| {
        bincube(&format!("convert --format json {flags}"), text).exits(0).json()[0]["markings"].clone()
    };
    for command in ["convert --format json", "convert --format csv", "solve --format json", "solve --format csv"] {
        let written = bincube(&format!("{command} {KEPT}"), &empty()).exits(0).out;
        assert_eq!(markings(&written, ""), json!(rule_lines("kept")), "{command}");
        assert_eq!(markings(&written, "--variant hyper"), json!(rule_lines("kept")), "{command}");
    }
    for command in ["convert --format line", "convert --format xml", "convert --format triples", "repair --format line"]
    {
        with_rules(command, &["anti-king"], EMPTY_4X4).exits(2).says("no place for the puzzle's markings");
    }
    let drawn = with_rules("convert --format grid", &["anti-king"], EMPTY_4X4).exits(0).out;
    assert_eq!(markings(&drawn, ""), json!(["anti-king"]));
    bincube("count", &format!("anti-king\n{EMPTY_4X4}")).exits(2).says("this line is a rule");
    bincube("convert --format grid fixtures/killer.txt", "").exits(0).says("doesn't read back");
}

#[test]
fn what_knows_only_regions_refuses_markings() {
    let scratch = Scratch::new();
    let variant = scratch.file("king.toml", "version = 2\nname = 'king'\nrules = ['anti-king']");
    let certificate = format!("explain --certificate {}", scratch.path("proof.json"));
    for command in ["hardest", &certificate, "check --certificate fixtures/half-integral.certificate.json"] {
        bincube(&format!("{command} --variant {variant}"), TUTORIAL)
            .exits(2)
            .says("also has the marking \"anti-king\"");
    }
    with_rules("hardest", &["anti-king"], "").exits(2).says("also has the marking");
}

#[test]
fn a_marking_or_a_kind_can_be_dropped() {
    let rules = ["r1c1 in 1", "odd r4c4", "r1c2 in 2"];
    let count = |flags: &str| with_rules(&format!("count --engine both {flags}"), &rules[..], EMPTY_4X4);
    assert_eq!(
        ["allowed2,odd", "allowed", "allowed,odd1"].map(|names| count(&format!("--drop {names}")).out),
        ["72\n", "144\n", "288\n"]
    );
    count("--drop odd2").exits(2).says("a whole marking (allowed1)");
    count("--drop cell").exits(2).says("no cell constraint can go");
    assert!(!bincube("model fixtures/killer.txt --drop cage3", "").exits(0).prints("cage4_sum").out.contains("cage3_"));
}

#[test]
fn candidates_are_the_digits_of_the_listed_solutions() {
    let rules = ["thermo r1c1 r2c2 r3c3", "cage 5 r4c1 r4c2"];
    let listed = with_rules("count --list --engine both", &rules, EMPTY_4X4).exits(0);
    assert_eq!(with_rules("count", &rules, EMPTY_4X4).out.trim(), listed.lines().len().to_string());
    let digits = |cell: usize| {
        (1..=4u8)
            .filter(|digit| listed.lines().iter().any(|line| line.as_bytes()[cell] == b'0' + digit))
            .collect::<Vec<_>>()
    };
    let record = &with_rules("candidates --format json --engine both", &rules, EMPTY_4X4).exits(0).json()[0];
    assert_eq!(
        (&record["candidates"], &record["verdict"]),
        (&json!((0..16).map(digits).collect::<Vec<_>>()), &json!("multiple"))
    );
    with_rules("candidates", &["cage 2 r1c1 r1c2"], EMPTY_4X4).exits(1).prints("unsolvable");
    assert_eq!(bincube("count --list --limit 3", EMPTY_4X4).exits(3).says("limit of 3").lines().len(), 3);
}

#[test]
fn repair_finds_the_clues_and_markings_that_conflict() {
    let rules = ["odd r4c4", "thermo r1c1 r1c2 r1c3", "cage 3 r3c1 r4c1"];
    let record = &with_rules("repair --format json", &rules, "...............1").exits(0).json()[0];
    assert_eq!((&record["conflict_markings"], &record["conflict"]), (&json!(rules[1..]), &json!([])));
    assert_eq!((&record["conflict_irreducible"], &record["remove_markings"]), (&json!(true), &json!([rules[1]])));
    with_rules("repair", &rules[..2], "3..............1")
        .exits(0)
        .prints("each is needed for it:\n  r1c1=3\n  thermo1 (");
    with_rules("repair", &["cage 2 r1c1 r1c2", "cage 2 r4c1 r4c2"], EMPTY_4X4)
        .exits(1)
        .prints("These markings conflict");
}

#[test]
fn the_lesson_gives_each_kind_a_real_row_and_shows_that_sets_are_stronger() {
    let model = bincube(&format!("model {KEPT}"), &empty()).out;
    let lesson = &bincube(&format!("explain --time-limit 3600 --format json {KEPT}"), &empty()).exits(0).json()[0];
    let families = lesson["marking_families"].as_array().unwrap();
    assert_eq!(families.len(), 39);
    for family in families {
        assert!(
            model.contains(&format!(" {}:", family["example"].as_str().unwrap().split(':').next().unwrap())),
            "{family}"
        );
    }
    let sums = &bincube("explain --time-limit 3600 --format json fixtures/killer.txt", "").exits(0).json()[0]["sums"];
    assert_eq!(
        [0, 1].map(|at| (&sums[at]["name"], &sums[at]["digits_ruled_out"])),
        [(&json!("plain"), &json!(150)), (&json!("sets"), &json!(338))]
    );
}

#[test]
fn a_bad_rule_names_its_place_and_cause() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.txt", "\u{feff}# Mine\r\nanti-king\r\n\r\nrenbam r1c1 r1c2\r\n");
    bincube(&format!("solve --rules {file}"), TUTORIAL)
        .exits(2)
        .says("mine.txt:4: there is no rule \"renbam\"; the nearest spelling is renban");
    with_rules("solve", &["odd r5c1"], EMPTY_4X4).exits(2).says("r5c1 is outside this 4×4 grid");
    with_rules("solve --variant latin", &["disjoint-groups"], EMPTY_4X4).exits(2).says("it needs boxes");
    with_rules("solve", &["sandwich 100 r1c1..r1c49"], &"0 ".repeat(49 * 49)).exits(2).says("past the limit");
    bincube(&format!("solve --rules {0} -o {0}", scratch.file("good.txt", "anti-king")), TUTORIAL)
        .exits(2)
        .says("both an input and the output");
}

#[test]
fn a_long_sum_keeps_the_time_limit() {
    with_rules("count --time-limit 0", &["cage 150 r1c1..r1c12"], &"0 ".repeat(625)).exits(3).prints("0+");
}

#[test]
fn large_coefficients_hide_no_difference_of_one() {
    for (rule, count) in
        [("100000*r1c1 - 99999*r1c2 + r3c3 = 100004", "18"), ("100000*r1c1 + 100000*r1c2 + r1c3 != 300003", "264")]
    {
        for sums in ["plain", "sets"] {
            assert_eq!(
                with_rules(&format!("count --engine both --sums {sums}"), &[rule], EMPTY_4X4).exits(0).out.trim(),
                count
            );
        }
    }
}
