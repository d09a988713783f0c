//! The list of commands, and the start and end of a run.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::context::Context;
use super::failure::{self, Failure, Result};
use super::output::printer::{GLOBAL_HEADING, Output, OutputArgs, unless_closed};
use super::output::text::escape;
use super::output::{events, stderr};
use super::{
    assets, carry, copy, duplicates, env, help, keep, ls, manual, mend, model, path, prune, rm, show, unfinished,
    verify, xet,
};
#[cfg(feature = "hub")]
use super::{download, update};

const EXIT_STATUSES: &str = "Exit status:
  0  done
  1  failed, not cached, or a check found damage
  2  wrong usage
  3  known to be absent (path)";

/// Pull, list, update and remove models in the Hugging Face Hub's local cache
#[derive(Parser)]
#[command(name = "hfcache", version, args_override_self = true, max_term_width = 100, after_help = format!("Examples:
  hfcache pull ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache ls --models
  hfcache prune --max-size 100GB --dry-run

{EXIT_STATUSES}"))]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// The cache to work on, in place of the one that the environment names
    #[arg(long, global = true, value_name = "DIR", value_hint = clap::ValueHint::DirPath, help_heading = GLOBAL_HEADING)]
    cache_dir: Option<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Subcommand)]
enum Command {
    #[command(visible_alias = "list")]
    Ls(ls::Ls),
    Show(show::Show),
    Rm(rm::Rm),
    Prune(prune::Prune),
    Verify(verify::args::Verify),
    Repair(mend::Repair),
    Dedupe(mend::Dedupe),
    Path(path::Locate),
    #[cfg(feature = "hub")]
    Pull(download::pull::Pull),
    #[cfg(feature = "hub")]
    Download(download::args::Download),
    Downloads(unfinished::Downloads),
    #[cfg(feature = "hub")]
    Resume(unfinished::Resume),
    Discard(unfinished::Discard),
    #[cfg(feature = "hub")]
    Outdated(update::Outdated),
    #[cfg(feature = "hub")]
    Update(update::UpdateAll),
    #[cfg(feature = "serve")]
    Serve(super::serve::Serve),
    Use(model::Use),
    Keep(keep::Keep),
    Unkeep(keep::Unkeep),
    Env(env::Env),
    Import(carry::Import),
    Export(carry::Export),
    Copy(copy::Copy),
    Move(copy::Move),
    Duplicates(duplicates::Duplicates),
    Assets(assets::Assets),
    Xet(xet::Xet),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn main() -> ExitCode {
    let outcome =
        match help::grouped(Cli::command()).try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)) {
            Ok(cli) => run(cli),
            Err(error) => return refuse(&error),
        };
    let status = outcome.map_or_else(report, |()| ExitCode::SUCCESS);
    events::end();
    status
}

fn run(Cli { command, cache_dir, output }: Cli) -> Result {
    let open = || Context::open(cache_dir, Output::new(&output)?);
    match command {
        // Packagers make these two where no cache can be located.
        Command::Completions(command) => command.run(Cli::command(), &Output::new(&output)?),
        Command::Man(command) => command.run(Cli::command(), &Output::new(&output)?),
        Command::Ls(command) => command.run(&open()?),
        Command::Show(command) => command.run(&open()?),
        Command::Rm(command) => command.run(&open()?),
        Command::Prune(command) => command.run(&open()?),
        Command::Verify(command) => command.run(&open()?),
        Command::Repair(command) => command.run(&open()?),
        Command::Dedupe(command) => command.run(&open()?),
        Command::Path(command) => command.run(&open()?),
        #[cfg(feature = "hub")]
        Command::Pull(command) => command.run(&open()?),
        #[cfg(feature = "hub")]
        Command::Download(command) => command.run(&open()?),
        Command::Downloads(command) => command.run(&open()?),
        #[cfg(feature = "hub")]
        Command::Resume(command) => command.run(&open()?),
        Command::Discard(command) => command.run(&open()?),
        #[cfg(feature = "hub")]
        Command::Outdated(command) => command.run(&open()?),
        #[cfg(feature = "hub")]
        Command::Update(command) => command.run(&open()?),
        #[cfg(feature = "serve")]
        Command::Serve(command) => command.run(&open()?),
        Command::Use(command) => command.run(&open()?),
        Command::Keep(command) => command.run(&open()?),
        Command::Unkeep(command) => command.run(&open()?),
        Command::Env(command) => command.run(&open()?),
        Command::Import(command) => command.run(&open()?),
        Command::Export(command) => command.run(&open()?),
        Command::Copy(command) => command.run(&open()?),
        Command::Move(command) => command.run(&open()?),
        Command::Duplicates(command) => command.run(&open()?),
        Command::Assets(command) => command.run(&open()?),
        Command::Xet(command) => command.run(&open()?),
    }
}

/// Prints help, the version or a usage error. clap would quote a bad argument with its escapes live.
fn refuse(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return unless_closed(error.print()).map_or_else(report, |_| ExitCode::SUCCESS);
    }
    let words: Vec<_> = std::env::args_os().collect();
    if words.windows(2).any(|pair| pair == ["--progress", "json"]) || words.iter().any(|word| word == "--progress=json")
    {
        events::start();
        stderr::error(error.render().to_string().trim_start_matches("error: ").trim_end(), &[]);
        events::end();
    } else {
        error.render().to_string().lines().for_each(|line| stderr::say(escape(line)));
    }
    ExitCode::from(failure::Status::Usage as u8)
}

fn report(failure: Failure) -> ExitCode {
    if failure.is_error {
        stderr::error(&failure.message, &failure.hints)
    } else {
        stderr::say(escape(&failure.message))
    }
    ExitCode::from(failure.status as u8)
}
