//! Examples, other boards, new puzzles, and what is found out about them.

use serde_json::{Value, json};

use super::{DESKTOP, EMPTY_FOUR, Workbench, in_both_browsers};
use crate::run::{TUTORIAL, bincube, read};

#[test]
fn puzzles_get_their_verdicts_and_keep_their_solutions_hidden() {
    in_both_browsers(
        DESKTOP,
        &[
            the_examples_have_their_verdicts,
            a_new_puzzle_starts_on_its_clues,
            a_board_may_have_holes_zeros_and_extra_cells,
            a_puzzle_is_mended,
            a_hint_gives_one_digit,
            a_text_that_names_no_game_is_read_as_the_chosen_one,
            what_is_needless_is_found_and_removed,
            puzzles_are_generated_in_the_grades_that_they_can_have,
            an_unfinished_conflict_marks_nothing,
        ],
    );
}

fn the_examples_have_their_verdicts(page: &mut Workbench) {
    page.wait_for_verdict("unique");
    assert_eq!(page.count("#board text"), 81);
    let examples: Vec<Value> = serde_json::from_str(&read("web/page/examples.json")).unwrap();
    for example in &examples {
        let puzzle = example["puzzle"].to_string();
        let verdict = bincube("solve --engine dlx --format verdict", &puzzle).out;
        page.pick_example(example["title"].as_str().unwrap());
        page.wait_for("#ilp", verdict.trim());
        page.wait_for_verdict(if puzzle.contains("maximise") { "optimal" } else { verdict.trim() });
        if example["view"].is_null() {
            assert_eq!((page.view(), page.count("#board .found")), ("clues".into(), 0.into()));
        }
    }
}

#[track_caller]
fn shows_only_clues(page: &mut Workbench, verdict: &str) {
    page.wait_for_verdict(verdict);
    assert_eq!((page.view(), page.count("#board .found")), ("clues".into(), 0.into()));
}

fn a_new_puzzle_starts_on_its_clues(page: &mut Workbench) {
    page.pick_example("Half-integral");
    page.load(TUTORIAL);
    shows_only_clues(page, "unique");
    page.load(EMPTY_FOUR);
    page.tap(1, 1);
    page.type_in("1");
    page.wait_for("#count", "72 solutions");
    shows_only_clues(page, "multiple");
    page.show("solution");
    page.click("#undo");
    page.wait_for_count("#board .found", 16);
    page.click("#undo");
    shows_only_clues(page, "unique");
    page.show("clues");
    page.press("ArrowLeft");
    page.wait_for("#cell", "r1c9");
    shows_only_clues(page, "unique");
}

fn a_board_may_have_holes_zeros_and_extra_cells(page: &mut Workbench) {
    page.load("board 2x3 digits 0..2\nholes r1c2\ncell y in 0..2\ny = r1c1 + r1c3\ndistinct r2c1 r2c2 r2c3");
    page.wait_for("#count", "36 solutions");
    page.tap(1, 1);
    page.type_in("0");
    page.press("ArrowRight");
    page.type_in("2");
    page.wait_for("#cell", "r1c3: the clue 2");
    page.wait_until("document.querySelector('#count').textContent", "6 solutions");
    page.show("solution");
    page.wait_for("#caption", "y = 2");

    page.pick_example("Star Battle");
    page.wait_for_verdict("unique");
    let shapes = page.count("#board svg *").as_u64();
    page.show("solution");
    assert!(page.count("#board svg *").as_u64() > shapes && page.count("#board .found") == 0);
}

fn a_puzzle_is_mended(page: &mut Workbench) {
    page.pick_example("Ambiguous");
    page.wait_for_verdict("multiple");
    page.click("#suggest");
    page.wait_for("#advice", "No fewer");
    page.click("#mend");
    page.wait_for_verdict("unique");
    page.load("11..............");
    page.wait_for("#advice", "conflict: r1c1 = 1, r1c2 = 1.");
    assert_eq!(page.count("#board .conflict"), 2);
    page.click("#mend");
    page.wait_for("#count", "72 solutions");
}

fn a_hint_gives_one_digit(page: &mut Workbench) {
    page.load("1.....2..3.....4");
    page.wait_for_verdict("unique");
    page.click("#hint");
    page.wait_for("#advice", "Next: r");
    assert_eq!((page.count("#board .suggested"), page.count("#board .found")), (1.into(), 0.into()));
    page.click("#mend");
    page.wait_for("#advice", "Both engines agree");
    assert_eq!((page.count("#board text"), page.text("#count")), (5.into(), "1 solution".into()));
}

fn a_text_that_names_no_game_is_read_as_the_chosen_one(page: &mut Workbench) {
    page.fill("#read-as", "queens");
    page.load(&read("fixtures/genres/queens.txt"));
    page.fill("#read-as", "");
    page.wait_for_verdict("unique");
    page.click("#hint");
    page.wait_for("#advice", "queen)");
    assert_eq!(page.count("#variant:disabled"), 1);
}

fn what_is_needless_is_found_and_removed(page: &mut Workbench) {
    page.load(&json!({"puzzle": "1.....2..3.....4", "markings": ["odd r1c1"]}).to_string());
    page.click("#tab-rules");
    page.click("#find-needless");
    page.wait_for("#needless", "“odd r1c1”");
    page.click("#trim");
    page.wait_for_value("#text", "");
    page.click("#find-needless");
    page.wait_for("#needless", "Nothing is needless");
}

fn puzzles_are_generated_in_the_grades_that_they_can_have(page: &mut Workbench) {
    page.click("#tab-files");
    page.wait_for_count("#difficulty option", 6);
    page.fill("#new-size", "4");
    page.wait_for_count("#difficulty option", 2);
    assert_eq!(page.values("#difficulty option"), json!(["easy", "any"]));

    let generate = |page: &mut Workbench, marking: &str| {
        page.opening(|page| page.click("#generate"));
        page.wait_for_verdict("unique");
        assert!(page.value("#text").contains(marking), "{}", page.value("#title"));
    };
    page.fill("#new-variant", "killer");
    page.fill("#difficulty", "any");
    generate(page, "cage");
    page.fill("#new-variant", "classic");
    page.click("#recipe summary");
    page.click("#new-markings [value=thermo]");
    generate(page, "thermo");
    page.opening(|page| page.click("#blank"));
    page.wait_for("#count", "288 solutions");
}

/// A real search would take its whole time limit, so the library's answer is altered on its way.
fn an_unfinished_conflict_marks_nothing(page: &mut Workbench) {
    page.eval(
        "{
            const {get} = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
            Object.defineProperty(MessageEvent.prototype, 'data', {get() {
                const data = get.call(this);
                if (data?.answer?.conflict) data.answer.conflict_irreducible = false;
                return data;
            }});
            null
        }",
    );
    page.load("11..............");
    page.wait_for("#advice", "conflict is undecided");
    assert_eq!(page.count("#board .conflict"), 0);
}
