//! The kinds of file that people keep their own puzzles in.

use crate::run::*;

/// Text of other editors, which is refused by name.
const REFUSED: [(&str, &str); 1] = [("06-futoshiki-list.txt", "\"C4;B4\" may be a rule")];

#[test]
fn each_file_gives_its_listed_result() {
    let cases = tsv(&read("fixtures/brought/expected.tsv"));
    assert!(cases.len() > 15);
    for case in &cases[1..] {
        let [file, command, verdict, solution, ..] = &case[..] else { panic!("{case:?}") };
        let in_folder = |word: &str| if word.contains('.') { format!("fixtures/brought/{word}") } else { word.into() };
        let command = command.split(' ').map(in_folder).collect::<Vec<_>>().join(" ");
        if let Some((_, cause)) = REFUSED.iter().find(|(name, _)| name == file) {
            let run = bincube(&format!("{command} --format line"), "").exits(2).says(cause);
            assert_eq!((run.lines(), run.err.lines().count()), (vec!["invalid"], 1));
            continue;
        }
        match &**verdict {
            "unique" => assert_eq!(
                bincube(&format!("{command} --format line"), "").exits(0).out.trim().replace('#', ""),
                *solution
            ),
            "right" => _ = bincube(&command, "").exits(0).prints("Correct"),
            "wrong" => _ = bincube(&command, "").exits(1).prints("cage"),
            _ => _ = bincube(&command, "").exits(0).prints("21 moves"),
        }
    }
}

#[test]
fn a_typo_in_a_list_of_cages_is_one_error_and_a_blank_line_changes_nothing() {
    for (file, line) in [("killer-one-typo.txt", 5), ("killer-last-typo.txt", 30)] {
        let run = bincube(&format!("solve --format line fixtures/brought/{file}"), "").exits(2);
        assert_eq!(run.says(&format!("{file}:{line}: ")).lines(), ["invalid"]);
    }
    let solved = bincube("solve --format line fixtures/killer.txt", "").out;
    assert_eq!(bincube("solve --format line fixtures/brought/killer-blank-line.txt", "").exits(0).out, solved);
}

#[test]
fn a_class_list_may_be_a_workbook() {
    for file in ["class.xlsx", "class.ods"] {
        let records = bincube(&format!("solve --format json fixtures/brought/{file}"), "").exits(0).json();
        assert_eq!([&records[0]["puzzle"], &records[1]["puzzle"]], [TUTORIAL, ESCARGOT]);
    }
}

#[test]
fn a_model_or_another_editors_link_is_one_error_that_names_it() {
    for (input, name) in [
        (read("models/four.lp"), "an LP file"),
        (read("models/four.mps"), "an MPS file"),
        ("https://puzz.link/p?nurikabe/3/3/3m1".into(), "puzz.link"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRd".into(), "Penpa"),
    ] {
        assert_eq!(bincube("solve", &input).exits(2).says(name).err.lines().count(), 1);
    }
}

#[test]
fn what_the_commands_print_reads_back() {
    for command in ["solve", "rate --path", "candidates", "repair", "explain"] {
        for input in ["11..............", "1...............", "1...\n....\n....\n....\ncage 5 r1c1 r1c2\n"] {
            let json = bincube(&format!("{command} --format json"), input).out;
            assert_eq!(
                bincube("convert --format json", &json).exits(0).out,
                bincube("convert --format json", input).out
            );
        }
    }
    for command in ["solve", "repair"] {
        bincube("convert --format line", &bincube(command, "11..............").out).exits(0);
    }
}
