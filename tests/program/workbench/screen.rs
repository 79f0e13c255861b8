//! On a phone's screen: what is in view, long runs, and the lesson.

use serde_json::{Value, json};

use super::{EMPTY_FOUR, PHONE, Workbench, in_both_browsers};
use crate::run::TUTORIAL;

#[test]
fn on_a_phone_nothing_is_covered_and_nothing_jumps() {
    in_both_browsers(
        PHONE,
        &[
            panels_stay_as_the_findings_change,
            a_notice_is_in_view_and_covers_no_button,
            a_long_run_leaves_the_pad_free_and_can_be_stopped,
            a_stopped_lp_runs_again,
            the_lesson_is_a_page_of_its_own,
        ],
    );
}

/// Whether each of these is on screen, with nothing over it.
fn can_be_tapped(page: &mut Workbench, selector: &str) -> bool {
    let is_on_top = "(r => e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))";
    let each = format!("e => {is_on_top}(e.getBoundingClientRect())");
    page.eval(&format!("(all => all.length > 0 && all.every({each}))([...document.querySelectorAll({selector:?})])"))
        == true
}

fn layout(page: &mut Workbench) -> Value {
    page.eval("['board', 'pad', 'findings', 'tabs'].map(id => document.getElementById(id).offsetTop)")
}

fn panels_stay_as_the_findings_change(page: &mut Workbench) {
    page.wait_for_verdict("unique");
    let first = layout(page);
    for (example, place, text) in [
        ("Unsolvable", "#gist", "Remove r"),
        ("Half-integral", "#caption", "many points"),
        ("Ambiguous", "#count", "solutions"),
    ] {
        page.pick_example(example);
        page.wait_for(place, text);
        assert_eq!(layout(page), first, "{example}");
        assert!(can_be_tapped(page, "#verdict, #explanation, #board, #pad button"), "{example}");
        assert!(page.is_shown(place), "{example}");
    }
}

fn a_notice_is_in_view_and_covers_no_button(page: &mut Workbench) {
    page.paste("no puzzle");
    page.wait_for("#message", "can't be read");
    page.eval("scrollTo(0, 1e6)");
    assert!(can_be_tapped(page, "#message, #copy-link, #model-file, #licences summary"));
    page.eval("scrollTo(0, 0)");
    page.click("#pad [value='1']");
    assert!(!page.is_shown("#notice"));
}

fn a_long_run_leaves_the_pad_free_and_can_be_stopped(page: &mut Workbench) {
    page.load(TUTORIAL);
    hold_back(page, "solve");
    page.click("#pad [value='1']");
    wait_for_run(page, "Solving");
    page.eval("scrollTo(0, 0)");
    assert!(can_be_tapped(page, "#stop, #pad button"));
    page.click("#stop");
    page.wait_for_verdict("undecided");
    hold_back(page, "");
    page.click("#again");
    page.wait_for_verdict("unsolvable");

    // No digit may repeat in 17 cells, which neither engine sees at once.
    let cells: Vec<String> = (1..=16).map(|at| format!("r{at}c{at}")).chain(["r1c9".into()]).collect();
    let pairs = cells.iter().enumerate().flat_map(|(at, a)| cells[..at].iter().map(move |b| format!("{a} != {b}")));
    page.paste(&json!({"puzzle": ".".repeat(256), "markings": pairs.collect::<Vec<_>>()}).to_string());
    wait_for_run(page, "Solving");
    page.load(EMPTY_FOUR);
    page.wait_for("#count", "288 solutions");
}

fn wait_for_run(page: &mut Workbench, doing: &str) {
    page.wait_until("document.querySelector('#busy:not([hidden]) #doing')?.textContent.split(':')[0]", doing);
}

/// No worker gets a request for this job, so it seems to go on for ever.
fn hold_back(page: &mut Workbench, job: &str) {
    page.eval(&format!(
        "window.post ??= Worker.prototype.postMessage,
        void (Worker.prototype.postMessage = function (data) {{ if (data.request?.job != {job:?}) post.call(this, data) }})"
    ));
}

fn a_stopped_lp_runs_again(page: &mut Workbench) {
    hold_back(page, "relax");
    page.show("lp");
    wait_for_run(page, "Solving the LP");
    page.click("#stop");
    page.wait_for("#caption", "stopped");
    hold_back(page, "");
    page.click("#again");
    page.wait_for("#caption", "rules out 0 of 64");
}

fn the_lesson_is_a_page_of_its_own(page: &mut Workbench) {
    let lesson = "document.querySelector('#reader iframe').contentDocument";
    page.fill("#title", "Behind");
    page.click("#theme");
    page.eval("(button => (button.click(), button.click()))(document.querySelector('#lesson'))");
    page.wait_for_count("#reader[open] .is-ready", 1);
    assert_eq!(page.eval(&format!("{lesson}.documentElement.className")), "dark");
    page.eval("document.querySelector('#reader button').focus()");
    page.press("Control+z");
    page.type_in("1");
    page.eval(&format!("[...{lesson}.querySelectorAll('nav a')].at(-1).click()"));
    page.wait_until(&format!("{lesson}.defaultView.scrollY > 0"), true);
    page.eval("history.back()");
    page.wait_for_count("#reader[open], #reader iframe", 0);

    // This waits in the same queue as a second lesson would.
    page.save("#save-json", "behind.json");
    assert_eq!((page.count("#reader[open]"), page.text("#count")), (0.into(), "288 solutions".into()));

    page.click("#lesson");
    page.wait_for_count("#reader[open] .is-ready", 1);
    page.click("#reader button");
    page.wait_until("Boolean(history.state.isReading)", false);
    assert_eq!(page.value("#title"), "Behind");
}
