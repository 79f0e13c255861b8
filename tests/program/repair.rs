use serde_json::Value;

use crate::run::*;

fn cells(list: &Value) -> Vec<usize> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|entry| 9 * (entry["row"].as_u64().unwrap() as usize - 1) + entry["column"].as_u64().unwrap() as usize - 1)
        .collect()
}

fn keeping(line: &str, keep: impl Fn(usize) -> bool) -> String {
    line.char_indices().map(|(at, symbol)| if keep(at) { symbol } else { '.' }).collect()
}

fn verdicts(lines: impl Iterator<Item = String>) -> Vec<String> {
    bincube("solve --engine dlx --format verdict", &lines.collect::<Vec<_>>().join("\n"))
        .lines()
        .into_iter()
        .map(String::from)
        .collect()
}

#[test]
fn an_unsolvable_puzzle_loses_the_fewest_clues_and_shows_an_irreducible_conflict() {
    let cases = tsv(&read("fixtures/cases.tsv"));
    let three_clashes = format!("11{}22{}33", ".".repeat(37), ".".repeat(38));
    let unsolvable = cases.iter().filter(|case| case[2] == "unsolvable" && case[1] == "classic").map(|case| &case[0]);
    for (puzzle, fewest) in unsolvable.chain([&three_clashes]).zip([1, 1, 1, 2, 1, 3]) {
        for backend in BACKENDS {
            let repair =
                bincube(&format!("repair --format json --backend {backend}"), puzzle).exits(0).json().remove(0);
            let (removed, conflict) = (cells(&repair["remove"]), cells(&repair["conflict"]));
            assert_eq!((removed.len(), &repair["optimal"]), (fewest, &true.into()), "{puzzle}");
            assert_eq!(repair["repaired"], keeping(puzzle, |at| !removed.contains(&at)));
            assert_eq!(
                bincube("solve --engine ilp --format verdict", &keeping(puzzle, |at| conflict.contains(&at))).lines(),
                ["unsolvable"]
            );
            let smaller = conflict.iter().map(|spared| keeping(puzzle, |at| at != *spared && conflict.contains(&at)));
            assert!(
                !verdicts(smaller.chain([repair["repaired"].as_str().unwrap().into()])).contains(&"unsolvable".into())
            );
        }
    }
}

#[test]
fn an_ambiguous_puzzle_gains_the_fewest_clues() {
    let mut sizes = Vec::new();
    for case in tsv(&read("fixtures/cases.tsv"))
        .iter()
        .filter(|case| ["2", "26", "3881"].contains(&&*case[3]) && case[0].len() == 81)
    {
        let repair = bincube("repair --format json", &case[0]).exits(0).json().remove(0);
        let solution = bincube("solve --format line", repair["repaired"].as_str().unwrap()).exits(0).out;
        let added = cells(&repair["add"]).len();
        // No choice of fewer cells from that solution will do.
        let choices = (1..added).fold(vec![vec![]], |choices: Vec<Vec<usize>>, _| {
            choices
                .iter()
                .flat_map(|choice| {
                    (choice.last().map_or(0, |last| last + 1)..81).map(move |next| [&choice[..], &[next]].concat())
                })
                .collect()
        });
        let tries = choices
            .iter()
            .map(|choice| keeping(solution.trim(), |at| case[0].as_bytes()[at] != b'.' || choice.contains(&at)));
        assert!(verdicts(tries).iter().all(|verdict| verdict == "multiple"));
        sizes.push(added);
    }
    assert!(sizes.len() == 3 && sizes[0] > 1 && sizes[1] == 1, "{sizes:?}");
}

#[test]
fn the_empty_4x4_needs_the_known_minimum_for_its_grid() {
    for backend in BACKENDS {
        let repair =
            bincube(&format!("repair --format json --backend {backend}"), "................").exits(0).json().remove(0);
        assert_eq!((repair["add"].as_array().unwrap().len(), &repair["lower_bound"]), (4, &4.into()));
    }
}

#[test]
fn a_sound_puzzle_is_left_alone() {
    assert_eq!(bincube("repair --format line", TUTORIAL).exits(0).lines(), [TUTORIAL]);
}

#[test]
fn running_out_of_time_gives_a_bound_and_no_claim_of_optimality() {
    let repair = bincube("repair --format json --time-limit 3", &".".repeat(81)).exits(3).json().remove(0);
    assert_eq!(repair["optimal"], false);
    assert!(repair["lower_bound"].as_u64().unwrap() < repair["add"].as_array().unwrap().len() as u64);
    bincube("solve --engine dlx", repair["repaired"].as_str().unwrap()).exits(0);
}

#[test]
fn a_board_of_zeros_and_ones_gets_clues_by_their_values() {
    let board = "board 2x2 digits 0..1\nholes r1c1\nsum 0 r1c2 r2c1\n";
    let repair = bincube("repair --format json", board).exits(0).json().remove(0);
    assert_eq!([&repair["add"][0]["row"], &repair["add"][0]["column"]], [2, 2]);
    let value = repair["add"][0]["digit"].as_u64().unwrap();
    assert!(repair["repaired"].as_str().unwrap().ends_with(&value.to_string()));
    assert!(bincube("repair", board).exits(0).out.contains(&format!("Add 1 clue: r2c2={value}.")));
}

#[test]
fn an_extra_cell_gets_its_value_from_a_rule() {
    let repair = with_rules("repair --format json", &["cell y in 2..3"], TUTORIAL).exits(0).json().remove(0);
    assert!(["y in 2", "y in 3"].contains(&repair["add_markings"][0].as_str().unwrap()));
    assert_eq!(repair["repaired_verdict"], "unique");
}

#[test]
fn a_repaired_genre_does_not_repeat_its_own_rules() {
    let puzzle = "https://puzz.link/p?kakuro/3/3/l9-m-4lhcgi\nr2c2 < r2c3\nr3c2 > r3c3\n";
    let text = bincube("repair", puzzle).exits(0).out;
    let (_, repaired) = text.split_once("Remove 1 marking: equation1 (r2c2 < r2c3).").unwrap();
    assert!(repaired.contains("r3c2 > r3c3") && !repaired.contains("cage"), "{text}");
}
