//! `hfcache prune`.

use std::time::Duration;

use clap::Args;
use hfcache::{ItemKind, ModelName, Plan, PruneOptions, Reason, Repo, RepoInfo, ScanOptions, human_size};

use super::change::consent::Consent;
use super::change::group::touched_repos;
use super::change::{Change, FILES, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
use super::quantity::Amount;
use super::repo_arg::TypeArg;
use super::{quantity, suggest};

const PRUNE: Change = Change {
    verb: "delete",
    doing: "Deleting",
    done: "Deleted",
    tallies: &[
        Tally { key: "revisions", noun: "revision", counts: |item| item.kind == ItemKind::Revision },
        Tally { key: "incomplete", noun: "partial download", counts: |item| item.kind == ItemKind::Partial },
        Tally {
            key: "shared_blobs",
            noun: "unused shared file",
            counts: |item| item.kind == ItemKind::SharedFile && item.reason == Reason::Unlinked,
        },
        Tally {
            key: "unlinked_blobs",
            noun: "unlinked blob",
            counts: |item| item.kind == ItemKind::Blob && item.reason == Reason::Unlinked,
        },
    ],
};

/// Remove leftovers, or the least recently used models
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache prune --dry-run
  hfcache prune --max-size 50GB
  hfcache prune --free 30% --yes
  hfcache prune --older-than 90d

With no option, no model that loads now is lost. What is in use, kept or exported stays under every option.")]
pub struct Prune {
    /// Evict the least recently used models until the cache, with its partial downloads, is at most this large
    #[arg(long, value_name = "SIZE", value_parser = quantity::cap)]
    max_size: Option<u64>,

    /// Evict until this much of the cache has gone: 20GB, or 30%
    #[arg(long, value_name = "AMOUNT", value_parser = quantity::amount)]
    free: Option<Amount>,

    /// Evict all that has not been used for this long, such as 90d
    #[arg(long, value_name = "DURATION", value_parser = quantity::age)]
    older_than: Option<Duration>,

    /// Evict until a download of this size fits on the disk, and under --max-size
    #[arg(long, value_name = "SIZE", value_parser = quantity::cap)]
    make_room: Option<u64>,

    /// Also remove every other revision that no ref names, as `hf cache prune` does
    #[arg(long)]
    detached: bool,

    /// With --detached, still spare a revision that has the last copy of a model or a file
    #[arg(long)]
    keep_last_copy: bool,

    /// Leave this repo wholly alone this time; `hfcache keep` lasts. Repeat it for several
    #[arg(long, value_name = "REPO")]
    protect: Vec<String>,

    /// Spare younger partial downloads and unlinked blobs, which a client may be at work on [default: 1h]
    #[arg(long, value_name = "DURATION", value_parser = quantity::duration)]
    min_age: Option<Duration>,

    #[command(flatten)]
    consent: Consent,
}

impl Prune {
    pub fn run(self, cx: &Context) -> Result {
        let protected = self.protect.iter().map(|typed| TypeArg::default().repo(typed)).collect::<Result<Vec<_>>>()?;
        let plan = cx.work("Scanning", |control| cx.cache.plan_prune(&self.options(&protected), control))?;
        protected.iter().try_for_each(|repo| check_protected(cx, &plan, repo))?;
        cx.mention_wrong_root();

        // Only an eviction takes single files.
        let evicts =
            self.max_size.is_some() || self.make_room.is_some() || self.free.is_some() || self.older_than.is_some();
        let tallies: Vec<_> = PRUNE.tallies.iter().copied().chain(evicts.then_some(FILES)).collect();
        let change = Change { tallies: &tallies, ..PRUNE };
        let made = change.make(cx, &self.consent, &plan, || self.caution(cx, &plan))?;
        let is_as_planned = made.iter().zip(plan.items()).all(|(item, planned)| item.action == planned.action);
        let size_after = match is_as_planned {
            true => plan.size_after(),
            false => cx.cache.scan(&ScanOptions::new(), &hfcache::Control::new())?.size_on_disk(),
        };
        change.conclude(cx, &self.consent, &made, |record| {
            let lost: Vec<_> = plan.lost_models().iter().map(ModelName::id).collect();
            let record = record.with_size("size_after", size_after).with("meets_cap", made.meets_cap);
            record.with("lost_models", lost).with("detached_bytes", plan.detached_bytes())
        })?;
        if plan.detached_bytes() > 0 && cx.out.is_prose() {
            let (command, size) = (cx.command("prune --detached"), human_size(plan.detached_bytes()));
            cx.out.line(format_args!("{command} would free {size} more, from revisions that no ref names."))?;
        }
        let cause = "is kept, in use or still being downloaded";
        match (self.make_room, self.max_size) {
            _ if made.meets_cap => Ok(()),
            (Some(room), _) => Err(Failure::failed(format_args!(
                "there is no room for {}, even without all that may go",
                human_size(room)
            ))),
            (_, Some(cap)) if self.free.is_none() => {
                let (cap, left) = (human_size(cap), human_size(size_after));
                Err(Failure::failed(format_args!("the cap of {cap} cannot be met: {left} {cause}")))
            }
            _ => Err(Failure::failed(format_args!("not as much can be freed: the rest {cause}"))),
        }
    }

    fn options(&self, protected: &[Repo]) -> PruneOptions {
        let mut options = PruneOptions::new();
        options.detached(self.detached).keep_last_copy(self.keep_last_copy);
        options.min_age(self.min_age.unwrap_or(hfcache::DEFAULT_MIN_AGE));
        self.max_size.map(|bytes| options.max_size(bytes));
        self.make_room.map(|bytes| options.make_room(bytes));
        self.older_than.map(|age| options.older_than(age));
        self.free.map(|amount| match amount {
            Amount::Bytes(bytes) => options.free(bytes),
            Amount::Percent(percent) => options.free_percent(percent),
        });
        for repo in protected {
            options.protect(repo.clone());
        }
        options
    }

    fn caution(&self, cx: &Context, plan: &Plan) {
        // An eviction's plan is a list of what is lost already.
        for item in plan.items().iter().filter(|item| item.is_change() && item.is_last_copy) {
            let (repo, commit) = (item.repo.as_ref().map(Repo::to_string), item.commit.as_deref());
            let name = format!("{}@{:.8}", repo.unwrap_or_default(), commit.unwrap_or_default());
            cx.out.warn(format_args!("{name}: {}; --keep-last-copy spares it", item.detail));
        }
        if !plan.meets_cap() && plan.has_changes() && !self.consent.dry_run {
            cx.out.warn(format_args!("this leaves {}, which is still too much", human_size(plan.size_after())));
        }
    }
}

/// A mistyped name protects nothing. That stops the prune if the repo that was probably meant would lose anything.
fn check_protected(cx: &Context, plan: &Plan, repo: &Repo) -> Result {
    let (repos, name) = (plan.scan().repos(), repo.to_string());
    if repos.iter().any(|info| info.repo().to_string().eq_ignore_ascii_case(&name)) {
        return Ok(());
    }
    let touched = touched_repos(plan.items());
    let at_risk = || repos.iter().map(RepoInfo::repo).filter(|repo| touched.contains(repo));
    let organisation = |repo: &&Repo| repo.id().split_once('/').map_or("", |(first, _)| first).to_owned();
    let members =
        if repo.id().contains('/') { Vec::new() } else { suggest::nearest(repo.id(), at_risk(), organisation) };
    let hint = match suggest::did_you_mean(&members) {
        Some(hint) => Some(format!("--protect takes one repo, and not an organisation; {hint}")),
        None => suggest::did_you_mean(&suggest::nearest(repo.id(), at_risk(), |repo| repo.id().into())),
    };
    match hint {
        Some(hint) => {
            Err(Failure::failed(format_args!("nothing was changed: --protect names {repo}, which is not cached"))
                .with_hints([hint]))
        }
        None => {
            cx.out.warn(format_args!("--protect names {repo}, which is not cached"));
            Ok(())
        }
    }
}
