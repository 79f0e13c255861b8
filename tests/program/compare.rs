use crate::run::*;

#[test]
fn every_combination_gets_a_record() {
    let flags = format!("--backend {} --formulation reduced,textbook", BACKENDS.join(","));
    let records = bincube(&format!("compare --format json {flags}"), &format!("{AMBIGUOUS}\n{ESCARGOT}\n{TUTORIAL}"))
        .exits(0)
        .json();
    assert_eq!(records.len(), 1 + 2 * BACKENDS.len());
    for record in &records {
        assert_eq!([&record["agreed"], &record["unique"], &record["multiple"]], [3, 2, 1]);
        let seconds =
            ["median", "p95", "worst", "total"].map(|name| record[format!("{name}_seconds")].as_f64().unwrap());
        assert!(seconds.is_sorted() && seconds[0] > 0.0);
        assert_eq!(record["hardest"][0]["seconds"], record["worst_seconds"]);
    }
    let nodes = |line| bincube("solve --engine dlx --format json", line).json()[0]["engines"]["dlx"]["nodes"].as_u64();
    assert_eq!(records[0]["nodes"].as_u64(), [AMBIGUOUS, ESCARGOT, TUTORIAL].map(nodes).into_iter().sum());
}

#[test]
fn undecided_puzzles_are_not_counted_as_agreed() {
    bincube("compare --time-limit 0", ESCARGOT).exits(3).prints("all agree on 0, some are undecided on 1");
}

#[test]
fn csv_has_a_header_and_a_row_for_each_engine() {
    let run = bincube("compare --format csv", TUTORIAL).exits(0).prints("median_seconds");
    assert_eq!(
        run.lines().iter().map(|line| line.split(',').nth(1).unwrap()).collect::<Vec<_>>(),
        ["engine", "dlx", "ilp"]
    );
}

#[test]
fn every_step_of_our_search_agrees_and_probing_saves_lps() {
    let run = bincube("compare --steps --strategy branch --format json fixtures/mixed.txt -", ESCARGOT).exits(0);
    let records = run.json();
    let step = |name: &str| {
        records.iter().find(|record| record["name"].as_str().unwrap().ends_with(&format!("/branch/{name}"))).unwrap()
    };
    assert_eq!((records.len(), &records[0]["agreed"]), (7, &5.into()));
    let count = |name: &str, counter: &str| step(name)[counter].as_u64().unwrap();
    // Only HiGHS can start from the last basis.
    if cfg!(feature = "highs") {
        assert!(count("+warm-start", "simplex_iterations") < count("plain", "simplex_iterations"));
    }
    assert!((1..count("+look-ahead", "lp_solves")).contains(&count("+probing", "lp_solves")));
}
