//! Printing a result in the chosen format.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use clap::{Args, ValueEnum};
use console::style;

use super::record::Record;
use super::stderr::{say_hint, warning};
use super::text::escape;
use super::{events, json};
use crate::cli::failure::{Failure, Result};

pub const GLOBAL_HEADING: &str = "Options of every command";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(aliases = ["auto", "table"])]
    Human,
    Json,
    Csv,
    Agent,
    Quiet,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ProgressForm {
    Bar,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = GLOBAL_HEADING)]
pub struct OutputArgs {
    /// How to print the result; `agent` is tab-separated [default: human]
    #[arg(long, global = true, ignore_case = true)]
    format: Option<Format>,

    /// The same as --format json
    #[arg(long, global = true)]
    json: bool,

    /// The same as --format quiet: one id a line
    #[arg(short, long, global = true)]
    quiet: bool,

    /// With `json`, standard error has only lines of JSON, about ten a second
    #[arg(long, global = true, ignore_case = true, value_name = "HOW", default_value = "bar")]
    progress: ProgressForm,

    /// Never shorten a table to fit the terminal
    #[arg(long, global = true)]
    no_truncate: bool,
}

#[derive(Clone)]
pub struct Output {
    format: Format,
    may_truncate: bool,
    is_closed: Cell<bool>,
}

/// Whether anybody still reads. A reader that has had enough is no failure, and the command goes on.
pub fn unless_closed(written: io::Result<()>) -> Result<bool> {
    match written {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::failed(format_args!("cannot write the output: {error}"))),
    }
}

impl Output {
    pub fn new(args: &OutputArgs) -> Result<Self> {
        if args.progress == ProgressForm::Json {
            events::start();
        }
        // clap sees no conflict between a flag before the command and one after it.
        let format = match (args.format, args.json, args.quiet) {
            (format, false, false) => format.unwrap_or(Format::Human),
            (None, true, false) => Format::Json,
            (None, false, true) => Format::Quiet,
            _ => return Err(Failure::usage("--format, --json and --quiet cannot be used with one another")),
        };
        if format != Format::Human {
            console::set_colors_enabled(false);
        }
        Ok(Self { format, may_truncate: !args.no_truncate, is_closed: Cell::new(false) })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether sentences may stand beside the result.
    pub fn is_prose(&self) -> bool {
        matches!(self.format, Format::Human | Format::Agent)
    }

    /// The columns that a table should fit in.
    pub fn width(&self) -> Option<usize> {
        let size = self.may_truncate.then(|| console::Term::stdout().size_checked())?;
        size.map(|(_, columns)| columns.into())
    }

    /// Writes to standard output as it is, through a buffer.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        self.is_closed.set(!unless_closed(write(&mut out).and_then(|()| out.flush()))?);
        Ok(())
    }

    /// A sentence for people, which the formats for programs leave out.
    pub fn line(&self, sentence: impl Display) -> Result {
        if self.is_prose() { self.write(|out| writeln!(out, "{}", escape(&sentence.to_string()))) } else { Ok(()) }
    }

    /// What a command did: the sentence for people, the record for programs, and its first value when quiet.
    pub fn result(&self, sentence: impl Display, record: &Record) -> Result {
        self.write(|out| match self.format {
            Format::Human => writeln!(out, "{}", style(escape(&sentence.to_string())).bold()),
            Format::Json => json::write(out, record),
            Format::Csv => record.write_csv(out),
            Format::Agent => record.write_pairs(out),
            Format::Quiet => record.write_first(out),
        })
    }

    /// A result that is a path. Scripts get its exact bytes, as from `ls`; only a terminal gets it escaped.
    pub fn path(&self, path: &Path, record: &Record) -> Result {
        match self.format {
            Format::Json | Format::Csv => self.result("", record),
            _ if io::stdout().is_terminal() => self.write(|out| writeln!(out, "{}", escape(&path.to_string_lossy()))),
            _ => self.write(|out| out.write_all(path.as_os_str().as_encoded_bytes()).and_then(|()| writeln!(out))),
        }
    }

    pub fn warn(&self, message: impl Display) {
        if !self.is_closed.get() {
            warning(message);
        }
    }

    pub fn hint(&self, message: impl Display) {
        if !self.is_closed.get() && self.format != Format::Quiet {
            say_hint(&message.to_string());
        }
    }
}
