//! Drives a real Chromium through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::{Driver, Key};
use crate::run::Scratch;

pub struct Chromium {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    events: Vec<Value>,
    _profile: Scratch,
}

impl Chromium {
    /// `CHROMIUM` names the program, if it is not `chromium`.
    pub fn start(downloads: &str) -> Self {
        let profile = Scratch::new();
        let is_root = profile.folder().metadata().unwrap().uid() == 0;
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-features=BackForwardCache --remote-debugging-pipe";
        let mut command = Command::new("sh");
        // The pipe is on descriptors 3 and 4.
        command.args(["-c", "exec \"${CHROMIUM:-chromium}\" \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1", "sh"]);
        command
            .args(flags.split(' '))
            .arg(format!("--user-data-dir={}", profile.path("profile")))
            .args(is_root.then_some("--no-sandbox"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser =
            Self { child, replies, session: Value::Null, calls: 0, events: Vec::new(), _profile: profile };
        browser.call("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": downloads}));
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        browser.session = browser
            .call("Target.attachToTarget", json!({"targetId": target["targetId"], "flatten": true}))["sessionId"]
            .clone();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "Chromium is not running; `make test` installs it");
        serde_json::from_slice(&message).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.child.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{message}");
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    fn wait_for_load(&mut self) {
        while !self.events.iter().any(|event| event["method"] == "Page.loadEventFired") {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// The page as it would be printed.
    pub fn print(&mut self) {
        self.call("Page.printToPDF", json!({}));
    }
}

impl Driver for Chromium {
    fn open(&mut self, url: &str, width: u32) {
        let screen = json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.events.clear();
        self.call("Page.navigate", json!({"url": url}));
        self.wait_for_load();
    }

    fn back(&mut self) {
        self.events.clear();
        self.eval("history.back()");
        self.wait_for_load();
    }

    fn eval(&mut self, expression: &str) -> Value {
        let reply = self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        for (kind, [x, y]) in [("mousePressed", from), ("mouseMoved", to), ("mouseReleased", to)] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1}),
            );
        }
    }

    fn press(&mut self, key: Key) {
        let mut event = match key {
            Key::Right => json!({"key": "ArrowRight", "windowsVirtualKeyCode": 39}),
            Key::Paste => json!({"key": "v", "modifiers": 2, "commands": ["paste"]}),
            Key::Undo => json!({"key": "z", "modifiers": 2}),
            Key::Enter => json!({"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}),
            Key::Character(key) => json!({"key": key, "text": key}),
        };
        for kind in ["keyDown", "keyUp"] {
            event["type"] = json!(kind);
            self.call("Input.dispatchKeyEvent", event.clone());
            event["commands"] = json!([]);
        }
    }

    /// A request for anything but the page itself counts too.
    fn complaints(&mut self) -> Vec<Value> {
        let is_complaint = |event: &&Value| match event["method"].as_str().unwrap_or("") {
            "Network.requestWillBeSent" => !["file:", "data:", "blob:"]
                .iter()
                .any(|start| event["params"]["request"]["url"].as_str().unwrap().starts_with(start)),
            method => ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"].contains(&method),
        };
        self.events.iter().filter(is_complaint).cloned().collect()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Chromium exits when its pipe closes.
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}
