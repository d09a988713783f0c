//! `hfcache copy` and `hfcache move`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use hfcache::{Action, Cache, CopyOptions, Item, ItemKind, Reason, Repo};

use super::change::consent::Consent;
use super::change::{Change, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
use super::output::text::count;
use super::{folder_arg, rm};

const MOST_NAMED: usize = 5;
const TALLIES: &[Tally] = &[
    Tally { key: "revisions", noun: "revision", counts: |item| is_copy_of(ItemKind::Revision, item) },
    Tally { key: "files", noun: "file", counts: |item| is_copy_of(ItemKind::File, item) },
];
const COPY: Change = Change { verb: "copy", doing: "Copying", done: "Copied", tallies: TALLIES };
const MOVE: Change = Change { verb: "move", doing: "Moving", done: "Moved", tallies: TALLIES };

fn is_copy_of(kind: ItemKind, item: &Item) -> bool {
    item.action == Action::Copy && item.kind == kind
}

/// Copy models or repos to or from another cache
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache copy openai-community/gpt2 --to /media/usb/hub
  hfcache copy openai-community/gpt2 --from /media/usb/hub
  hfcache copy ggml-org/gemma-3-1b-it-GGUF:Q4_K_M --to image/hub --self-contained")]
pub struct Copy {
    #[command(flatten)]
    arguments: Arguments,
}

/// Copy, and then remove the original of what has arrived
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache move openai-community/gpt2 --to /media/usb/hub
  hfcache move openai-community/gpt2 --from /media/usb/hub
  hfcache move $(hfcache ls --filter \"accessed>6mo\" -q) --to /archive/hub --dry-run")]
pub struct Move {
    #[command(flatten)]
    arguments: Arguments,
}

#[derive(Args)]
struct Arguments {
    /// org/name, org/name:TAG, org/name@HASH, dataset/org/name, hf://org/name/FILE, or a URL on the Hub
    #[arg(value_name = "TARGET", required_unless_present_any = ["yes", "dry_run"])]
    targets: Vec<String>,

    /// The root of the cache to write, which is made if need be [default with --from: this cache]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = folder_arg::parser())]
    #[arg(required_unless_present = "from")]
    to: Option<PathBuf>,

    /// The root of the cache to read [default: this cache]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = folder_arg::parser())]
    from: Option<PathBuf>,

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

/// Names the folder of each repo that has arrived, or the root when they are many.
fn tell_where(cx: &Context, to: &Path, items: &[Item]) -> Result {
    let arrived = items.iter().filter(|item| item.action == Action::Copy).filter_map(|item| item.repo.as_ref());
    let repos = BTreeSet::from_iter(arrived);
    if repos.len() > MOST_NAMED {
        return cx.out.line(format_args!("{} are now in {}", count(repos.len(), "repo"), to.display()));
    }
    let tell = |repo: &Repo| cx.out.line(format_args!("{repo} is now in {}", to.join(repo.folder_name()).display()));
    repos.into_iter().try_for_each(tell)
}

impl Arguments {
    fn run(mut self, cx: &Context, is_move: bool) -> Result {
        let to = self.to.take().unwrap_or_else(|| cx.cache.root().to_owned());
        let Some(from) = self.from.take() else { return self.send(cx, &to, is_move) };
        folder_arg::require_all(std::slice::from_ref(&from))?;
        let source = Context { cache: Cache::open(&from)?, out: cx.out.clone() };
        if source.inner_cache_hint().is_some() {
            let (from, hub) = (from.display(), from.join("hub"));
            let message = format_args!("cannot copy from {from}: it is an HF_HOME, whose cache is {}", hub.display());
            return Err(Failure::failed(message));
        }
        self.send(&source, &to, is_move)
    }

    /// `cx` has the source.
    fn send(mut self, cx: &Context, to: &Path, is_move: bool) -> Result {
        let targets = rm::parse_all(cx, &self.targets)?;
        let mut options = CopyOptions::new();
        options.self_contained(self.self_contained);
        let plan = cx.work("Scanning", |control| match is_move {
            true => cx.cache.plan_move(&targets, to, &options, control),
            false => cx.cache.plan_copy(&targets, to, &options, control),
        })?;
        let change = if is_move { MOVE } else { COPY };

        // A copy that only adds has nothing to ask.
        self.consent.yes |= plan.items().iter().all(|item| matches!(item.action, Action::Copy | Action::Keep));
        let missing: Vec<_> = plan.items().iter().filter(|item| item.reason == Reason::NotCached).collect();
        let items = change.make(cx, &self.consent, &plan, || rm::warn_not_cached(cx, plan.scan(), &missing))?;
        // No copy takes what the layout has no place for, so its folder staying is no failure.
        let stays = rm::staying(&targets);
        let is_undone = |item: &Item| stays(item) && (item.kind, item.reason) != (ItemKind::Repo, Reason::Unknown);
        let (is_complete, to) = (!items.iter().any(is_undone), std::path::absolute(to).map_err(Failure::failed)?);
        if !self.consent.dry_run {
            tell_where(cx, &to, &items)?;
        }
        change.conclude(cx, &self.consent, &items, |record| {
            let names: Vec<_> = missing.iter().map(|item| item.detail.clone()).collect();
            let record = record.with("to", to.as_path()).with_size("needed", plan.needed_bytes());
            record.with("not_cached", names).with("complete", is_complete).with("from", cx.cache.root())
        })?;
        match missing.len() {
            0 if is_complete => Ok(()),
            0 => Err(Failure::failed(format_args!("some of what was named was not {}", change.done.to_lowercase()))),
            missing => Err(Failure::failed(format_args!("{} not found in the cache", count(missing, "target")))),
        }
    }
}
