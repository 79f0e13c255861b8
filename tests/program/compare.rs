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
    bincube("compare --time-limit 0", ESCARGOT)
        .exits(3)
        .prints("1 puzzle: all are undecided on 1.\nThere is no winner");
}

#[cfg(feature = "highs")]
#[test]
fn an_option_reaches_highs_or_is_refused_or_noted() {
    let record = |flags: &str| bincube(&format!("compare --format json {flags}"), TUTORIAL).exits(0).json().remove(1);
    assert_eq!(record("")["decided_by"]["presolve"], 1);
    let without = record("--option presolve=off --option mip_rel_gap=0");
    assert_eq!(without["options"], "presolve=off mip_rel_gap=0");
    assert!(without["decided_by"]["presolve"].is_null() && without["unique"] == 1);
    bincube("compare --option time_limit=0", TUTORIAL)
        .exits(3)
        .prints("ran with time_limit=0")
        .prints("some are undecided");
    let scratch = Scratch::new();
    bincube(&format!("compare --option log_file={}", scratch.path("log")), TUTORIAL).exits(0);
    assert!(read(scratch.path("log")).contains("Solving report"));
    for (option, message) in [
        ("presolv=off", "no option \"presolv\""),
        ("presolve=perhaps", "refuses \"perhaps\""),
        ("presolve", "a name and a value"),
        ("random_seed=-1", "from 0 to"),
        ("mip_rel_gap=", "takes a number"),
        ("threads=1 --option threads=2", "twice"),
    ] {
        bincube(&format!("compare --backend microlp --option {option}"), "").exits(2).says(message);
    }
    bincube("compare --option presolve=off --backend highs,microlp --strategy learn,mip", TUTORIAL)
        .exits(0)
        .says("no effect on ilp/highs/reduced/learn, ilp/microlp/reduced/learn, ilp/microlp/reduced/mip");
}

#[test]
fn each_run_is_shuffled_in_a_way_of_its_own_that_repeats() {
    let work = |flags: &str, contender: usize| -> Vec<u64> {
        let rows = bincube(&format!("compare --strategy learn --per-puzzle --format json {flags}"), ESCARGOT).exits(0);
        let counter = ["nodes", "conflicts"][contender];
        rows.json().iter().skip(contender).step_by(2).map(|row| row[counter].as_u64().unwrap()).collect()
    };
    for contender in [0, 1] {
        let runs = work("--repeat 4", contender);
        assert_eq!(runs[..1], work("", contender));
        assert_eq!(runs[..3], work("--repeat 3 --threads 1", contender));
        assert!(runs.iter().any(|&count| count != runs[0]));
    }
}

#[test]
fn shuffled_runs_agree_on_every_kind_of_model_and_give_the_spread() {
    let flags = "compare --repeat 3 --strategy mip,branch,learn --format json";
    for rules in [&["cage 7 r1c1 r1c2 r2c1"][..], &["maximise r1c1 + 2*r2c3"], &["connected 1,2,3", "r2c2 = 4"]] {
        for record in with_rules(flags, rules, &".".repeat(16)).exits(0).json() {
            assert_eq!([&record["puzzles"], &record["agreed"], &record["runs"]], [1, 1, 3]);
            let mut runs: Vec<f64> = serde_json::from_value(record["run_seconds"].clone()).unwrap();
            runs.sort_by(f64::total_cmp);
            let spread =
                ["best_run", "total", "worst_run"].map(|name| record[format!("{name}_seconds")].as_f64().unwrap());
            assert_eq!(runs, spread);
        }
    }
}

#[test]
fn a_page_gives_the_command_as_a_shell_needs_it() {
    let page = with_rules("compare --repeat 2 --format html", &["r1c1 + r1c2 = 3"], &".".repeat(16)).exits(0);
    page.prints("--rule &#x27;r1c1 + r1c2 = 3&#x27;").prints("The spread");
}

#[test]
fn a_strategy_that_an_outside_solver_lacks_gets_a_note() {
    for strategies in ["learn", "mip,learn"] {
        bincube(&format!("compare --backend cbc --strategy {strategies}"), TUTORIAL)
            .exits(0)
            .says("cbc can only search by itself, so it runs as mip, not as learn");
    }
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
