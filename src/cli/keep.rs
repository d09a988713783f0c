//! `hfcache keep` and `hfcache unkeep`.

use clap::Args;
use hfcache::Target;

use super::change::consent::Consent;
use super::context::Context;
use super::failure::Result;
use super::output::listing::Listing;
use super::output::table::Layout::Left;
use super::rm;

/// Protect models from every prune, or list those that are
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache keep ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache keep openai-community/gpt2
  hfcache keep

A keep follows its name through update, copy and move. rm still removes what it names.")]
pub struct Keep {
    /// org/name:TAG for one model, org/name for a repo, or a revision or file as rm takes it
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,

    /// It never asks; this is for scripts that pass it to every command
    #[arg(short, long, hide = true)]
    yes: bool,
}

/// Let prunes and size caps take what was kept
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache unkeep ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache unkeep my-org/my-import

A repo stands for every keep in it. Nothing is removed, so it does not ask.")]
pub struct Unkeep {
    /// What `hfcache keep` lists, or any other name of the same
    #[arg(value_name = "TARGET", required = true)]
    targets: Vec<String>,

    #[command(flatten)]
    consent: Consent,
}

fn print(cx: &Context, verb: &str, targets: &[Target]) -> Result {
    if cx.out.is_prose() && !verb.is_empty() {
        return targets.iter().try_for_each(|target| cx.out.line(format_args!("{verb} {target}.")));
    }
    Listing::new(targets, Target::to_string).column("id", Left, Target::to_string).print(&cx.out)
}

impl Keep {
    pub fn run(self, cx: &Context) -> Result {
        if self.targets.is_empty() {
            let keeps = cx.work("Scanning", |control| cx.cache.keeps(control))?;
            print(cx, "", &keeps)?;
            return if keeps.is_empty() { cx.out.line("Nothing is kept.") } else { Ok(()) };
        }
        let keep = |target: &Target| {
            cx.work("Keeping", |it| cx.cache.keep(target, it)).map_err(|it| cx.explain_target(target, it))
        };
        print(cx, "Keeping", &rm::parse_all(cx, &self.targets)?.iter().map(keep).collect::<Result<Vec<_>>>()?)
    }
}

impl Unkeep {
    pub fn run(self, cx: &Context) -> Result {
        let mut lifted = Vec::new();
        for target in &rm::parse_all(cx, &self.targets)? {
            let found = cx.work("Scanning", |control| match self.consent.dry_run {
                true => cx.cache.keeps_of(target, control),
                false => cx.cache.unkeep(target, control),
            });
            lifted.append(&mut found.map_err(|error| cx.explain_target(target, error))?);
        }
        print(cx, if self.consent.dry_run { "Would stop keeping" } else { "No longer keeping" }, &lifted)
    }
}
