//! Real browsers, used as a reader would use them.
#![cfg(unix)]
#![cfg_attr(not(feature = "highs"), allow(dead_code, reason = "the workbench is tested only with HiGHS"))]

mod chromium;
mod firefox;

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::run::Scratch;
pub use chromium::Chromium;
use firefox::Firefox;

pub enum Key {
    Right,
    Paste,
    Undo,
    Enter,
    Character(char),
}

pub trait Driver {
    fn open(&mut self, url: &str, width: u32);
    /// The page is loaded again, and the browser restores what it will of the controls.
    fn back(&mut self);
    fn eval(&mut self, expression: &str) -> Value;
    /// Between two points of the window.
    fn drag(&mut self, from: [f64; 2], to: [f64; 2]);
    fn press(&mut self, key: Key);
    /// The page's errors.
    fn complaints(&mut self) -> Vec<Value>;
}

pub struct Browser {
    pub driver: Box<dyn Driver>,
    downloads: Scratch,
}

/// Waits for what a browser does in its own time.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "the browser never got there");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Browser {
    pub fn chromium() -> Self {
        let downloads = Scratch::new();
        Self { driver: Box::new(Chromium::start(&downloads.path(""))), downloads }
    }

    fn firefox() -> Self {
        let downloads = Scratch::new();
        Self { driver: Box::new(Firefox::start(&downloads.path(""))), downloads }
    }

    /// One after the other.
    pub fn both() -> impl Iterator<Item = Self> {
        [Self::chromium, Self::firefox].into_iter().map(|start| start())
    }

    pub fn open(&mut self, path: &str, width: u32) {
        self.driver.open(&format!("file://{path}"), width);
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        self.driver.eval(expression)
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("document.querySelector({selector:?}).textContent")).as_str().unwrap().into()
    }

    pub fn count(&mut self, selector: &str) -> Value {
        self.eval(&format!("document.querySelectorAll({selector:?}).length"))
    }

    /// Presses the mouse at one point of an element and lets go at another, given as shares of its box.
    pub fn drag(&mut self, selector: &str, from: [f64; 2], to: [f64; 2]) {
        let area = self.eval(&format!("(e => (e.scrollIntoView({{block: 'center', inline: 'center'}}), e.getBoundingClientRect().toJSON()))(document.querySelector({selector:?}))"));
        let measure = |name: &str| area[name].as_f64().unwrap();
        let [from, to] =
            [from, to].map(|[x, y]| [measure("x") + x * measure("width"), measure("y") + y * measure("height")]);
        self.driver.drag(from, to);
    }

    pub fn click(&mut self, selector: &str) {
        self.drag(selector, [0.5; 2], [0.5; 2]);
    }

    pub fn type_in(&mut self, text: &str) {
        text.chars().for_each(|key| self.driver.press(if key == '\n' { Key::Enter } else { Key::Character(key) }));
    }

    /// Until the element's text holds this.
    #[track_caller]
    pub fn wait_for(&mut self, selector: &str, text: &str) {
        let start = Instant::now();
        while !self.text(selector).contains(text) {
            assert!(start.elapsed() < Duration::from_secs(90), "{selector} lacks {text:?}: {}", self.text(selector));
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Clicks, and returns the file that this saves.
    pub fn save(&mut self, selector: &str, file: &str) -> String {
        self.click(selector);
        eventually(|| std::fs::read_to_string(self.downloads.path(file)).ok().filter(|text| text.ends_with('\n')))
    }

    /// No error, and nothing wider than the window.
    #[track_caller]
    pub fn assert_well_behaved(&mut self) {
        assert_eq!(self.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        assert_eq!(self.driver.complaints(), [Value::Null; 0]);
    }
}
