//! Drives a real Firefox through Marionette, on a port of this machine that Firefox picks.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::{Driver, Key, eventually};
use crate::run::Scratch;

pub struct Firefox {
    child: Child,
    stream: BufReader<TcpStream>,
    calls: u64,
    _profile: Scratch,
}

impl Firefox {
    /// `FIREFOX` names the program, if it is not `firefox-esr`.
    pub fn start(downloads: &str) -> Self {
        let profile = Scratch::new();
        let settings = json!({
            "marionette.port": 0,
            "browser.download.dir": downloads,
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": false,
            "browser.download.viewableInternally.enabledTypes": "",
            "browser.sessionhistory.max_total_viewers": 0,
            "network.dns.disabled": true,
        });
        let line = |(name, value): (&String, &Value)| format!("user_pref({name:?}, {value});\n");
        profile.file("user.js", &settings.as_object().unwrap().iter().map(line).collect::<String>());
        let mut command = Command::new(std::env::var("FIREFOX").unwrap_or("firefox-esr".into()));
        command.args(["--headless", "--marionette", "--remote-allow-system-access", "--profile"]).arg(profile.folder());
        command.env("HOME", profile.folder()).stdout(Stdio::null()).stderr(Stdio::null());
        let child = command.spawn().expect("Firefox is missing; `make test` installs it");
        let port: u16 =
            eventually(|| std::fs::read_to_string(profile.path("MarionetteActivePort")).ok()?.trim().parse().ok());
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut firefox = Self { child, stream: BufReader::new(stream), calls: 0, _profile: profile };
        firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox
    }

    /// A message is its length, a colon, and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        let mut message = vec![0; String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap()];
        self.stream.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn send(&mut self, method: &str, parameters: Value) {
        self.calls += 1;
        let request = json!([0, self.calls, method, parameters]).to_string();
        self.stream.get_mut().write_all(format!("{}:{request}", request.len()).as_bytes()).unwrap();
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters);
        let reply = self.receive();
        assert!(reply[2].is_null(), "{method}: {reply}");
        reply[3]["value"].clone()
    }
}

impl Driver for Firefox {
    /// Its window is never narrower than about 500 pixels.
    fn open(&mut self, url: &str, width: u32) {
        self.call("WebDriver:SetWindowRect", json!({"width": width.max(500), "height": 900}));
        self.call("WebDriver:Navigate", json!({"url": url}));
    }

    fn back(&mut self) {
        self.call("WebDriver:Back", json!({}));
    }

    fn eval(&mut self, expression: &str) -> Value {
        self.call("WebDriver:ExecuteScript", json!({"script": format!("return {expression}"), "args": []}))
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        let [start, end] = [from, to].map(|[x, y]| json!({"type": "pointerMove", "x": x.round(), "y": y.round()}));
        let [down, up] = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        self.call(
            "WebDriver:PerformActions",
            json!({"actions": [{"type": "pointer", "id": "mouse", "actions": [start, down, end, up]}]}),
        );
    }

    fn press(&mut self, key: Key) {
        let keys: &[char] = match key {
            Key::Right => &['\u{e014}'],
            Key::Paste => &['\u{e009}', 'v'],
            Key::Undo => &['\u{e009}', 'z'],
            Key::Enter => &['\u{e006}'],
            Key::Character(key) => &[key],
        };
        let steps: Vec<_> = ["keyDown", "keyUp"]
            .iter()
            .flat_map(|kind| keys.iter().map(move |key| json!({"type": kind, "value": key})))
            .collect();
        self.call("WebDriver:PerformActions", json!({"actions": [{"type": "key", "id": "keys", "actions": steps}]}));
    }

    fn complaints(&mut self) -> Vec<Value> {
        self.call("Marionette:SetContext", json!({"value": "chrome"}));
        let messages = self.eval("Services.console.getMessageArray().filter(m => m.sourceName?.startsWith('file:') && m.flags === 0).map(m => m.message)");
        self.call("Marionette:SetContext", json!({"value": "content"}));
        messages.as_array().unwrap().clone()
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
