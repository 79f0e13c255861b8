//! Covers as text or JSON.

use serde_json::{Map, Value, json};

use crate::cover::{Covers, Effort, Instance};
use crate::sudoku::VerdictKind;
use crate::text::words::{duration, printable};

/// Each as its line in the file.
pub fn options(instance: &Instance, cover: &[usize]) -> Vec<String> {
    cover.iter().filter_map(|&number| instance.option(number)).map(|words| words.join(" ")).collect()
}

fn efforts(covers: &Covers) -> impl Iterator<Item = (&'static str, &Effort)> {
    [("ilp", &covers.ilp), ("dlx", &covers.dlx)].into_iter().filter_map(|(name, effort)| Some((name, effort.as_ref()?)))
}

/// The covers, then the verdict and each engine's time.
pub fn text(source: &str, instance: &Instance, covers: &Covers) -> String {
    let block = |cover: &Vec<usize>| options(instance, cover).iter().map(|line| format!("  {line}\n")).collect();
    let blocks: Vec<String> = covers.listed.iter().map(block).collect();
    let gist = match covers.verdict {
        VerdictKind::Unique => Some("this is the only cover"),
        VerdictKind::Multiple => Some("there are at least these two covers"),
        VerdictKind::Unsolvable => Some("there is no cover"),
        VerdictKind::Undecided => (covers.found > 0).then_some("this cover is not proven to be the only one"),
    };
    let parts: Vec<&str> = gist.into_iter().chain(covers.reason.as_deref()).collect();
    let checked = if covers.cross_checked { " Both engines agree." } else { "" };
    let mut text = format!("Exact cover {}\n{}", printable(source), blocks.join("or\n"));
    text += &format!("Verdict: {}: {}.{checked}\n", covers.verdict.word(), parts.join("; "));
    for (engine, effort) in efforts(covers) {
        text += &format!("  {}  {} in {}\n", engine.to_uppercase(), effort.verdict.word(), duration(effort.seconds));
    }
    text
}

pub fn record(source: &str, instance: &Instance, covers: &Covers) -> Value {
    let lines = |cover: &Vec<usize>| cover.iter().map(|&option| instance.lines[option]).collect::<Vec<_>>();
    let mut record = json!({
        "source": source,
        "verdict": covers.verdict,
        "found": covers.found,
        "count": covers.complete.then_some(covers.found),
        "solutions": covers.listed.iter().map(|cover| options(instance, cover)).collect::<Vec<_>>(),
        "lines": covers.listed.iter().map(lines).collect::<Vec<_>>(),
        "cross_checked": covers.cross_checked,
        "engines": efforts(covers).map(|(name, effort)| (name.to_owned(), json!(effort))).collect::<Map<_, _>>(),
    });
    if let Some(reason) = &covers.reason {
        record["reason"] = json!(reason);
    }
    record
}
