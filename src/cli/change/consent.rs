//! Showing a change, and asking before it is made.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::Args;

use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};

const LONGEST_ANSWER: u64 = 4096;

#[derive(Args)]
pub struct Consent {
    /// Do not ask first
    #[arg(short, long)]
    pub yes: bool,

    /// Show what would change, and change nothing
    #[arg(long, overrides_with = "no_dry_run")]
    pub dry_run: bool,

    #[arg(long, hide = true)]
    no_dry_run: bool,
}

impl Consent {
    /// The question goes to standard error, so a terminal on standard input is not enough.
    fn will_ask(&self) -> bool {
        !self.yes && !self.dry_run && io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    /// Prints a plan for people. Whoever is asked sees it, wherever the results go.
    pub fn show(&self, cx: &Context, write: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result {
        if cx.out.is_prose() {
            cx.out.write(&write)?;
        }
        let is_seen = cx.out.is_prose() && io::stdout().is_terminal();
        if self.will_ask() && !is_seen {
            write(&mut io::stderr()).map_err(cannot_ask)?;
        }
        Ok(())
    }

    /// Fails unless the change may go ahead.
    pub fn ask(&self) -> Result {
        if self.yes {
            return Ok(());
        } else if !self.will_ask() {
            return Err(Failure::failed("nothing was changed: there is no terminal to ask on; pass --yes to go ahead"));
        }
        loop {
            let mut answer = Vec::new();
            write!(io::stderr(), "Proceed? [y/N] ").map_err(cannot_ask)?;
            io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut answer).map_err(cannot_ask)?;
            if answer.is_empty() {
                crate::cli::output::stderr::say("");
            }
            match String::from_utf8_lossy(&answer).trim().to_lowercase().as_str() {
                "y" | "yes" => return Ok(()),
                "" | "n" | "no" => return Err(Failure::declined()),
                _ => {}
            }
        }
    }
}

fn cannot_ask(error: io::Error) -> Failure {
    Failure::failed(format_args!("nothing was changed: cannot ask: {error}"))
}
