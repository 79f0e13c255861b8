//! Runs the `console` examples of the README and the docs. Times may differ, and `…` stands for
//! any text.
#![cfg(all(unix, feature = "highs"))]

use std::path::Path;
use std::process::Command;

use crate::run::*;

fn without_times(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_unit = |at: usize| {
        words.get(at).is_some_and(|word| ["s", "ms", "µs"].contains(&word.trim_end_matches([':', ',', '.'])))
    };
    (0..words.len()).filter(|&at| !is_unit(at) && !is_unit(at + 1)).map(|at| words[at]).collect::<Vec<_>>().join(" ")
}

fn matches(expected: &str, actual: &str) -> bool {
    match expected.split_once('…') {
        None => expected == actual,
        Some((head, tail)) => actual.strip_prefix(head.trim_end()).is_some_and(|rest| {
            rest.char_indices().map(|(at, _)| at).chain([rest.len()]).any(|at| matches(tail.trim_start(), &rest[at..]))
        }),
    }
}

#[test]
fn examples_print_what_the_docs_show() {
    let pages = std::fs::read_dir(root().join("docs")).unwrap().map(|page| page.unwrap().path());
    let path = format!(
        "{}:{}:{}",
        Path::new(PROGRAM).parent().unwrap().display(),
        root().join("target/tools/bin").display(),
        std::env::var("PATH").unwrap()
    );
    let mut examples = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|end| end == "md")).chain([root().join("README.md")]) {
        let (scratch, text) = (Scratch::new(), read(&page));
        for folder in ["fixtures", "models"] {
            std::os::unix::fs::symlink(root().join(folder), scratch.path(folder)).unwrap();
        }
        // A block whose first line is `# NAME.toml` is a file that the page's examples may use.
        for block in text.split("```toml\n# ").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let (name, content) = block.split_once('\n').unwrap();
            scratch.file(name, content);
        }
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            for example in block.split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let mut shell = Command::new("sh");
                shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(scratch.folder());
                let output = shell.env("PATH", &path).env("BINCUBE_CACHE", scratch.path("cache")).output().unwrap();
                let actual = String::from_utf8_lossy(&output.stdout);
                assert!(
                    matches(&without_times(expected), &without_times(&actual)),
                    "{}: {command}\n{actual}",
                    page.display()
                );
                assert!(
                    !actual.contains("error:") || expected.contains("error:"),
                    "{}: {command}\n{actual}",
                    page.display()
                );
                examples += 1;
            }
        }
    }
    assert!(examples > 10);
}
