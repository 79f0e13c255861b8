//! The model, its LP, and the files that go out and come in.

use serde_json::json;

use super::{DESKTOP, EMPTY_FOUR, Workbench, in_both_browsers};
use crate::run::bincube;

const CAGED: &str = r#"{"puzzle": "................", "markings": ["cage 3 r1c1 r1c2"]}"#;

#[test]
fn the_model_changes_and_what_is_saved_follows_it() {
    in_both_browsers(
        DESKTOP,
        &[
            what_is_saved_is_what_the_program_writes,
            a_title_goes_out_and_comes_back,
            a_dropped_model_is_marked,
            a_dropped_rule_shows_wherever_it_counts,
            the_lp_is_measured_before_and_after_a_change,
            an_objective_has_a_value_a_bound_and_a_gap,
        ],
    );
}

fn what_is_saved_is_what_the_program_writes(page: &mut Workbench) {
    page.load(CAGED);
    page.wait_for("#count", "48 solutions");
    assert_eq!(page.save("#save-lp", "sudoku.lp"), bincube("model", CAGED).out);
    assert_eq!(page.save("#save-starter", "sudoku.py"), bincube("model --format pulp", CAGED).out);
    assert!(page.save("#save-svg", "sudoku.svg").starts_with("<svg"));
}

fn a_title_goes_out_and_comes_back(page: &mut Workbench) {
    let title = "<img src=x>";
    page.fill("#title", title);
    for (button, ending) in [("#save-lp", "lp"), ("#save-starter", "py"), ("#save-json", "json")] {
        assert!(page.save(button, &format!("img-src-x.{ending}")).contains(title), "{ending}");
    }
    page.click("#copy-link");
    page.wait_for("#message", "The link is");
    let link = page.value("#copied");
    assert_eq!(bincube("count", &link).out, "48\n");
    page.load(&link);
    assert_eq!((page.value("#title"), page.count("img")), (title.into(), 0.into()));
}

fn a_dropped_model_is_marked(page: &mut Workbench) {
    page.load(CAGED);
    page.click("#tab-examples");
    page.drop_file("mine.lp", &bincube("model --drop box", CAGED).out);
    page.wait_for_count("#feedback[data-result=wrong]", 1);
    assert!(page.is_shown("#feedback") && page.text("#feedback").contains("box"));
    page.wait_until("document.querySelector('#feedback img').naturalWidth > 0", true);
    page.drop_file("mine.mps", &bincube("model --format mps", CAGED).out);
    page.wait_for_count("#feedback[data-result=right]", 1);
    page.drop_file("mine.lp", "no model");
    page.wait_for_count("#feedback[data-result=unreadable]", 1);
}

fn a_dropped_rule_shows_wherever_it_counts(page: &mut Workbench) {
    page.click("#tab-model");
    page.wait_for("#rows", "cell_r1_c1: x_r1_c1_d1 + x_r1_c1_d2");
    page.click("#constraints button[value^=cage]");
    page.wait_for("#rows", "cage1");
    assert_eq!(page.count("#board .lit"), 2);
    page.click("#constraints input[value=box]");
    page.wait_for("#size", "it has 96 solutions");
    page.fill("#formulation", "big-m");
    // The cube and one set for the cage, 16 integers, and 48 pairs in rows and columns.
    page.wait_for("#size", "129 variables");

    page.click("#tab-files");
    page.show("lp");
    page.wait_for("#caption", "Without box, the LP");
    for place in ["#dropped", "#saved-without", "#lesson"] {
        assert!(page.is_shown(place) && page.text(place).contains("box"), "{place}");
    }
    page.fill("#title", "Big M");
    let program = page.save("#save-starter", "big-m.py");
    assert!(program.contains("big-m") && !program.contains("box_"), "{program}");
    page.click("#restore");
    assert!(!page.is_shown("#dropped") && !page.is_shown("#saved-without"));
}

fn the_lp_is_measured_before_and_after_a_change(page: &mut Workbench) {
    // The cage leaves two digits to each cell of the top two rows.
    page.load(CAGED);
    page.fill("#sums", "sets");
    page.show("lp");
    page.wait_for("#caption", "rules out 16 of 64 digits");
    page.fill("#text", "");
    page.wait_for("#caption", "rules out 0 of 64 digits (before the change: 16 of 64)");

    page.pick_example("Half-integral");
    page.wait_for("#caption", "many points");
    assert!(!page.text("#caption").contains("before") && page.count("#board .share") != 0);
}

fn an_objective_has_a_value_a_bound_and_a_gap(page: &mut Workbench) {
    page.load(&json!({"puzzle": EMPTY_FOUR, "markings": ["maximise r1c1 + r2c2 + r3c3 + r4c4"]}).to_string());
    page.wait_for_verdict("optimal");
    assert_eq!(page.text("#optimum"), "value 14, bound 14, gap 0, LP bound 14");
    page.show("solution");
    let diagonal = "[0, 5, 10, 15].reduce((sum, at) => sum + +document.querySelectorAll('.found')[at].textContent, 0)";
    assert_eq!(page.eval(diagonal), 14);
}
