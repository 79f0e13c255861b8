//! What users stored with a release still opens, and its seeds still give the same results.

use crate::run::*;

const BOARD_26: &str = "1 7 12 2 5 0 6 3 9 8 14 4 13 11 10 15";

fn stored(name: &str) -> String {
    format!("fixtures/released/{name}")
}

#[test]
fn seeds_give_the_same_puzzles() {
    let transcript = read(stored("seeds.txt"));
    for run in transcript.split("$ ").skip(1) {
        let (command, puzzles) = run.split_once('\n').unwrap();
        let records = bincube(&format!("{command} --format json"), "").exits(0).json();
        let made: Vec<_> = records.iter().map(|record| record["puzzle"].as_str().unwrap()).collect();
        assert_eq!(made, puzzles.lines().collect::<Vec<_>>(), "{command}");
    }
    let hunt = |variant| bincube(&format!("hardest --seed 7 --iterations 300 --variant {variant}"), "").exits(0).out;
    assert_eq!(hunt("classic") + &hunt("hyper"), read(stored("hardest.txt")));
}

#[test]
fn a_variant_file_a_puzzle_and_its_certificate_open() {
    let record: serde_json::Value = serde_json::from_str(&read(stored("puzzle.json"))).unwrap();
    let [clues, solution] = ["puzzle", "solution"].map(|field| record[field].as_str().unwrap());
    for input in [stored("puzzle.json"), format!("--variant {} {clues}", stored("variant.toml"))] {
        assert_eq!(bincube(&format!("solve --format line {input}"), "").exits(0).lines(), [solution]);
        let checked = bincube(&format!("check {input} --certificate {}", stored("certificate.json")), "");
        checked.exits(0).prints("the verdict is unique");
    }
}

#[test]
fn a_dataset_is_right_and_its_seed_repeats() {
    let checked = bincube(&format!("fifteen dataset --check {}", stored("dataset.csv")), "");
    checked.exits(0).prints("40 rows checked, 0 wrong");
    let again = bincube("fifteen dataset --count 40 --seed 1 --walk 30 --moves", "").exits(0);
    assert_eq!(again.out, read(stored("dataset.csv")));
}

#[test]
fn a_network_guides_the_search() {
    let flags = format!("--heuristic learned --network {} --margin 100", stored("network.safetensors"));
    bincube(&format!("fifteen solve {flags} --format line"), BOARD_26).exits(0).prints("26 ");
}

#[test]
fn a_checkpoint_resumes_along_the_same_curve() {
    let scratch = Scratch::new();
    std::fs::copy(root().join(stored("network.safetensors.checkpoint")), scratch.path("net.checkpoint")).unwrap();
    let train =
        format!("fifteen train --data {} --resume --epochs 4 -o {}", stored("dataset.csv"), scratch.path("net"));
    let figures = |curve: &str| curve.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<f64>>();
    let (now, then) = (figures(&bincube(&train, "").exits(0).out), figures(&read(stored("resumed-curve.txt"))));
    assert_eq!(now.len(), 16);
    // Processors round sums differently.
    assert!(now.iter().zip(&then).all(|(now, then)| (now - then).abs() <= 0.01 * then), "{now:?} {then:?}");
}
