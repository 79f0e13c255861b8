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

#[test]
fn outside_solvers_are_run_checked_and_stopped_in_time() {
    let run = bincube("compare fixtures/mixed.txt --backend cbc,glpk,scip --per-puzzle --format csv", "").exits(0);
    let verdicts = |name: &str| {
        run.lines()
            .iter()
            .filter(|line| line.contains(name))
            .map(|line| line.split(',').nth(2).unwrap())
            .collect::<Vec<_>>()
    };
    assert!(run.out.starts_with("puzzle,contender,verdict,seconds,decided_by,nodes,"));
    assert_eq!(verdicts(",dlx,"), ["unique", "unique", "multiple", "unsolvable"]);
    assert_eq!([verdicts("/cbc/"), verdicts("/glpk/")], [verdicts(",dlx,"), verdicts(",dlx,")]);
    assert!(verdicts("/scip/") == verdicts(",dlx,") || run.err.contains("scip is not installed"));
    let slow = bincube("compare --backend cbc,glpk --formulation big-m --time-limit 0.2 --format json", ESCARGOT)
        .exits(3)
        .json();
    assert_eq!([&slow[1]["undecided"], &slow[2]["undecided"]], [1, 1]);
}

#[cfg(unix)]
#[test]
fn an_outside_solver_that_lies_is_caught() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    let liar = scratch.file("cbc", "#!/bin/sh\necho 'Optimal - objective value 0' > report\n");
    std::fs::set_permissions(liar, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    command
        .args(["compare", "--backend", "cbc", TUTORIAL])
        .env("PATH", scratch.folder())
        .env("TMPDIR", scratch.folder());
    Run::of(command.output().unwrap()).exits(4).says("rule checker rejects the answer of ilp/cbc");
}
