use crate::run::*;

#[test]
fn the_tutorial_puzzle_reads_alike_from_every_format() {
    let files = std::fs::read_dir(root().join("fixtures/formats")).unwrap().map(|file| file.unwrap().file_name());
    let names: Vec<_> = files.map(|name| format!("fixtures/formats/{}", name.to_str().unwrap())).collect();
    assert_eq!(bincube(&format!("convert --format line {}", names.join(" ")), "").exits(0).lines(), vec![TUTORIAL; 10]);
}

#[test]
fn json_and_csv_carry_any_variant() {
    let scratch = Scratch::new();
    let own = scratch.file("own.toml", &read("models/hyper.toml").replace("name = \"hyper\"", "name = \"mine, too\""));
    for input in [
        "fixtures/hyper.txt --variant hyper".into(),
        format!("fixtures/hyper.txt --variant {own}"),
        "fixtures/jigsaw.tsv".into(),
        "fixtures/six.txt --variant six".into(),
    ] {
        let expected = bincube(&format!("solve {input} --format line"), "").exits(0).out;
        for writer in ["convert --format json", "convert --format csv", "solve --format json", "solve --format csv"] {
            let written = bincube(&format!("{writer} {input}"), "").exits(0);
            assert_eq!(bincube("solve --format line", &written.out).exits(0).out, expected, "{writer} {input}");
        }
    }
}

#[test]
fn the_flag_overrides_a_carried_variant_and_a_lost_variant_is_noted() {
    let json = bincube("convert fixtures/hyper.txt --variant hyper --format json", "").out;
    bincube("solve --variant classic --format verdict", &json).exits(1).prints("multiple");
    bincube("convert --format xml", &json).exits(0).says("doesn't hold a puzzle's variant");
}

#[test]
fn a_jigsaw_line_keeps_its_own_map() {
    assert_eq!(
        bincube("convert fixtures/jigsaw.tsv --format line --variant jigsaw", "").out,
        read("fixtures/jigsaw.tsv")
    );
}

#[test]
fn xml_counts_from_zero_in_decimal() {
    let xml = "<Sudoku order=\"4\"><Cell row=\"0\" column=\"3\">b</Cell></Sudoku>";
    bincube("convert --format xml", xml).prints("<Cell row=\"0\" column=\"3\">11</Cell>");
    assert!(bincube("convert --format line", xml).out.starts_with("...B."));
    assert!(
        bincube("convert --format line", "<Sudoku order='3'><Cell row='0' column='0'>0</Cell></Sudoku>")
            .out
            .starts_with("1.")
    );
}

#[test]
fn the_input_format_can_be_forced() {
    assert_eq!(
        bincube("convert --format line --input-format line", &"1.....2..3.....4\n".repeat(16)).exits(0).lines().len(),
        16
    );
    for format in ["xml", "json", "triples"] {
        bincube(&format!("convert --format line --input-format {format}"), TUTORIAL).exits(2);
    }
}

#[test]
fn a_second_family_that_tiles_the_grid_is_in_every_picture() {
    let (scratch, flags) = (Scratch::new(), "--variant fixtures/disjoint.toml");
    let puzzle = bincube(&format!("generate --seed 1 --format json {flags}"), "").exits(0).out;
    let solved = bincube("solve", &puzzle).exits(0);
    solved.prints("# d e f d e f d e f").prints("cells with the same letter form a group");
    assert_eq!(bincube("convert --format svg", &puzzle).exits(0).out.matches(">e</text>").count(), 9);
    bincube(&format!("explain --html {}", scratch.path("page")), &puzzle).exits(0).prints("This variant has 9 groups");
    assert!(read(scratch.path("page")).contains("currentColor"));
    bincube(&format!("convert --format pdf -o {}", scratch.path("book")), &puzzle).exits(0);
    let text = crate::generate::pdf_tool("pdftotext", &scratch.path("book"));
    assert_eq!(text.split_whitespace().filter(|word| *word == "e").count(), 2 * 9, "{text}");
}

#[test]
fn a_line_carries_the_built_in_jigsaw_and_other_losses_are_told() {
    let jigsaw = bincube("generate --variant jigsaw --seed 1 --format line", "").exits(0);
    assert_eq!(jigsaw.err, "");
    bincube("solve --format verdict", &jigsaw.out).exits(0);
    bincube("generate --variant hyper --seed 1 --format line", "").exits(0).says("doesn't hold a puzzle's variant");
}

#[cfg(unix)]
#[test]
fn an_escape_in_a_file_name_reaches_no_output() {
    let scratch = Scratch::new();
    let (puzzle, board) = (scratch.file("a\x1b[31m", TUTORIAL), scratch.file("b\x1b[31m", "1 2 3 4 5 6 7 0 8"));
    let of_sudoku =
        ["solve", "solve --format csv", "rate", "rate --format csv", "compare", "compare --format csv", "repair"];
    let of_boards =
        ["steps", "csv"].map(|format| format!("fifteen solve --heuristic manhattan --format {format} {board}"));
    for command in of_sudoku.map(|command| format!("{command} {puzzle}")).into_iter().chain(of_boards) {
        assert!(!bincube(&command, "").exits(0).out.contains('\x1b'), "{command}");
    }
}
