//! Setters' formats: f-puzzles, Tatham's game IDs and one-line killers.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::corpora::corpus;
use crate::run::*;

fn converted(text: &str) -> Value {
    bincube("convert --format json", text).exits(0).json().remove(0)
}

fn markings(text: &str) -> BTreeSet<String> {
    converted(text)["markings"].as_array().unwrap().iter().map(|line| line.as_str().unwrap().into()).collect()
}

fn document(keys: Value) -> String {
    let mut document = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    document.to_string()
}

#[test]
fn what_is_written_for_fpuzzles_reads_back() {
    let text = read("fixtures/markings/kept.rules");
    let lines: Vec<&str> = text.lines().skip(1).collect();
    let (held, others) = lines.split_at(lines.len() - 7);
    for format in ["fpuzzles", "link"] {
        let written = with_rules(&format!("convert --format {format}"), held, TUTORIAL).exits(0).out;
        assert_eq!(markings(&written), held.iter().map(|&line| line.into()).collect());
        for variant in ["hyper", "diagonal", "jigsaw", "six", "latin"] {
            let made = bincube(&format!("generate --seed 1 --variant {variant} --format {format}"), "").exits(0).out;
            assert_eq!(bincube("solve --format json", &made).exits(0).json()[0]["variant"], variant);
        }
    }
    for &rule in others {
        with_rules("convert --format link", &[rule], TUTORIAL).exits(2).says("has no place for the rule");
    }
}

#[test]
fn a_link_may_be_an_argument_or_stand_among_words() {
    let link = bincube("convert --format link fixtures/killer.txt", "").exits(0).out;
    assert_eq!(bincube(&format!("solve --format line {link}"), "").exits(0).out, read("fixtures/markings/solved.txt"));
    for pasted in [
        format!("[My killer]({})", link.trim()),
        format!("Try <{}>", link.trim()),
        format!("Try {}.", link.trim()),
        format!("name,puzzle\nmine,{link}"),
    ] {
        assert_eq!(markings(&pasted), markings(&link));
    }
    bincube("solve https://sudokupad.app/ab12cd34", "").exits(2).says("on a server");
}

#[test]
fn nothing_that_may_be_a_rule_passes_in_silence() {
    bincube("count", &document(json!({"antiqueen": true}))).exits(2).says("\"antiqueen\": this may be a rule");
    bincube("count", &document(json!({"odd": [{"cell": "R5C1"}]})))
        .exits(2)
        .says("\"odd\": no. 1: \"R5C1\" is not a cell");
    bincube("count", &document(json!({"line": [{"lines": [["R1C1", "R1C2"]]}]}))).exits(0).says("may state a rule");
    bincube("count", &document(json!({"solution": "1234123412341234"})))
        .exits(0)
        .says("solution that comes with this puzzle is wrong");
    bincube("count", &document(json!({"killercage": [{"cells": ["R1C1"], "sum": 3}]})))
        .exits(2)
        .says("\"sum\" may be a rule");
    bincube("count", &document(json!({"killercage": [{"cells": ["R1C1"], "value": 3.0}]}))).exits(0).prints("72");
    bincube("count --variant hyper", &document(json!({"diagonal+": true}))).exits(2).says("states its own regions");
    assert_eq!(bincube("count", &document(json!({"antiqueen": false, "title": "Plain"}))).exits(0).err, "");
}

#[test]
fn game_ids_give_their_rules() {
    let solution = |id: &str| bincube("solve --format line", id).exits(0).out;
    assert_eq!(solution("3:a___aab_,m6d3s2a5"), "231123312\n");
    assert_eq!(solution("3:0R,0R,0,1,0,0,0,0,0,"), "321132213\n");
    assert_eq!(solution("3:3//////3/////"), "123231312\n");
    assert_eq!(converted("2x2:1e2b3e4")["puzzle"], "1.....2..3.....4");
    bincube("solve", "4de#12345").exits(2).says("random seed");
}

#[test]
fn the_three_killer_forms_give_the_same_cages() {
    let list = "3=r1c1+r1c2 42=r1c3+r1c4+r1c5+r1c6+r1c7+r1c8+r1c9";
    let colons = format!("3x3::k:{}{}{}", "768:".repeat(2), "10753:".repeat(7), "2:".repeat(72));
    let pointers = format!("3<g<<<<<<{}", "0".repeat(72));
    assert_eq!([markings(&colons), markings(&pointers)], [markings(list), markings(list)]);
    assert_eq!(bincube("convert --format json", &format!("{0}\n{0}", list.replace(' ', "\n"))).json().len(), 2);
    assert_eq!(markings(&list.replace(' ', "\n")), markings(list));
    bincube("solve", &pointers.replacen('3', ">", 1)).exits(2).says("go round in a circle");
}

fn rows(name: &str) -> Vec<Value> {
    read(corpus(&format!("variants/{name}.jsonl"))).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn setters_puzzles_have_their_listed_solutions() {
    for name in ["setters", "rangsk", "sudokupad", "kaji", "tatham"] {
        let records =
            bincube(&format!("solve --format json --grace 2 {}", corpus(&format!("variants/{name}.jsonl"))), "").json();
        assert_eq!(records.len(), rows(name).len());
        for (record, row) in records.iter().zip(rows(name)) {
            let listed = json!({"puzzle": row["solution"].as_str().unwrap().replace(',', " "), "variant": "latin"});
            let digits = |puzzle: Value| bincube("convert --format triples", &puzzle.to_string()).exits(0).out;
            assert_eq!(record["verdict"], row["verdict"], "{}", row["name"]);
            assert_eq!(
                digits(json!({"puzzle": record["solutions"][0], "variant": "latin"})),
                digits(listed),
                "{}",
                row["name"]
            );
        }
    }
}

#[test]
#[ignore = "needs BINCUBE_CORPORA"]
fn a_killer_on_one_line_has_the_cages_of_its_document() {
    let sorted = |text: &str| -> BTreeSet<BTreeSet<String>> {
        markings(text)
            .iter()
            .map(|line| line.split(' ').map(String::from).collect::<BTreeSet<_>>())
            .filter(|words| words.len() > 2)
            .collect()
    };
    let both: Vec<_> =
        [rows("iss"), rows("iss_killers")].concat().into_iter().filter(|row| row["one_line"].is_string()).collect();
    assert!(both.len() > 50);
    for row in both {
        assert_eq!(sorted(row["one_line"].as_str().unwrap()), sorted(&row["puzzle"].to_string()), "{}", row["name"]);
    }
}
