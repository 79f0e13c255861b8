use crate::run::*;

#[test]
fn every_case_has_its_count() {
    for case in &tsv(&read("fixtures/cases.tsv"))[1..] {
        let run = bincube(&format!("count --limit 5000 --variant {}", case[1]), &case[0]);
        assert_eq!(run.exits(if case[3].ends_with('+') { 3 } else { 0 }).lines(), [&case[3]]);
    }
}

#[test]
fn the_empty_4x4_has_288_solutions_by_either_engine() {
    for backend in BACKENDS {
        for engine in ["dlx", "ilp", "both"] {
            assert_eq!(
                bincube(&format!("count --engine {engine} --backend {backend}"), &".".repeat(16)).exits(0).lines(),
                ["288"]
            );
        }
    }
}

#[test]
fn a_count_that_was_cut_short_has_a_plus() {
    assert_eq!(bincube("count --engine both --limit 7", &".".repeat(16)).exits(3).lines(), ["7+"]);
    bincube("count --time-limit 0", &".".repeat(81)).exits(3).prints("+").says("time limit");
}

#[test]
fn highs_finds_the_solutions_that_it_once_denied() {
    let cases = read("fixtures/highs-wrong.jsonl");
    let counts: Vec<String> = cases
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["count"].to_string())
        .collect();
    for flags in ["--engine ilp --strategy mip", "--engine both --strategy branch"] {
        let run = bincube(&format!("count fixtures/highs-wrong.jsonl {flags}"), "").exits(0);
        assert_eq!(run.lines(), counts, "{flags}");
    }
}

#[test]
fn an_equation_with_large_weights_is_counted() {
    let sum = "1009*r1c1 + 2003*r1c4 + 3001*r2c2 + 4001*r2c5 + 5003*r3c3 + 6007*r3c6 + 7001*r4c1 + 8009*r4c4";
    // In the tutorial's solution it comes to 197,212.
    for (limit, count) in [("<= 200000", "1"), ("= 197212", "1"), ("< 197212", "0"), ("!= 197212", "0")] {
        let run = with_rules("count fixtures/tutorial.txt", &[&format!("{sum} {limit}")], "");
        assert_eq!(run.exits(0).lines(), [count], "{limit}");
    }
}

#[test]
fn a_search_that_stops_for_size_does_not_blame_the_time_limit() {
    let mut puzzle = ". ".repeat(25 * 25);
    for line in 1..=25 {
        for [start, end] in
            [[format!("r{line}c1"), format!("r{line}c25")], [format!("r1c{line}"), format!("r25c{line}")]]
        {
            puzzle += &format!("\nskyscraper 9 {start}..{end}\nskyscraper 8 {end}..{start}");
        }
    }
    bincube("count --engine dlx", &puzzle).exits(3).says("DLX stopped: its automata would take too much memory");
    bincube("count --engine dlx --time-limit 0", &puzzle).exits(3).says("DLX stopped: the time limit was reached");
}
