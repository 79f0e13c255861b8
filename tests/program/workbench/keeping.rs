//! No work is lost: to a link, another tab, a reload or a newer workbench.

use serde_json::{Value, json};

use super::{DESKTOP, EMPTY_FOUR, Workbench, in_both_browsers};
use crate::run::read;

#[test]
fn a_work_outlasts_links_tabs_reloads_and_releases() {
    in_both_browsers(
        DESKTOP,
        &[
            a_released_link_opens_whole_and_is_not_kept,
            the_work_that_a_release_kept_is_taken_over,
            only_an_edit_changes_the_recent_works,
            two_tabs_keep_both_their_works,
            a_reload_keeps_the_view_the_tab_the_theme_and_undo,
            what_cannot_be_read_changes_nothing,
            a_full_store_is_reported,
            undoing_to_another_puzzle_leaves_the_work_kept,
            a_work_that_was_once_like_another_does_not_replace_it,
        ],
    );
}

fn released_link() -> String {
    read("fixtures/released/ea84f66/workbench-fragment.txt").trim().into()
}

fn recent_titles(page: &mut Workbench) -> Value {
    page.click("#tab-files");
    page.values("#recent .tile")
}

fn has_the_released_work(page: &mut Workbench) {
    page.wait_for_value("#title", "Rätsel №1");
    page.wait_for_verdict("unique");
    assert_eq!(page.value("#text"), "cage 5 r1c2 r1c3 # top\nr2c1 < r2c2\nodd r4c1");
    assert_eq!(page.text("#dropped-names"), "box, odd1");
    assert_eq!([page.value("#formulation"), page.value("#sums")], ["big-m", "plain"]);
}

fn a_released_link_opens_whole_and_is_not_kept(page: &mut Workbench) {
    page.visit(&released_link(), DESKTOP);
    has_the_released_work(page);
    assert_eq!(recent_titles(page), json!([]));
}

/// That release kept the same JSON as its links hold.
fn the_work_that_a_release_kept_is_taken_over(page: &mut Workbench) {
    let base64 = released_link()["#v1=".len()..].replace('-', "+").replace('_', "/");
    page.eval(&format!("localStorage['bincube workbench 1'] = decodeURIComponent(escape(atob('{base64}')))"));
    page.visit("", DESKTOP);
    has_the_released_work(page);
    page.fill("#title", "Old");
    page.visit("", DESKTOP);
    assert_eq!(recent_titles(page), json!(["Old"]));
}

fn only_an_edit_changes_the_recent_works(page: &mut Workbench) {
    page.load(EMPTY_FOUR);
    page.fill("#title", "Mine");
    page.visit(&released_link(), DESKTOP);
    page.wait_for_value("#title", "Rätsel №1");
    page.pick_example("Four by four");
    page.click("#undo");
    page.visit("", DESKTOP);
    assert_eq!((page.value("#title"), recent_titles(page)), ("Mine".into(), json!(["Mine", "Old"])));
}

fn two_tabs_keep_both_their_works(page: &mut Workbench) {
    page.switch_to_tab(1);
    page.visit("", DESKTOP);
    page.fill("#title", "Second");
    page.switch_to_tab(0);
    page.wait_for_count("#recent [value=Second]", 1);
    page.reload();
    page.wait_for_value("#title", "Mine");
    assert_eq!(recent_titles(page), json!(["Second", "Old"]));
    page.fill("#title", "First");
    assert_eq!(recent_titles(page), json!(["First", "Second", "Old"]));
    page.opening(|page| page.click("#recent [value=Second]"));
    assert_eq!(page.value("#title"), "Second");
}

fn a_reload_keeps_the_view_the_tab_the_theme_and_undo(page: &mut Workbench) {
    page.show("lp");
    page.click("#tab-model");
    page.click("#theme");
    page.reload();
    page.wait_for("#caption", "The LP rules out");
    assert!(page.is_shown("#model") && page.count(".dark") == 1);
    page.click("#undo");
    page.wait_for_value("#title", "First");
}

fn what_cannot_be_read_changes_nothing(page: &mut Workbench) {
    let link = released_link();
    page.visit(&link[..link.len() - 9], DESKTOP);
    page.wait_for("#message", "damaged");
    page.paste("https://www.f-puzzles.com/?load=N4Igzgl");
    page.wait_for("#message", "can't be read");
    assert_eq!(page.value("#title"), "First");
    page.fill("#title", "Still here");
    assert!(!page.is_shown("#notice"));
}

fn a_full_store_is_reported(page: &mut Workbench) {
    page.eval("void (Storage.prototype.setItem = () => { throw new Error('full') })");
    page.fill("#title", "Too much");
    page.wait_for("#message", "won't keep your work");
    assert_eq!(recent_titles(page), json!(["Still here", "Second", "Old"]));
}

fn undoing_to_another_puzzle_leaves_the_work_kept(page: &mut Workbench) {
    page.visit("", DESKTOP);
    page.pick_example("Four by four");
    page.fill("#title", "Homework");
    page.fill("#text", "odd r1c1");
    for _ in 0..3 {
        page.click("#undo");
    }
    page.wait_for_value("#title", "Still here");
    page.visit("", DESKTOP);
    assert_eq!([page.value("#title"), page.value("#text")], ["Homework", "odd r1c1"]);
}

fn a_work_that_was_once_like_another_does_not_replace_it(page: &mut Workbench) {
    page.pick_example("Four by four");
    page.fill("#title", "Homework");
    page.fill("#text", "odd r1c1");
    page.fill("#title", "Other");
    assert_eq!(recent_titles(page), json!(["Other", "Homework", "Still here", "Second", "Old"]));
}
