use crate::run::*;

const MEALS: &str = "fixtures/covers/meals.dlx";
const QUEENS: &str = "fixtures/covers/queens-8.dlx";
const LANGFORD: &str = "fixtures/covers/langford-9.dlx";

#[test]
fn each_verdict_has_the_exit_code_of_solve() {
    for backend in BACKENDS {
        for strategy in ["auto", "mip", "branch", "learn"] {
            let command = format!("cover --format verdict --backend {backend} --strategy {strategy}");
            assert_eq!(bincube(&command, &read(MEALS)).exits(0).lines(), ["unique"]);
            assert_eq!(bincube(&command, "a b\na\nb\na b").exits(1).lines(), ["multiple"]);
            assert_eq!(bincube(&command, "a b\na").exits(1).lines(), ["unsolvable"]);
        }
    }
    bincube(&format!("cover {LANGFORD} --time-limit 0"), "").exits(3).prints("undecided: the time limit");
}

#[test]
fn the_examples_have_their_counts() {
    let files = format!("{QUEENS} {LANGFORD} fixtures/covers/cycle-colourings.dlx");
    for threads in [1, 2] {
        let run = bincube(&format!("cover {files} --count --threads {threads}"), "");
        assert_eq!(run.exits(0).lines(), ["92", "0", "4098"]);
    }
}

#[test]
fn both_engines_list_the_same_covers() {
    let by = |engine: &str| bincube(&format!("cover {QUEENS} --list --engine {engine}"), "").exits(0);
    assert_eq!(by("dlx").lines().len(), 92);
    assert_eq!(by("dlx").out, by("ilp").out);
}

#[test]
fn a_count_says_what_it_has_not_proven() {
    assert_eq!(bincube(&format!("cover {QUEENS} --count --limit 7"), "").exits(3).lines(), ["7+"]);
    let run = bincube("cover fixtures/covers/cycle-colourings.dlx --count --engine both --grace 0 --strategy mip", "");
    assert_eq!(run.exits(3).says("not cross-checked, since ILP stopped: its grace").lines(), ["4098"]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let long_name = "x".repeat(101);
    for (text, message) in [
        ("| title\n\na b\na\nb c", "stdin:5: the item \"c\" is unknown"),
        ("a b a", "stdin:1: the item \"a\" is repeated"),
        ("a | s\na s:1 s:1", "stdin:2: the item \"s\" is repeated"),
        ("2|A b", "stdin:1: \"2|A\" has a multiplicity"),
        ("b 1:3|A", "stdin:1: \"1:3|A\" has a multiplicity"),
        ("a | s\na:red", "stdin:2: \"a:red\" gives a colour to a primary item"),
        ("a | s\na s:", "stdin:2: \"s:\" lacks a colour"),
        ("a | s | t", "stdin:1: the line of items has a second |"),
        ("a |s", "stdin:1: the | in \"|s\" needs a space"),
        ("a\na | why", "stdin:2: an option can't hold a |"),
        ("| only a comment", "no line of items"),
        (long_name.as_str(), "limit of 100 characters"),
    ] {
        bincube("cover", text).exits(2).says(message);
    }
}

#[test]
fn a_file_from_windows_or_a_terminal_reads_as_a_clean_one() {
    let text = "\u{feff}\x1b[32m| title\x1b[0m\r\n a\tb\u{a0}| s\r\n\r\na s:é\u{200b}\r\nb s:é\r\n\x1a";
    assert_eq!(bincube("cover --format line", text).exits(0).lines(), ["a s:é | b s:é"]);
}

#[test]
fn an_option_without_a_primary_item_gets_a_note() {
    let run = bincube("cover --format json", "a | s\ns\na").exits(0).says("stdin:2: the option \"s\" has no primary");
    assert_eq!(run.json()[0]["lines"], serde_json::json!([[3]]));
}

#[test]
fn any_names_give_a_model_that_another_solver_reads() {
    let scratch = Scratch::new();
    let file = scratch.file("odd.dlx", "1e5 a+b a-b é End | \\s\n1e5 a+b \\s:<=\na-b é End \\s:<=\na-b \\s:>=\n");
    for (format, flag) in [("lp", "--lp"), ("mps", "--freemps")] {
        let model = scratch.path(&format!("odd.{format}"));
        bincube(&format!("model {file} --format {format} -o {model}"), "").exits(0);
        let glpsol = Run::of(std::process::Command::new("glpsol").args([flag, &model]).output().unwrap());
        glpsol.exits(0).prints("INTEGER OPTIMAL SOLUTION FOUND");
    }
}

#[test]
fn compare_and_model_take_covers_but_no_flag_of_a_puzzle() {
    let command = format!("compare {MEALS} {QUEENS} --strategy mip,learn --repeat 3 --format json");
    let records = bincube(&command, "").exits(0).json();
    assert_eq!(records.len(), 3);
    assert!(records.iter().all(|record| record["agreed"] == 2 && record["unique"] == 1 && record["multiple"] == 1));
    bincube(&format!("compare {MEALS} --variant hyper"), "").exits(2).says("--variant is for puzzles");
    bincube(&format!("model {MEALS} --drop box"), "").exits(2).says("--drop is for puzzles");
    bincube(&format!("solve {MEALS}"), "").exits(2).says("bincube cover");
}

#[test]
fn a_puzzle_has_one_cover_for_each_solution() {
    let empty = ".".repeat(16);
    for rules in [
        &[][..],
        &["cage 6 r1c1 r1c2 r2c1", "thermo r3c1 r3c2"],
        &["r1c1 + r2c3 + r4c4 <= 6", "anti-knight"],
        &["r1c1 = 1 or r2c2 > r3c3", "regex 1.*4 r1c1..r1c4"],
        &["cell y in 0..1", "r1c1 + y = 4"],
    ] {
        let text = with_rules("convert --format dlx", rules, &empty).exits(0).out;
        let count = with_rules("count", rules, &empty).exits(0).out;
        assert_eq!(bincube("cover --count --engine dlx", &text).exits(0).out, count, "{rules:?}");
    }
    let text = bincube("convert --format dlx", TUTORIAL).exits(0).out;
    bincube("cover", &text).exits(0).prints("  r1c1 row1_9 col1_9 box1_9\n");
}

#[test]
fn what_items_cannot_state_is_refused() {
    let empty = ".".repeat(16);
    with_rules("convert --format dlx", &["connected 1,2"], &empty).exits(2).says("connected");
    with_rules("convert --format dlx", &["maximise r1c1"], &empty).exits(2).says("objective");
    bincube("convert --format dlx", &format!("{TUTORIAL}\n{ESCARGOT}")).exits(2).says("one puzzle");
}
