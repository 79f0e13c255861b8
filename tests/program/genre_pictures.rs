//! Pictures of the genres, and `connected` in words.

use bincube::sudoku::{Format, Puzzle, Solver, Variant};

use crate::run::*;

const GENRES: [&str; 7] = ["kakuro", "star-battle", "queens", "binairo", "nonogram", "hitori", "slitherlink"];

fn solved(genre: &str) -> Run {
    bincube(&format!("solve fixtures/genres/{genre}.txt --variant {genre}"), "").exits(0)
}

#[test]
fn the_terminal_draws_each_genre_as_its_players_know_it() {
    solved("kakuro").prints("│█████│17\\  │12\\  │█████│\n├─────┼─────┼─────┼─────┤\n│  \\16│  9  │  7  │ 9\\  │\n");
    solved("star-battle").prints("│   ┌───┬───┤          │\n│ · │ · │ ★ │ ·   ·  · │\n");
    assert_eq!(solved("queens").out.matches('♛').count(), 6);
    solved("binairo").prints("[0]").prints("[1]").prints("No two rows");
    solved("nonogram")
        .prints("       3           2\n    2  2  3  3  2  1\n  ┌──────────────────┐\n5 │ · ███████████████│\n");
    solved("hitori").prints("│███ 4 ███ 2 ███│\n│ 5  1  3  4  2 │\n");
    solved("slitherlink").prints("·   ┌───┐   ┌───┐   ·\n    │   │   │ 3 │\n┌───┘   │   │   └───┐\n");
}

#[test]
fn candidates_draw_the_part_of_a_loop_that_is_certain() {
    bincube("candidates", "https://puzz.link/p?slither/5/5/i3g312j23h02m")
        .prints("│   ·   ┌────   ·   │\n  ?  ░ ░│     ?   ?\n·   ────┘   ·   ·   ·\nKey: ░ is inside the loop");
}

#[test]
fn in_colour_queens_has_no_walls_between_its_regions() {
    let mut command = std::process::Command::new(PROGRAM);
    command.args(["solve", "fixtures/genres/queens.txt", "--variant", "queens"]).current_dir(root());
    let run = Run::of(command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap());
    run.prints("┌──────────────────┐\n").prints("\u{1b}[48;5;153m ♛ ");
}

#[test]
fn a_region_in_pieces_gets_letters() {
    bincube("solve --variant queens", "ABBA\nCCCB\nDDDD\nDDDD\n").prints("# a b b a\n# c c c b\n");
}

#[cfg(unix)]
#[test]
fn the_lessons_grid_shows_pieces_and_has_room_for_clues() {
    let scratch = Scratch::new();
    let page = scratch.path("lesson.html");
    bincube(&format!("explain fixtures/genres/nonogram.txt --html {page}"), "").exits(0);
    let mut browser = crate::browser::Browser::chromium();
    browser.open(&page, 1280);
    assert_eq!(browser.count("#pick-grid .pieces polygon"), 18);
    assert_eq!(browser.count("#pick-grid svg > text"), 0);
    assert_eq!(browser.eval("document.querySelector('#pick-grid svg').getAttribute('viewBox')"), "-42 -82 284 324");
}

#[test]
fn a_genre_is_told_in_words_and_only_added_rules_are_listed() {
    for genre in GENRES {
        let text = read(format!("fixtures/genres/{genre}.txt"));
        let puzzle = Puzzle::parse(&text, &Variant::named(genre).unwrap()).unwrap();
        let added = puzzle.with_rules("r2c2 + r2c3 <= 17").unwrap();
        let legend = added.drawing().legend;
        assert!(legend.len() == 2 && legend[0].ends_with('.') && legend[1].contains("<= 17"), "{legend:?}");
        let text = Solver::new().solve(&added).to_string();
        let rule_lines = text.lines().filter(|line| line.contains("r2c") || line.starts_with("define"));
        assert_eq!(rule_lines.collect::<Vec<_>>(), [&legend[1]], "{text}");
        assert!(text.contains("\nRules: "), "{text}");
    }
}

#[test]
fn connected_is_put_in_words_and_reads_back_from_a_link() {
    let blank: Puzzle = "................".parse().unwrap();
    let puzzle = blank.with_rules("connected 1,2,3\nconnected 4 outside").unwrap();
    let sentences = ["the cells that hold 1 or 2 or 3 form at most one area", "hold 4 are all joined to the edge"];
    for text in [puzzle.drawing().legend.join("\n"), puzzle.write(Format::Fpuzzles).unwrap()] {
        assert!(sentences.iter().all(|sentence| text.contains(sentence)), "{text}");
    }
    assert_eq!(puzzle.write(Format::Link).unwrap().parse::<Puzzle>().unwrap(), puzzle);
}
