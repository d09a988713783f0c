//! Names, counts and times as text.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::SystemTime;

/// What would drive a terminal, end a row, reorder a line or hide in a name.
pub fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// Spells active characters out, as `\n` or `\u{1b}`.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_active(character) { escaped.extend(character.escape_default()) } else { escaped.push(character) }
    }
    escaped.into()
}

/// `1 repo`, `2 repos`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `2 repos, 1 revision and 3 files`, without the counts that are zero.
pub fn counts(all: &[(usize, &str)]) -> String {
    let parts: Vec<_> =
        all.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun)).collect();
    match parts.as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => parts.concat(),
    }
}

/// `a, b, c and 12 more`.
pub fn some_of(names: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 5;
    let mut names = names.into_iter();
    let shown = names.by_ref().take(SHOWN).map(|name| name.to_string()).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}

/// Negative when `time` comes after `now`.
pub fn seconds_between(time: SystemTime, now: SystemTime) -> f64 {
    now.duration_since(time).map_or_else(|early| -early.duration().as_secs_f64(), |age| age.as_secs_f64())
}

/// `3 days ago`, with the units and the rounding of `hf cache ls`.
pub fn ago(time: SystemTime, now: SystemTime) -> String {
    const DAY: f64 = 86_400.0;
    const UNITS: [(&str, f64, f64); 6] = [
        ("second", 1.0, 59.0),
        ("minute", 60.0, 59.0),
        ("hour", 3600.0, 23.0),
        ("day", DAY, 6.0),
        ("week", 7.0 * DAY, 6.0),
        ("month", 30.0 * DAY, 11.0),
    ];
    let age = seconds_between(time, now);
    if age < 20.0 {
        return "a few seconds ago".into();
    }
    let rounded = |length: f64| (age / length).round_ties_even();
    let fitting = UNITS.into_iter().find(|(_, length, most)| rounded(*length) <= *most);
    let (unit, length) = fitting.map_or(("year", 365.0 * DAY), |(unit, length, _)| (unit, length));
    format!("{} ago", count(rounded(length) as usize, unit))
}

/// `3d ago`, for a column that must be narrow.
pub fn briefly_ago(time: SystemTime, now: SystemTime) -> String {
    match ago(time, now).split(' ').collect::<Vec<_>>()[..] {
        [number, unit, "ago"] if !unit.starts_with("second") => {
            format!("{number}{} ago", &unit[..if unit.starts_with("month") { 2 } else { 1 }])
        }
        _ => "now".into(),
    }
}

/// A bar of up to `width` cells, for `part` of `whole`.
pub fn bar(part: u64, whole: u64, width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((part as f64 / whole.max(1) as f64 * (8 * width) as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
