//! `hfcache completions` and `hfcache man`, both made from the arguments' definitions.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};

use super::failure::{Failure, Result};
use super::output::printer::{Format, Output};
use super::output::record::Record;

/// Print the completion script for a shell
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache completions bash > ~/.local/share/bash-completion/completions/hfcache
  hfcache completions fish > ~/.config/fish/completions/hfcache.fish")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut root: Command, out: &Output) -> Result {
        // clap_complete panics when a write fails, which one to memory cannot.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "hfcache", &mut script);
        print(out, &script)
    }
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache man | man -l -
  hfcache man > ~/.local/share/man/man1/hfcache.1")]
pub struct Man;

impl Man {
    pub fn run(self, root: Command, out: &Output) -> Result {
        let mut page = Vec::new();
        write_page(root, &mut page).map_err(Failure::failed)?;
        print(out, &page)
    }
}

fn print(output: &Output, text: &[u8]) -> Result {
    match output.format() {
        Format::Json => output.result("", &Record::new().with("text", String::from_utf8_lossy(text).into_owned())),
        _ => output.write(|out| out.write_all(text)),
    }
}

/// One page for all commands, where clap_mangen would make one for each.
fn write_page(root: Command, out: &mut dyn Write) -> io::Result<()> {
    let mut root = root.disable_help_subcommand(true).subcommand_value_name("COMMAND");
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    write_examples(&root, out)?;
    Roff::new().control("SH", ["COMMANDS"]).to_writer(out)?;
    root.get_subcommands().try_for_each(|command| write_command(command, out))
}

fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let is_common = |arg: &clap::Arg| arg.is_global_set() || arg.get_id() == "help";
    let own = command.clone().mut_args(|arg| if is_common(&arg) { arg.hide(true) } else { arg });
    let (page, mut sections) = (clap_mangen::Man::new(own), Vec::new());
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    Roff::new().control("SS", command.get_bin_name()).to_writer(out)?;
    for line in String::from_utf8_lossy(&sections).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    write_examples(command, out)?;
    command.get_subcommands().try_for_each(|command| write_command(command, out))
}

fn write_examples(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Roff::new().control("PP", []).control("nf", []).text([roman(examples)]).control("fi", []).to_writer(out)
}
