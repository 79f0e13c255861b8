//! Numbers and names in sentences.

pub(crate) fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `512 B`, `1.50 MiB`.
pub(crate) fn in_bytes(bytes: u64) -> String {
    match bytes.checked_ilog(1024).unwrap_or(0) {
        0 => format!("{bytes} B"),
        power => {
            let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
            format!("{:.2} {unit}", bytes as f64 / 1024u64.pow(power) as f64)
        }
    }
}

/// `1 puzzle`, `1,465 puzzles`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// `a, b and c`
pub(crate) fn in_list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A message, without its middle if it is very long. That happens when it quotes its input.
pub(crate) fn abridged(text: String) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let length = text.chars().count();
    if length <= 2 * KEPT_AT_EACH_END {
        return text;
    }
    text.chars().take(KEPT_AT_EACH_END).chain(['…']).chain(text.chars().skip(length - KEPT_AT_EACH_END)).collect()
}

/// A file's name may hold escape codes, which must not reach the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

pub(crate) fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        1e-3.. => (seconds * 1e3, "ms"),
        _ => (seconds * 1e6, "µs"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0))
}

/// With a full stop, unless it ends as a sentence does. A user's own may.
pub(crate) fn with_stop(words: &str) -> String {
    if words.ends_with(['.', '!', '?']) { words.into() } else { format!("{words}.") }
}
