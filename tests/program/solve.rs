use crate::run::*;

#[test]
fn every_case_gets_its_verdict_from_each_backend_and_formulation() {
    for case in &tsv(&read("fixtures/cases.tsv"))[1..] {
        for backend in BACKENDS {
            for (formulation, strategy) in
                [("reduced", "mip"), ("textbook", "mip"), ("reduced", "branch"), ("textbook", "branch")]
            {
                let flags = format!(
                    "--variant {} --backend {backend} --formulation {formulation} --strategy {strategy}",
                    case[1]
                );
                let run =
                    bincube(&format!("solve --format json {flags}"), &case[0]).exits(i32::from(case[2] != "unique"));
                let record = &run.json()[0];
                assert_eq!(
                    (record["verdict"].as_str().unwrap(), &record["cross_checked"]),
                    (&*case[2], &true.into()),
                    "{case:?} {flags}"
                );
                let solutions = ["unsolvable", "unique", "multiple"].iter().position(|word| *word == case[2]);
                assert_eq!(Some(record["solutions"].as_array().unwrap().len()), solutions);
            }
        }
    }
}

#[test]
fn every_fixture_gets_its_verdict() {
    for row in &tsv(&read("fixtures/expected.tsv"))[1..] {
        let run = bincube(&format!("solve fixtures/{} --variant {} --format verdict", row[0], row[1]), "");
        assert_eq!(run.lines().join(" "), row[2], "{row:?}: {}", run.err);
    }
}

#[test]
fn clashing_clues_name_both_cells_and_the_region() {
    bincube("solve", &format!("77{}", ".".repeat(79))).exits(1).prints("r1c1 and r1c2 both hold 7 in row 1");
    let in_window = format!("{}5{}5{}", ".".repeat(10), ".".repeat(19), ".".repeat(50));
    bincube("solve --variant windoku --format line", &in_window).exits(1).says("r2c2 and r4c4 both hold 5 in window 1");
}

#[test]
fn a_hyper_puzzle_read_as_classic_gets_a_hint() {
    bincube("solve fixtures/hyper.txt", "").exits(1).prints("try --variant hyper");
    bincube("solve fixtures/diagonal.txt --format line", "").exits(1).says("try --variant diagonal");
    assert!(!bincube("solve", &".".repeat(81)).out.contains("Hint"));
}

#[test]
fn json_reports_each_engines_work() {
    let record = &bincube("solve --format json", TUTORIAL).exits(0).json()[0];
    assert_eq!((&record["source"], &record["variant"]), (&"stdin:1".into(), &"classic".into()));
    assert_eq!((&record["puzzle"], &record["solutions"][0]), (&TUTORIAL.into(), &TUTORIAL_SOLVED.into()));
    assert_eq!(record["engines"]["ilp"]["backend"], BACKENDS[0]);
    let forced = &bincube("solve --format json --engine dlx", &TUTORIAL_SOLVED.replace('5', ".")).json()[0];
    assert_eq!(forced["engines"]["dlx"]["nodes"], 1 + 9);
    let ilp =
        |line| bincube("solve --format json --engine ilp --strategy mip", line).json()[0]["engines"]["ilp"].clone();
    assert_eq!(ilp(TUTORIAL_SOLVED)["decided_by"], "clues");
    let hard = ilp(ESCARGOT);
    assert!(
        hard["simplex_iterations"].as_u64() > Some(0)
            && hard["nodes"].as_u64() > Some(0)
            && hard["decided_by"] != "presolve"
    );
}

#[test]
fn one_engine_alone_is_not_cross_checked() {
    for engine in ["ilp", "dlx"] {
        let record = &bincube(&format!("solve --format json --engine {engine}"), TUTORIAL).exits(0).json()[0];
        assert_eq!(record["cross_checked"], false);
        assert_eq!(record["engines"].as_object().unwrap().keys().collect::<Vec<_>>(), [engine]);
    }
}

#[test]
fn a_bad_line_is_named_and_the_batch_goes_on_in_order() {
    let input = format!("{TUTORIAL}\n{}\n{AMBIGUOUS}\n1.....2..3.....4\n", &TUTORIAL[1..]);
    let run = bincube("solve --format line --threads 3", &input).exits(2).says("stdin:2: found 80 cells");
    assert_eq!(run.lines(), [TUTORIAL_SOLVED, "invalid", "multiple", "1243342143122134"]);
}

#[test]
fn a_time_limit_gives_undecided_and_outranks_a_negative_verdict() {
    for backend in BACKENDS {
        let run = bincube(
            &format!("solve --format verdict --time-limit 0 --backend {backend}"),
            &format!("{ESCARGOT}\n11.............."),
        )
        .exits(3);
        assert_eq!(run.lines(), ["undecided", "unsolvable"]);
    }
    for limit in ["-1", "nan", "inf", "soon"] {
        bincube(&format!("solve --time-limit {limit}"), TUTORIAL).exits(2).says("seconds");
    }
}

#[test]
fn a_puzzle_may_be_typed_in_place_even_with_dashes() {
    for blank in [".", "-", "0"] {
        assert_eq!(
            bincube(&format!("solve {} --format line", TUTORIAL.replace('.', blank)), "").exits(0).lines(),
            [TUTORIAL_SOLVED]
        );
    }
}

#[test]
fn missing_and_empty_inputs_are_errors() {
    bincube("solve nowhere.txt fixtures/tutorial.txt --format line", "")
        .exits(2)
        .says("nowhere.txt: there is no such file")
        .prints(TUTORIAL_SOLVED);
    bincube("solve", "").exits(2).says("no puzzle");
    bincube("solve", "Dear reader").exits(2).says("no puzzle");
    bincube("solve fixtures", "").exits(2).says("folder");
    bincube("solve --variant killer", TUTORIAL).exits(2).says("classic, hyper");
    bincube("solve --order 11", TUTORIAL).exits(2);
    bincube("solve fixtures/six.txt", "").exits(0).says("2 rows by 3 columns");
}

#[test]
fn a_malformed_variant_file_names_its_file_and_line() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.toml", &read("models/classic.toml").replace("\"columns\"", "\"colums\""));
    bincube(&format!("solve --variant {file}"), TUTORIAL).exits(2).says("mine.toml: line 11: unknown variant `colums`");
}

#[test]
fn results_keep_the_inputs_symbols() {
    let letters = |line: &str| {
        line.bytes().map(|byte| if byte == b'.' { '.' } else { (byte - b'1' + b'A') as char }).collect::<String>()
    };
    assert_eq!(bincube("solve --format line", &letters(TUTORIAL).to_lowercase()).lines(), [letters(TUTORIAL_SOLVED)]);
}

#[test]
fn solutions_read_back_from_every_grid_format() {
    for format in ["grid", "line", "xml", "triples"] {
        let written = bincube(&format!("solve --format {format}"), &format!("{TUTORIAL}\n{TUTORIAL}")).exits(0);
        assert_eq!(bincube("convert --format line", &written.out).exits(0).lines(), [TUTORIAL_SOLVED; 2]);
    }
}

#[test]
fn the_grid_tells_clues_from_answers_and_shades_windows_without_colour() {
    let run =
        bincube("solve fixtures/hyper.txt --variant hyper", "").exits(0).prints("│[1]░6░░5░│░3░ 2 ░9░│░4░[7][8]│");
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn a_users_text_stays_text_in_svg_and_csv() {
    let scratch = Scratch::new();
    let variant = hostile_variant(&scratch);
    let svg = bincube(&format!("solve --format svg --variant {variant}"), TUTORIAL)
        .exits(0)
        .prints("&lt;/script&gt;&lt;b&gt;&amp;");
    assert!(!svg.out.contains("<b>"));
    assert_eq!(svg.out.matches("font-weight=\"bold\"").count(), 21);
    bincube(&format!("solve --format csv --variant {variant}"), TUTORIAL).prints(",\"'=</script><b>&\"\"x\"\",y\",");
}

#[test]
fn at_every_size_the_slower_engine_gets_only_its_grace() {
    let empty = ".".repeat(625);
    for flags in ["", "--strategy branch", "--backend microlp", "--backend microlp --strategy branch"] {
        let record = &bincube(&format!("solve --grace 0 --format json {flags}"), &empty).exits(3).json()[0];
        assert_eq!((&record["verdict"], &record["cross_checked"]), (&"multiple".into(), &false.into()));
        let reason = "from DLX alone and not cross-checked, since ILP is undecided: its grace period ran out";
        assert_eq!(record["reason"], reason);
    }
    bincube("solve --grace 0", ESCARGOT).exits(3).prints("ILP is undecided: its grace period ran out");
    bincube("solve --grace 60", ESCARGOT).exits(0).prints("Both engines agree");
    bincube("solve --grace -1", ESCARGOT).exits(2).says("0 or more");
}

#[test]
fn sparse_jigsaws_stall_no_command() {
    for input in ["fixtures/stalls/sparse-jigsaw.tsv", "--variant jigsaw fixtures/stalls/built-in-jigsaw.txt"] {
        let record = &bincube(&format!("solve --format json {input}"), "").exits(1).json()[0];
        assert_eq!((&record["verdict"], &record["cross_checked"]), (&"multiple".into(), &true.into()));
        assert!(record["engines"]["dlx"]["nodes"].as_u64().unwrap() < 200_000, "{record}");
        assert_eq!(bincube(&format!("rate --format json {input}"), "").exits(0).json()[0]["verdict"], "multiple");
        let repair = &bincube(&format!("repair --time-limit 3 --format json {input}"), "").json()[0];
        assert_eq!(repair["repaired_verdict"], "unique");
    }
}
