//! Runs the program, and names the puzzles that several tests use.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_bincube");
pub const TUTORIAL: &str = ".2..3..4.6.......3..4...5.....8.6...8...1...6...7.5.....7...6..4.......8.3..4..2.";
pub const TUTORIAL_SOLVED: &str = "925631847618574293374982561749826135852413976163795482287359614491267358536148729";
pub const ESCARGOT: &str = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const AMBIGUOUS: &str = "458179236162534798973862415821697...594328671637451829785943162219786...346215987";
pub const BACKENDS: &[&str] = if cfg!(feature = "highs") { &["highs", "microlp"] } else { &["microlp"] };

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

/// The rows of a tab-separated text.
pub fn tsv(text: &str) -> Vec<Vec<String>> {
    text.lines().map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The arguments are split at spaces.
pub fn bincube(arguments: &str, input: &str) -> Run {
    bincube_with_cache(env!("CARGO_TARGET_TMPDIR"), arguments, input)
}

pub fn bincube_with_cache(cache: &str, arguments: &str, input: &str) -> Run {
    run(cache, &arguments.split_whitespace().collect::<Vec<_>>(), input)
}

/// With each rule as a `--rule`.
pub fn with_rules(arguments: &str, rules: &[&str], input: &str) -> Run {
    let all = arguments.split_whitespace().chain(rules.iter().flat_map(|&rule| ["--rule", rule]));
    run(env!("CARGO_TARGET_TMPDIR"), &all.collect::<Vec<_>>(), input)
}

fn run(cache: &str, arguments: &[&str], input: &str) -> Run {
    let output = assert_cmd::Command::new(PROGRAM)
        .current_dir(root())
        .env_remove("CLICOLOR_FORCE")
        .env("BINCUBE_CACHE", cache)
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    Run::of(output)
}

impl Run {
    pub fn of(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in {}", self.out);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in {}", self.err);
        self
    }

    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> PathBuf {
        self.0.path().into()
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn file(&self, name: &str, text: &str) -> String {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}

/// The classic rules under a name that is dangerous in markup and in spreadsheets.
pub fn hostile_variant(scratch: &Scratch) -> String {
    scratch.file("hostile.toml", &read("models/classic.toml").replace("\"classic\"", "'=</script><b>&\"x\",y'"))
}
