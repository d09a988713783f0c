//! `hfcache copy` and `hfcache move`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use hfcache::{Action, CopyOptions, Item, ItemKind, Reason};

use super::change::consent::Consent;
use super::change::{Change, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
use super::output::text::count;
use super::{folder_arg, repo_arg, rm};

const TALLIES: &[Tally] = &[
    Tally { key: "revisions", noun: "revision", counts: |item| is_copy_of(ItemKind::Revision, item) },
    Tally { key: "files", noun: "file", counts: |item| is_copy_of(ItemKind::File, item) },
];
const COPY: Change = Change { verb: "copy", doing: "Copying", done: "Copied", tallies: TALLIES };
const MOVE: Change = Change { verb: "move", doing: "Moving", done: "Moved", tallies: TALLIES };

fn is_copy_of(kind: ItemKind, item: &Item) -> bool {
    item.action == Action::Copy && item.kind == kind
}

/// Copy repos, models, revisions or files into another cache, with their refs
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache copy model/openai-community/gpt2 --to /media/usb/hub
  hfcache copy model/ggml-org/gemma-3-1b-it-GGUF:Q4_K_M --to image/hub --self-contained")]
pub struct Copy {
    #[command(flatten)]
    arguments: Arguments,
}

/// Copy into another cache, and then remove from this one what has arrived
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache move model/openai-community/gpt2 --to /media/usb/hub
  hfcache move $(hfcache ls --filter \"accessed>6mo\" -q) --to /archive/hub --dry-run")]
pub struct Move {
    #[command(flatten)]
    arguments: Arguments,
}

#[derive(Args)]
struct Arguments {
    /// What `rm` takes: model/org/name, model/org/name:TAG, model/org/name@HASH, hf://org/name/FILE, or a URL on the Hub
    #[arg(value_name = "TARGET", required_unless_present_any = ["yes", "dry_run"])]
    targets: Vec<String>,

    /// The root of the other cache, which is made if need be
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = folder_arg::parser())]
    to: PathBuf,

    /// Leave each repo's folder needing nothing outside itself, for tar or a container image
    #[arg(long)]
    self_contained: bool,

    #[command(flatten)]
    consent: Consent,
}

impl Copy {
    pub fn run(self, cx: &Context) -> Result {
        self.arguments.run(cx, false)
    }
}

impl Move {
    pub fn run(self, cx: &Context) -> Result {
        self.arguments.run(cx, true)
    }
}

impl Arguments {
    fn run(mut self, cx: &Context, is_move: bool) -> Result {
        let typed = self.targets.iter().map(|typed| repo_arg::trim(typed)).filter(|typed| !typed.is_empty());
        let targets = typed.map(|typed| rm::parse(cx, typed)).collect::<Result<Vec<_>>>()?;
        let mut options = CopyOptions::new();
        options.self_contained(self.self_contained);
        let plan = cx.work("Scanning", |control| match is_move {
            true => cx.cache.plan_move(&targets, &self.to, &options, control),
            false => cx.cache.plan_copy(&targets, &self.to, &options, control),
        })?;
        let change = if is_move { MOVE } else { COPY };

        // A copy that only adds has nothing to ask.
        self.consent.yes |= plan.items().iter().all(|item| matches!(item.action, Action::Copy | Action::Keep));
        let missing: Vec<_> = plan.items().iter().filter(|item| item.reason == Reason::NotCached).collect();
        let items = change.make(cx, &self.consent, &plan, || rm::warn_not_cached(cx, plan.scan(), &missing))?;
        // No copy takes what the layout has no place for, so its folder staying is no failure.
        let stays = rm::staying(&targets);
        let is_undone = |item: &Item| stays(item) && (item.kind, item.reason) != (ItemKind::Repo, Reason::Unknown);
        let (is_complete, to) = (!items.iter().any(is_undone), std::path::absolute(&self.to).map_err(Failure::failed)?);
        change.conclude(cx, &self.consent, &items, |record| {
            let names: Vec<_> = missing.iter().map(|item| item.detail.clone()).collect();
            let record = record.with("to", to.as_path()).with_size("needed", plan.needed_bytes());
            record.with("not_cached", names).with("complete", is_complete)
        })?;
        match missing.len() {
            0 if is_complete => Ok(()),
            0 => Err(Failure::failed(format_args!("some of what was named was not {}", change.done.to_lowercase()))),
            missing => Err(Failure::failed(format_args!("{} not found in the cache", count(missing, "target")))),
        }
    }
}
