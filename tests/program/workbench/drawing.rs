//! Setting a puzzle with the mouse, the keys and text.

use super::{DESKTOP, EMPTY_FOUR, Workbench, in_both_browsers};

#[test]
fn what_is_drawn_or_typed_is_the_rule_that_is_stored() {
    in_both_browsers(
        DESKTOP,
        &[
            keys_text_and_undo_stay_in_step,
            keys_work_after_a_click_on_a_button,
            a_quick_line_keeps_every_cell_and_no_stray_one,
            a_dot_joins_only_neighbours,
            strokes_add_up_to_one_cage,
            a_marking_is_picked_to_change_or_erase_it,
            each_kind_of_line_can_be_lengthened,
            a_variant_comes_back_with_its_own_map,
        ],
    );
}

fn start_drawing(page: &mut Workbench, size: usize, tool: &str) {
    page.load(&".".repeat(size * size));
    page.fill("#tool", tool);
}

fn keys_text_and_undo_stay_in_step(page: &mut Workbench) {
    page.load(EMPTY_FOUR);
    page.wait_for("#count", "288 solutions");
    page.show("candidates");
    page.type_in("1");
    page.wait_for("#count", "72 solutions");
    page.press("ArrowRight");
    page.wait_for("#cell", "r1c2: 2, 3, 4.");

    page.fill("#tool", "cage");
    page.type_in(" ");
    page.press("ArrowRight");
    page.type_in(" 5\n");
    page.wait_for("#count", "24 solutions");
    page.fill("#tool", "thermo");
    page.stroke(&[[1, 2], [1, 3]]);
    page.wait_for("#count", "12 solutions");
    let drawn = "cage 5 r1c2 r1c3\nthermo r1c2 r1c3";
    assert_eq!(page.value("#text"), drawn);

    page.click("#tab-rules");
    page.eval("(e => (e.focus(), e.setSelectionRange(99, 99)))(document.querySelector('#text'))");
    page.type_in("\nr2c1 = r9c9");
    page.wait_for("#mistake", "r9c9 is outside");
    assert_eq!((page.text("#count"), page.count("#board polyline")), ("–".into(), 1.into()));
    while page.value("#text").len() > drawn.len() {
        page.press("Control+z");
    }
    page.click("#undo");
    page.wait_for("#count", "24 solutions");
    page.click("#redo");
    page.wait_for("#count", "12 solutions");
}

fn keys_work_after_a_click_on_a_button(page: &mut Workbench) {
    page.load(EMPTY_FOUR);
    page.click("#pad [value='1']");
    page.press("ArrowRight");
    page.type_in("2");
    page.wait_for("#count", "24 solutions");
    page.click("#undo");
    page.type_in("3");
    page.wait_for("#cell", "r1c2: the clue 3");
    page.type_in(" ");
    page.wait_for("#count", "72 solutions");
}

fn a_quick_line_keeps_every_cell_and_no_stray_one(page: &mut Workbench) {
    start_drawing(page, 6, "thermo");
    page.tap(4, 1);
    page.stroke(&[[5, 1], [5, 6]]);
    let straight = "thermo r5c1 r5c2 r5c3 r5c4 r5c5 r5c6";
    page.wait_for_value("#text", straight);
    // It overshoots, and comes back.
    page.stroke(&[[1, 1], [4, 4], [3, 3]]);
    page.wait_for_value("#text", &format!("{straight}\nthermo r1c1 r2c2 r3c3"));
    page.stroke(&[[3, 3], [1, 1]]);
    page.wait_for_value("#text", &format!("{straight}\nthermo r3c3 r2c2 r1c1"));
}

fn a_dot_joins_only_neighbours(page: &mut Workbench) {
    start_drawing(page, 4, "white-dot");
    page.stroke(&[[2, 1], [2, 4]]);
    page.wait_for("#message", "two cells that share a side");
    for [row, column] in [[1, 1], [3, 3], [4, 4], [4, 3]] {
        page.tap(row, column);
    }
    page.wait_for_value("#text", "white-dot r4c4 r4c3");
    assert!(!page.is_shown("#notice"));
}

fn strokes_add_up_to_one_cage(page: &mut Workbench) {
    start_drawing(page, 6, "cage");
    page.tap(6, 6);
    page.stroke(&[[2, 1], [2, 3]]);
    page.stroke(&[[2, 2], [3, 2]]);
    page.tap(5, 5);
    page.type_in("12\n");
    page.wait_for("#message", "must join through their sides");
    page.tap(5, 5);
    page.press("Enter");
    page.wait_for_value("#text", "cage 12 r2c1 r2c2 r2c3 r3c2");
    page.wait_for_verdict("multiple");

    page.stroke(&[[2, 1], [2, 3]]);
    page.type_in("7\n");
    page.wait_for_value("#text", "cage 7 r2c1 r2c2 r2c3");
    page.wait_for("#message", "This replaces “cage 12 ");
}

fn a_marking_is_picked_to_change_or_erase_it(page: &mut Workbench) {
    page.load(EMPTY_FOUR);
    page.fill("#text", "CAGE 3 r1c1 r1c2 # top\nr3c3 < r4c4\nodd r4c1");
    page.wait_for_count("#here .change", 1);
    page.click("#here .change");
    assert_eq!((page.value("#number"), page.count("#board .chosen")), ("3".into(), 2.into()));
    page.type_in("6");
    page.tap(1, 3);
    page.press("Enter");
    page.wait_for_value("#text", "cage 6 r1c1 r1c2 r1c3 # top\nr3c3 < r4c4\nodd r4c1");

    page.tap(4, 1);
    page.click("#here .erase");
    page.tap(3, 3);
    page.click("#here .change");
    page.type_in("odd r2c2");
    page.wait_for_value("#text", "cage 6 r1c1 r1c2 r1c3 # top\nodd r2c2");
}

fn each_kind_of_line_can_be_lengthened(page: &mut Workbench) {
    for kind in ["thermo", "arrow", "whispers", "renban", "palindrome", "between", "region-sum"] {
        page.fill("#tool", kind);
        page.fill("#text", "");
        page.wait_for_count("#here li", 0);
        page.stroke(&[[1, 1], [1, 3]]);
        page.wait_for_count("#here li", 1);
        page.click("#here .change");
        page.tap(2, 4);
        page.press("Enter");
        page.wait_for("#here", "r1c2 r1c3 r2c4");
        assert_eq!(page.value("#text").lines().count(), 1, "{kind}");
    }
}

fn a_variant_comes_back_with_its_own_map(page: &mut Workbench) {
    page.load(r#"{"variant": "jigsaw", "puzzle": "................", "regions": "AAABACBBCCDBCDDD"}"#);
    let link = page.eval("location.hash");
    page.click("#tab-rules");
    page.fill("#variant", "latin");
    page.wait_for("#count", "576 solutions");
    page.fill("#variant", "jigsaw");
    page.wait_until("location.hash", link);
}
