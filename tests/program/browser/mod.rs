//! Real browsers, used as a reader would use them. Puppeteer drives them, in `drive.cjs`.
#![cfg(unix)]
#![cfg_attr(not(feature = "highs"), allow(dead_code, reason = "the workbench is tested only with HiGHS"))]

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::run::{Scratch, root};

pub struct Browser {
    driver: Child,
    replies: Lines<BufReader<ChildStdout>>,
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
    /// The environment variable may name another program.
    fn start(name: &str, variable: &str, program: &str) -> Self {
        let program = std::env::var(variable).unwrap_or(program.into());
        let path = Command::new("sh").args(["-c", "command -v \"$0\"", &program]).output().unwrap();
        assert!(path.status.success(), "{program} is missing; `make test` installs it");
        let downloads = Scratch::new();
        let mut node = Command::new("node");
        node.arg(root().join("tests/program/browser/drive.cjs"));
        node.args([name, String::from_utf8(path.stdout).unwrap().trim(), &downloads.path("")]);
        node.env("NODE_PATH", root().join("target/browser/node_modules"));
        node.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut driver = node.spawn().expect("Node.js is missing; `make test` installs it");
        let replies = BufReader::new(driver.stdout.take().unwrap()).lines();
        Self { driver, replies, downloads }
    }

    pub fn chromium() -> Self {
        Self::start("chrome", "CHROMIUM", "chromium")
    }

    fn firefox() -> Self {
        Self::start("firefox", "FIREFOX", "firefox-esr")
    }

    /// One after the other.
    pub fn both() -> impl Iterator<Item = Self> {
        [Self::chromium, Self::firefox].into_iter().map(|start| start())
    }

    fn call(&mut self, action: Value) -> Value {
        writeln!(self.driver.stdin.as_mut().unwrap(), "{action}").unwrap();
        let Some(reply) = self.replies.next() else { panic!("the browser failed at {action}") };
        serde_json::from_str(&reply.unwrap()).unwrap()
    }

    pub fn open(&mut self, path: &str, width: u32) {
        self.open_in_window(path, [width, 900]);
    }

    pub fn open_in_window(&mut self, path: &str, [width, height]: [u32; 2]) {
        self.call(json!(["open", format!("file://{path}"), width, height]));
    }

    pub fn leave_page(&mut self) {
        self.call(json!(["open", "about:blank", 1280, 900]));
    }

    /// The first tab is 0. One that isn't there yet is opened.
    pub fn switch_to_tab(&mut self, number: usize) {
        self.call(json!(["tab", number]));
    }

    pub fn reload(&mut self) {
        self.call(json!(["reload"]));
    }

    /// The page is loaded again, and the browser restores what it will of the controls.
    pub fn back(&mut self) {
        self.call(json!(["back"]));
    }

    pub fn print(&mut self) {
        self.call(json!(["print"]));
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        self.call(json!(["eval", expression]))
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
        self.drag_through(
            &[from, to].map(|[x, y]| [measure("x") + x * measure("width"), measure("y") + y * measure("height")]),
        );
    }

    /// The mouse leaps from each point of the window to the next.
    pub fn drag_through(&mut self, points: &[[f64; 2]]) {
        self.call(json!(["drag", points]));
    }

    pub fn click(&mut self, selector: &str) {
        self.drag(selector, [0.5; 2], [0.5; 2]);
    }

    /// Keys that are held down together, as in `Control+v`.
    pub fn press(&mut self, keys: &str) {
        self.call(json!(["press", keys.split('+').collect::<Vec<_>>()]));
    }

    pub fn type_in(&mut self, text: &str) {
        self.call(json!(["type", text]));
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

    /// No error, no request to a server, and nothing wider than the window.
    #[track_caller]
    pub fn assert_well_behaved(&mut self) {
        assert_eq!(self.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        assert_eq!(self.call(json!(["complaints"])), json!([]));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // This ends the driver's input, and so it closes the browser.
        _ = self.driver.wait();
    }
}
