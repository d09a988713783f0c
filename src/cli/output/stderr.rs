//! Errors, warnings and hints.

use std::fmt::Display;
use std::io::{self, Write};

use console::Style;

use super::events;
use super::text::escape;

/// Writes a line that is already escaped to standard error, where a failure has nowhere to be told.
pub fn say(line: impl Display) {
    let line = line.to_string();
    if !events::tell("message", &line) {
        let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
    }
}

fn say_as(kind: &str, look: Style, message: &str) {
    if !events::tell(kind, message) {
        say(format_args!("{} {}", look.for_stderr().apply_to(format_args!("{kind}:")), escape(message)));
    }
}

/// For what is noticed while the arguments are read, before there is an [`Output`].
pub fn warning(message: impl Display) {
    say_as("warning", Style::new().yellow().bold(), &message.to_string());
}

pub(super) fn say_hint(hint: &str) {
    say_as("hint", Style::new().cyan(), hint);
}

pub fn error(message: &str, hints: &[String]) {
    say_as("error", Style::new().red().bold(), message);
    hints.iter().for_each(|hint| say_hint(hint));
}
