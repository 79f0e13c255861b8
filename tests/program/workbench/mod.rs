//! The workbench, used as a person would. It doesn't depend on the program's features, so one set of them runs this.
//! A browser is slow to start, so each subject is one test with several checks.
#![cfg(all(unix, feature = "highs"))]

mod drawing;
mod keeping;
mod model;
mod puzzles;
mod screen;

use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::browser::{Browser, eventually};
use crate::run::root;

const DESKTOP: [u32; 2] = [1280, 900];
const PHONE: [u32; 2] = [390, 664];
const EMPTY_FOUR: &str = "................";

struct Workbench(Browser);

impl Deref for Workbench {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl DerefMut for Workbench {
    fn deref_mut(&mut self) -> &mut Browser {
        &mut self.0
    }
}

/// Runs the checks in order, in each browser.
fn in_both_browsers(window: [u32; 2], checks: &[fn(&mut Workbench)]) {
    for browser in Browser::both() {
        let mut page = Workbench(browser);
        page.visit("", window);
        for check in checks {
            check(&mut page);
            page.assert_well_behaved();
        }
    }
}

impl Workbench {
    /// `BINCUBE_WORKBENCH` may name another build of the page.
    fn visit(&mut self, fragment: &str, window: [u32; 2]) {
        let page = std::env::var_os("BINCUBE_WORKBENCH").map_or(root().join("target/web/bincube.html"), Into::into);
        assert!(page.exists(), "`make web` writes the workbench");
        self.leave_page();
        self.open_in_window(&format!("{}{fragment}", page.display()), window);
        self.wait_for_count("#board svg", 1);
    }

    #[track_caller]
    fn wait_until(&mut self, expression: &str, expected: impl Into<Value>) {
        let (expected, start) = (expected.into(), Instant::now());
        eventually(|| {
            let found = self.eval(expression);
            assert!(found == expected || start.elapsed() < Duration::from_secs(90), "{expression} stays {found}");
            (found == expected).then_some(())
        });
    }

    #[track_caller]
    fn wait_for_count(&mut self, selector: &str, count: usize) {
        self.wait_until(&format!("document.querySelectorAll({selector:?}).length"), count);
    }

    #[track_caller]
    fn wait_for_value(&mut self, selector: &str, value: &str) {
        self.wait_until(&format!("document.querySelector({selector:?}).value"), value);
    }

    #[track_caller]
    fn wait_for_verdict(&mut self, verdict: &str) {
        self.wait_until("document.querySelector('#verdict').dataset.verdict", verdict);
    }

    fn value(&mut self, selector: &str) -> String {
        self.eval(&format!("document.querySelector({selector:?}).value")).as_str().unwrap().into()
    }

    fn values(&mut self, selector: &str) -> Value {
        self.eval(&format!("[...document.querySelectorAll({selector:?})].map(e => e.value)"))
    }

    fn is_shown(&mut self, selector: &str) -> bool {
        self.eval(&format!("document.querySelector({selector:?}).checkVisibility()")) == true
    }

    /// As a menu or a paste would.
    fn fill(&mut self, selector: &str, value: &str) {
        let events = "['input', 'change'].map(name => e.dispatchEvent(new Event(name, {bubbles: true})))";
        self.eval(&format!("(e => (e.value = {}, {events}))(document.querySelector({selector:?}))", json!(value)));
    }

    /// Waits until the puzzle that the action opens has its verdict.
    fn opening(&mut self, action: impl FnOnce(&mut Self)) {
        self.eval("window.isOpened = false, addEventListener('workchange', () => isOpened = true, {once: true})");
        action(self);
        self.wait_until("isOpened && document.querySelector('#verdict').dataset.verdict != 'solving'", true);
    }

    fn paste(&mut self, text: &str) {
        self.click("#tab-files");
        self.fill("#pasted", text);
        self.click("#read");
    }

    fn load(&mut self, text: &str) {
        self.opening(|page| page.paste(text));
    }

    fn pick_example(&mut self, title: &str) {
        self.click("#tab-examples");
        self.eval("document.querySelector('#more').open = true");
        self.opening(|page| page.click(&format!("#examples [value='{title}']")));
    }

    fn drop_file(&mut self, name: &str, text: &str) {
        let add = format!("dataTransfer.items.add(new File([{}], {name:?}))", json!(text));
        let drop = "dispatchEvent(Object.assign(new Event('drop'), {dataTransfer}))";
        self.eval(&format!("(dataTransfer => ({add}, {drop}))(new DataTransfer())"));
    }

    fn show(&mut self, view: &str) {
        self.click(&format!("#views [value={view}]"));
    }

    fn view(&mut self) -> String {
        self.value("#views [aria-pressed=true]")
    }

    /// Drags through the middles of these rows and columns, or taps the only one.
    fn stroke(&mut self, cells: &[[u8; 2]]) {
        let to_window = "new DOMPoint(40 * c - 20, 40 * r - 20).matrixTransform(svg.getScreenCTM())";
        let points = format!("{cells:?}.map(([r, c]) => {to_window}).map(({{x, y}}) => [x, y])");
        let points = self.eval(&format!("(svg => (scrollTo(0, 0), {points}))(document.querySelector('#board svg'))"));
        self.drag_through(&serde_json::from_value::<Vec<_>>(points).unwrap());
    }

    fn tap(&mut self, row: u8, column: u8) {
        self.stroke(&[[row, column]]);
    }
}
