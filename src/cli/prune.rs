//! `hfcache prune`.

use std::time::Duration;

use clap::Args;
use hfcache::{ItemKind, ModelName, Plan, PruneOptions, Reason, Repo, RepoInfo, ScanOptions, format_size};

use super::change::consent::Consent;
use super::change::group::touched_repos;
use super::change::{Change, FILES, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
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

/// Remove detached revisions, abandoned downloads and unlinked blobs, and keep the cache under a size
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache prune --dry-run
  hfcache prune --keep-last-copy --yes
  hfcache prune --max-size 50GB --by-model
  hfcache prune --max-size 50GB --protect openai-community/gpt2")]
pub struct Prune {
    /// Also remove the least recently used revisions, until the cache is at most this large
    #[arg(long, value_name = "SIZE", value_parser = quantity::cap)]
    max_size: Option<u64>,

    /// Make --max-size remove models, one quantization at a time, in place of whole revisions
    #[arg(long, requires = "max_size")]
    by_model: bool,

    /// Remove the least recently used models until a download of this size fits on the disk, and under --max-size
    #[arg(long, value_name = "SIZE", value_parser = quantity::cap)]
    make_room: Option<u64>,

    /// Leave this repo wholly alone. Repeat it for several
    #[arg(long, value_name = "REPO")]
    protect: Vec<String>,

    /// Spare a detached revision that has a file which no other revision of its repo has
    #[arg(long)]
    keep_last_copy: bool,

    /// Treat detached revisions like any other, so that only --max-size removes them
    #[arg(long)]
    keep_detached: bool,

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

        // Only the eviction of models takes single files.
        let files = (self.by_model || self.make_room.is_some()).then_some(FILES);
        let tallies: Vec<_> = PRUNE.tallies.iter().copied().chain(files).collect();
        let change = Change { tallies: &tallies, ..PRUNE };
        let items = change.make(cx, &self.consent, &plan, || self.caution(cx, &plan))?;
        let is_as_planned = items.iter().zip(plan.items()).all(|(item, planned)| item.action == planned.action);
        let size_after = match is_as_planned {
            true => plan.size_after(),
            false => cx.cache.scan(&ScanOptions::new(), &hfcache::Control::new())?.size_on_disk(),
        };
        let unmet_cap = self.max_size.filter(|max_size| size_after > *max_size);
        let unmet_room = self.make_room.filter(|_| !plan.meets_cap() || size_after > plan.size_after());
        change.conclude(cx, &self.consent, &items, |record| {
            let lost: Vec<_> = plan.lost_models().iter().map(ModelName::id).collect();
            record
                .with_size("size_after", size_after)
                .with("meets_cap", unmet_cap.is_none() && unmet_room.is_none())
                .with("lost_models", lost)
        })?;
        if let Some(room) = unmet_room {
            return Err(Failure::failed(format_args!(
                "there is no room for {}, even without all that may go",
                format_size(room)
            )));
        }
        unmet_cap.map_or(Ok(()), |max_size| {
            let (cap, size) = (format_size(max_size), format_size(size_after));
            Err(Failure::failed(format_args!("the cap of {cap} cannot be met: {size} is protected, in use or spared")))
        })
    }

    fn options(&self, protected: &[Repo]) -> PruneOptions {
        let mut options = PruneOptions::new();
        options.keep_last_copy(self.keep_last_copy).keep_detached(self.keep_detached).by_model(self.by_model);
        options.min_age(self.min_age.unwrap_or(hfcache::DEFAULT_MIN_AGE));
        if let Some(max_size) = self.max_size {
            options.max_size(max_size);
        }
        if let Some(bytes) = self.make_room {
            options.make_room(bytes);
        }
        for repo in protected {
            options.protect(repo.clone());
        }
        options
    }

    fn caution(&self, cx: &Context, plan: &Plan) {
        for item in plan.items().iter().filter(|item| item.is_change() && item.is_last_copy) {
            let (repo, commit) = (item.repo.as_ref().map(Repo::to_string), item.commit.as_deref());
            let name = format!("{}@{:.8}", repo.unwrap_or_default(), commit.unwrap_or_default());
            cx.out.warn(format_args!("{name}: {}; --keep-last-copy spares it", item.detail));
        }
        for name in plan.lost_models() {
            cx.out.warn(format_args!("this removes the only whole copy of {name}"));
        }
        if !plan.meets_cap() && plan.has_changes() && !self.consent.dry_run {
            cx.out.warn(format_args!("this leaves {}, which is still over the cap", format_size(plan.size_after())));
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
