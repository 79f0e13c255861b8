//! The lesson's sections on bounds, prices, branch and bound, and cuts.

use serde_json::{Value, json};

use crate::run::*;

const EMPTY_FOUR: &str = "................";
const DIAGONAL: &str = "maximise r1c1 + r2c2 + r3c3 + r4c4";
/// Five places for a 1, each of which sees the next. Halves score 2.5, and a grid scores 2.
const RING: &str = "x_r1_c1_d1 + x_r1_c3_d1 + x_r2_c4_d1 + x_r4_c4_d1 + x_r4_c1_d1";
const ALL: &str = "bounds,prices,branch-and-bound,cuts";

fn explain(arguments: &str, rules: &[&str]) -> Run {
    with_rules(&format!("explain {arguments}"), rules, "").exits(0)
}

fn figures(arguments: &str, rules: &[&str]) -> Value {
    explain(&format!("{arguments} --format json"), rules).json().remove(0)
}

/// On one line, so that a sentence can be looked for.
fn prose(arguments: &str, rules: &[&str]) -> Run {
    let run = explain(arguments, rules);
    Run { out: run.out.split_whitespace().collect::<Vec<_>>().join(" "), ..run }
}

#[test]
fn every_section_sees_the_same_gap_in_either_direction() {
    let objectives =
        [(format!("maximise {RING}"), 2.5, 2), (format!("minimise 7 - {}", RING.replace('+', "-")), 4.5, 5)];
    for backend in BACKENDS {
        for (objective, bound, optimum) in &objectives {
            let figures = figures(&format!("{EMPTY_FOUR} --sections {ALL} --backend {backend}"), &[objective]);
            assert_eq!([&figures["lp_bound"], &figures["bounds_by_round"][0]], [*bound; 2], "{figures}");
            assert_eq!(figures["price_bound"], bound.to_string());
            for found in [&figures["optimum"], &figures["depth_first"]["optimum"], &figures["best_first"]["optimum"]] {
                assert_eq!(found, optimum, "{figures}");
            }
            assert_eq!(figures["bounds_by_round"].as_array().unwrap().last(), Some(&json!(f64::from(*optimum))));
        }
    }
}

/// Each line `2 × name: x + y = 1` of the sum, as its price, its variables and its right-hand side.
fn priced_rows(text: &str) -> Vec<(f64, Vec<String>, f64)> {
    let number = |word: &str| word.trim().replace('−', "-").parse::<f64>().unwrap();
    let read = |line: &str| {
        let (price, rest) = line.split_once(" × ")?;
        let (sum, rhs) = rest.split_once(": ")?.1.split_once(" = ")?;
        Some((number(price), sum.split(" + ").map(String::from).collect(), number(rhs)))
    };
    text.lines().filter_map(read).collect()
}

fn charge(rows: &[(f64, Vec<String>, f64)], name: &String) -> f64 {
    rows.iter().filter(|(_, names, _)| names.contains(name)).map(|(price, ..)| price).sum()
}

#[test]
fn the_printed_prices_are_whole_and_prove_the_printed_bound() {
    for backend in BACKENDS {
        let arguments = format!("{EMPTY_FOUR} --sections prices --backend {backend}");
        let rows = priced_rows(&explain(&arguments, &[DIAGONAL]).prints("the objective is at most 14.").out);
        assert!(rows.iter().all(|(price, ..)| price.fract() == 0.0), "{rows:?}");
        assert_eq!(rows.iter().map(|(price, _, rhs)| price * rhs).sum::<f64>(), 14.0);
        for (row, column, digit) in (0..64).map(|at| (at / 16 + 1, at / 4 % 4 + 1, at % 4 + 1)) {
            let weight = if row == column { digit.into() } else { 0.0 };
            assert!(charge(&rows, &format!("x_r{row}_c{column}_d{digit}")) >= weight);
        }
    }
}

#[test]
fn what_the_clues_score_is_part_of_the_bound() {
    let figures = figures("1............... --sections bounds,prices", &[DIAGONAL]);
    assert_eq!((&figures["optimum"], &figures["price_bound"]), (&json!(12), &json!("12")));
}

#[test]
fn an_unsolvable_puzzle_gets_a_farkas_sum_with_or_without_an_objective() {
    for backend in BACKENDS {
        for rules in [&[][..], &[DIAGONAL]] {
            // Both 1 and 2 can stand only in r1c1.
            let run = explain(&format!("......12.1...2.. --sections prices --backend {backend}"), rules);
            let rows = priced_rows(&run.prints("Farkas").out);
            assert!(rows.len() > 1 && rows.iter().map(|(price, _, rhs)| price * rhs).sum::<f64>() < 0.0, "{rows:?}");
            assert!(rows.iter().flat_map(|(_, names, _)| names).all(|name| charge(&rows, name) >= 0.0), "{rows:?}");
        }
    }
}

#[test]
fn the_half_integral_vertex_is_cut_off() {
    for backend in BACKENDS {
        let arguments = format!("fixtures/half-integral.txt --sections cuts --backend {backend}");
        let figures = figures(&arguments, &[]);
        assert_eq!((&figures["cuts"], &figures["bounds_by_round"]), (&json!(["odd cycle"]), &json!([17.0, 0.0])));
        prose(&arguments, &[]).prints("its left side is 2.5").prints("so the solution is unique");
    }
}

#[test]
fn a_section_with_nothing_to_show_is_left_out() {
    let run = explain(&format!("fixtures/four.txt --sections {ALL}"), &[]);
    assert_eq!(run.err.matches("has nothing to show").count(), 4, "{run:?}");
    let scratch = Scratch::new();
    let page = scratch.path("handout.html");
    explain(&format!("{EMPTY_FOUR} --handout --html {page}"), &[&format!("maximise {RING}")]);
    assert!(ALL.split(',').all(|name| !read(&page).contains(&format!("id=\"{name}\""))));
}

#[test]
fn a_lesson_that_runs_out_of_time_claims_no_optimum() {
    let arguments = format!("explain {} --sections {ALL} --time-limit 0.000001 --format json", ".".repeat(81));
    let figures = with_rules(&arguments, &[DIAGONAL], "").exits(3).json().remove(0);
    assert!(figures["optimum"].is_null() && figures["depth_first"]["optimum"].is_null(), "{figures}");
}

#[test]
fn the_two_orders_reach_one_optimum_and_say_why_they_prune() {
    let rules = ["anti-knight", "maximise 4*r2c1 + 4*r2c3 + 7*r2c4 + 7*r3c1 + 9*r3c3 + r4c3"];
    let run = prose(&format!("{EMPTY_FOUR} --sections bounds,branch-and-bound"), &rules);
    assert_eq!(run.out.matches("the incumbent, 99, is optimal").count(), 2, "{run:?}");
    run.prints("The optimum is 99").prints("It breaks").prints("integral: the new incumbent").prints("can't beat");
}

#[test]
fn the_lp_file_on_the_page_has_the_objective() {
    let scratch = Scratch::new();
    let page = scratch.path("lesson.html");
    explain(&format!("{EMPTY_FOUR} --sections your-turn --html {page}"), &["maximise 5*x_r1_c1_d2"]);
    assert!(std::fs::read_to_string(page).unwrap().contains(r"Maximize\n objective: 5 x_r1_c1_d2"));
}

#[test]
fn the_solutions_of_the_cross_check_are_not_shown_as_optimal() {
    let lesson = explain(&format!("{EMPTY_FOUR} --sections search"), &[DIAGONAL]).out;
    assert!(!lesson.split_once("The cross-check").unwrap().1.contains("maximise"), "{lesson}");
}
