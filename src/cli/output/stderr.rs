//! Errors, warnings and hints.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;

use super::text::escape;

/// Writes a line that is already escaped to standard error, where a failure has nowhere to be told.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// For what is noticed while the arguments are read, before there is an [`Output`].
pub fn warning(message: impl Display) {
    say(format_args!("{} {}", style("warning:").for_stderr().yellow().bold(), escape(&message.to_string())));
}

pub(super) fn say_hint(hint: &str) {
    say(format_args!("{} {}", style("hint:").for_stderr().cyan(), escape(hint)));
}

pub fn error(message: &str, hints: &[String]) {
    say(format_args!("{} {}", style("error:").for_stderr().red().bold(), escape(message)));
    hints.iter().for_each(|hint| say_hint(hint));
}
