//! Books on paper: the sizes of their print, their rules in words, and how markings are told apart.

use bincube::sudoku::{BookPlan, Puzzle, Variant};

use crate::generate::pdf_tool;
use crate::run::*;

const KENKEN: &str = "4:a_7a__a_aaba,d2s2m8m3d2a6a4s1";
const SMALL: &str = "12343412........";

/// The least operand of `Tf` and of `w` on a PDF's pages: its smallest text and its thinnest line.
fn finest(path: &str) -> [f32; 2] {
    let file = std::fs::read(path).unwrap();
    let starts = (0..file.len()).filter(|&at| file[at..].starts_with(b"\nstream\n"));
    let streams = starts.map(|at| miniz_oxide::inflate::decompress_to_vec_zlib(&file[at + 8..]).unwrap());
    let pages: String = streams.filter_map(|stream| String::from_utf8(stream).ok()).collect();
    let words: Vec<&str> = pages.split_whitespace().collect();
    ["Tf", "w"].map(|operator| {
        let operands = words.windows(2).filter(|pair| pair[1] == operator).filter_map(|pair| pair[0].parse().ok());
        operands.reduce(f32::min).unwrap()
    })
}

fn text_of(path: &str) -> String {
    pdf_tool("pdftotext", path).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn printed(puzzles: &str) -> String {
    let scratch = Scratch::new();
    let path = scratch.path("book.pdf");
    bincube(&format!("convert --format pdf -o {path}"), puzzles);
    text_of(&path)
}

fn svg(puzzle: &str, rules: &str) -> String {
    puzzle.parse::<Puzzle>().unwrap().with_rules(rules).unwrap().drawing().svg
}

#[test]
fn default_layouts_meet_the_printers_sizes_on_every_paper() {
    let scratch = Scratch::new();
    let path = scratch.path("book.pdf");
    for paper in ["a4", "a5", "letter", "6x9"] {
        for file in ["fixtures/killer.txt", "fixtures/genres/kakuro.txt", "fixtures/genres/nonogram.txt"] {
            let flags = format!("--format pdf --paper {paper} --binding-margin 6 -o {path}");
            assert_eq!(bincube(&format!("convert {file} {flags}"), "").exits(0).err, "");
            let [text, line] = finest(&path);
            assert!(text >= 7.0 && line >= 0.75, "{file} on {paper}: {text} and {line}");
        }
    }
}

#[test]
fn a_warning_gives_the_true_size_and_a_layout_that_is_large_enough() {
    let scratch = Scratch::new();
    let path = scratch.path("book.pdf");
    let print = |count| {
        let flags = format!("--format pdf --paper 6x9 --per-page {count} -o {path}");
        bincube(&format!("convert fixtures/killer.txt {flags}"), "").exits(0)
    };
    print(12).says(&format!("as small as {} pt", finest(&path)[0])).says("4 per page on 6x9 paper would meet that");
    print(6).says("4 per page on 6x9 paper");
    assert_eq!((print(4).err, finest(&path)), (String::new(), [7.0, 0.75]));
}

#[test]
fn the_library_warns_too_and_says_when_no_layout_helps() {
    let scratch = Scratch::new();
    let plan = format!("[[sections]]\ntitle = '{}'\ncount = 1\norder = 2", "Long ".repeat(60));
    let book = BookPlan::read(scratch.file("plan.toml", &plan)).unwrap().make().unwrap();
    assert!(matches!(&book.warnings[..], [only] if only.ends_with("no paper or layout would meet that")));
}

#[test]
fn a_page_gives_each_rule_once_and_says_whose_it_is() {
    let text = printed(&format!(
        "{SMALL}\nanti-king\nthermo r3c1 r4c1\n\n{SMALL}\nanti-king\nwhispers r3c1 r4c1\n\n\
        {SMALL}\nanti-king\nthermo r3c2 r4c2\n"
    ));
    for once in [
        "holds each of 1 to 4 once. Cells that touch at a corner never hold the same digit.",
        "touch at a corner",
        "Nos. 1 and 3: Along a grey thermometer",
        "No. 2: Neighbours along a zigzag line (green) differ by at least 2.",
    ] {
        assert_eq!(text.matches(once).count(), 1, "{once}: {text}");
    }
}

#[test]
fn an_authors_text_leaves_the_rules_that_no_picture_shows() {
    let scratch = Scratch::new();
    let path = scratch.path("book.pdf");
    scratch.file("mine.txt", &format!("{SMALL}\nanti-king\nthermo r3c1 r4c1\n"));
    let plan = scratch.file("plan.toml", "[[sections]]\nfile = 'mine.txt'\ntext = 'My own words.'");
    bincube(&format!("book {plan} -o {path}"), "");
    let text = text_of(&path);
    assert!(text.contains("My own words. Cells that touch") && !text.contains("thermometer"), "{text}");
}

#[test]
fn a_defined_line_is_told_by_its_label_and_its_sentence() {
    let text = printed(&format!(
        "{SMALL}\ndefine turns(a, b) \"Odd and even alternate\": (a + b) mod 2 = 1\nturns r1c1 r1c2\nturns r2c1 r2c2\n"
    ));
    assert_eq!(text.matches("a cell marked L1 (orange): Odd and even alternate.").count(), 1, "{text}");
}

#[test]
fn kenken_has_bold_cages() {
    let text = printed(KENKEN);
    assert!(text.contains("KenKen") && text.contains("bold cage") && text.contains("8×"), "{text}");
    let picture = svg(KENKEN, "");
    // A wall parts r1c2 from r1c3, and none parts r1c1 from r1c2.
    assert!(picture.contains("M80 0L80 40") && !picture.contains("M40 0L40 40"));
    assert!(!picture.contains("dasharray") && svg(SMALL, "product 8 r3c1 r4c1").contains("dasharray"));
}

#[test]
fn overlapping_clones_and_regions_keep_all_their_marks() {
    let picture = svg(SMALL, "clone r3c1 r3c2 | r3c2 r3c3\ndistinct r3c3 r4c3\ndistinct r4c3 r4c4");
    for mark in ["A1", "A1,A2", "A2,B", "B,C", "C"] {
        assert_eq!(picture.matches(&format!(">{mark}<")).count(), 1, "{mark}");
    }
    let variant = "version = 3\nname = 'both'\nboard = '4x4'\nregions = [\
        { family = 'diagonal', cells = ['r1c1 r2c2 r3c3 r4c4'] }, { family = 'window', cells = ['r2c2:r3c3'] }]";
    let legend = Puzzle::parse(SMALL, &Variant::from_toml(variant).unwrap()).unwrap().drawing().legend;
    assert_eq!(legend, ["diagonal cells are shaded", "cells with the same letter form a window"]);
}

#[test]
fn pencil_marks_on_a_given_are_drawn_only_if_they_forbid_it() {
    assert_eq!(svg(SMALL, "r1c1 in 1,3"), svg(SMALL, ""));
    assert!(svg(SMALL, "r1c1 in 2,3").contains(">23<") && svg(SMALL, "r4c1 in 2,4").contains(">24<"));
}

#[test]
fn clues_outside_never_share_a_place() {
    let rules = "sandwich 5 r1c2..r4c2\nskyscraper 2 r1c2..r4c2\nlittle-killer 6 r1c3..r2c4\nlittle-killer 1 r1c1";
    let picture = svg("................", rules);
    let places = picture.lines().filter(|line| line.starts_with("<text")).filter_map(|line| line.split(" font").next());
    assert_eq!(places.collect::<std::collections::HashSet<_>>().len(), 4, "{picture}");
}

#[test]
fn a_large_board_gets_a_page_to_itself() {
    let scratch = Scratch::new();
    let path = scratch.path("book.pdf");
    let pages = |variant: &str, flags: &str| {
        let puzzle = bincube(&format!("generate --variant {variant} --seed 1 --time-limit 300 --format json"), "").out;
        bincube(&format!("convert --format pdf {flags} -o {path}"), &puzzle.repeat(2)).exits(0);
        pdf_tool("pdftotext", &path).matches("Fill the grid").count()
    };
    assert_eq!([pages("samurai", ""), pages("samurai", "--per-page 2"), pages("butterfly", "")], [2, 1, 1]);
}
