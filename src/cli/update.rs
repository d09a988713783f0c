//! `hfcache outdated` and `hfcache update`.

use clap::Args;
use hfcache::{DownloadOptions, Hub, ItemKind, Repo, Update, UpdateState, format_size};

use super::change::consent::Consent;
use super::change::{Change, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
use super::model;
use super::output::listing::Listing;
use super::output::printer::Format;
use super::output::record::Record;
use super::output::table::Layout::{Elastic, Hash, Left, Right};
use super::output::table::Table;
use super::output::text::some_of;
use super::remote::NetworkArgs;
use super::repo_arg::TypeArg;

const REMOVE_OLD: Change = Change {
    verb: "delete",
    doing: "Deleting",
    done: "Deleted",
    tallies: &[
        Tally { key: "revisions", noun: "old revision", counts: |item| item.kind == ItemKind::Revision },
        Tally { key: "files", noun: "old file", counts: |item| item.kind == ItemKind::File },
    ],
};

/// List what has changed upstream, with the bytes to fetch
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache outdated
  hfcache outdated ggml-org/gemma-3-1b-it-GGUF --json

It compares content, so a new README does not make a model outdated. It changes nothing.")]
pub struct Outdated {
    /// Look only at these repos [default: all]
    #[arg(value_name = "REPO")]
    repos: Vec<String>,

    #[command(flatten)]
    repo_type: TypeArg,

    /// The access token [default: HF_TOKEN, or the one that `hf auth login` saved]
    #[arg(long)]
    token: Option<String>,
}

/// Fetch the new versions of what is cached, and remove the old ones
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache update --dry-run
  hfcache update ggml-org/gemma-3-1b-it-GGUF --keep-old --yes

The old version loads until the new one is whole. What is gone upstream is reported, and stays.")]
pub struct UpdateAll {
    #[command(flatten)]
    scope: Outdated,

    /// Do not offer to remove the old versions
    #[arg(long)]
    keep_old: bool,

    #[command(flatten)]
    network: NetworkArgs,

    #[command(flatten)]
    consent: Consent,
}

fn id(update: &Update) -> String {
    update.model.as_ref().map_or_else(|| update.repo.to_string(), |name| name.id())
}

fn state(update: &Update) -> &'static str {
    match update.state {
        UpdateState::Gone => "gone",
        UpdateState::Incidental => "incidental",
        _ => "changed",
    }
}

fn names(paths: &[hfcache::RepoPath]) -> Vec<String> {
    paths.iter().map(ToString::to_string).collect()
}

fn download_bytes(updates: &[Update]) -> u64 {
    updates.iter().map(|update| update.download_bytes).fold(0, u64::saturating_add)
}

impl Outdated {
    pub fn run(self, cx: &Context) -> Result {
        let (_, _, updates) = self.compare(cx, &NetworkArgs::default())?;
        Listing::new(&updates, id)
            .column("id", Left, id)
            .column("state", Left, state)
            .column("download", Right, |update| format_size(update.download_bytes))
            .column("ref", Left, |update| update.ref_name.as_str())
            .column("revision", Hash, |update| update.old_commit.as_str())
            .column("detail", Elastic, |update| update.detail.as_str())
            .field("new_revision", |update| update.new_commit.as_ref().map(|commit| commit.as_str()))
            .field("download_bytes", |update| update.download_bytes)
            .field("gone_files", |update| names(&update.gone_files))
            .print(&cx.out)?;
        if updates.iter().any(|update| update.state == UpdateState::Changed) {
            cx.out.hint(format_args!("{} fetches {}", cx.command("update"), format_size(download_bytes(&updates))));
        }
        if updates.is_empty() { cx.out.line("Nothing has changed upstream.") } else { Ok(()) }
    }

    /// A repo that the Hub does not show is a failure when it was named. Otherwise it is probably an imported one.
    fn compare(&self, cx: &Context, network: &NetworkArgs) -> Result<(Hub, Vec<Repo>, Vec<Update>)> {
        if self.repos.is_empty() {
            self.repo_type.refuse_alone()?;
        }
        let parse = |typed: &String| match model::tagged(typed, None)? {
            Some(name) => Err(Failure::usage(format_args!(
                "the models of a repo share one ref, and so are updated together; name {}",
                name.repo().id()
            ))),
            None => self.repo_type.repo(typed),
        };
        let repos = self.repos.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let hub = network.open(cx, self.token.as_deref(), 0)?;
        let mut updates = cx.ask_hub("Comparing", |control| hub.outdated(&repos, control))?;
        for unavailable in updates.extract_if(.., |update| update.state == UpdateState::Unavailable) {
            if !repos.is_empty() && unavailable.ref_name == Default::default() {
                return Err(Failure::failed(unavailable.detail));
            }
            cx.out.warn(unavailable.detail);
        }
        cx.mention_wrong_root();
        Ok((hub, repos, updates))
    }
}

impl UpdateAll {
    pub fn run(self, cx: &Context) -> Result {
        let (hub, repos, mut updates) = self.scope.compare(cx, &self.network)?;
        let is_changed = |update: &&Update| update.state == UpdateState::Changed;
        let has_changes = updates.iter().any(|update| is_changed(&update));
        self.consent.show(cx, |out| {
            let mut table = Table::new([Left, Right, Left]).indented();
            updates
                .iter()
                .filter(is_changed)
                .for_each(|update| table.push([id(update), format_size(update.download_bytes), update.detail.clone()]));
            if has_changes {
                writeln!(out, "Plan: fetch {}.", format_size(download_bytes(&updates)))?;
            }
            table.write(out)
        })?;
        for update in updates.iter().filter(|update| !update.gone_files.is_empty()) {
            // Of a model that is updated, only these files are sure to stay.
            let gone = match is_changed(&update) {
                true => format!("upstream no longer has {}", some_of(names(&update.gone_files))),
                false => update.detail.clone(),
            };
            cx.out.warn(format_args!("{}: {gone}; the old copy stays", id(update)));
        }
        if has_changes && !self.consent.dry_run {
            self.consent.ask()?;
        }
        if !self.consent.dry_run && (has_changes || self.consent.yes) {
            updates = cx.ask_hub("Downloading", |control| hub.update(&repos, &DownloadOptions::new(), control))?;
            updates.retain(|update| update.state != UpdateState::Unavailable);
        }
        let ids = |state| updates.iter().filter(|update| update.state == state).map(id).collect::<Vec<_>>();
        let (updated, gone) = (ids(UpdateState::Changed), ids(UpdateState::Gone));
        let sentence = match (updated.len(), self.consent.dry_run) {
            (0, _) => "Nothing to update.".into(),
            (_, true) => "Dry run: nothing was changed.".into(),
            (_, false) => format!("Updated {}; fetched {}.", updated.join(", "), format_size(download_bytes(&updates))),
        };
        let record = Record::new()
            .with("count", updated.len())
            .with("updated", updated)
            .with("gone", gone)
            .with("dry_run", self.consent.dry_run);
        let record = record.with_size("download", download_bytes(&updates));
        if cx.out.format() == Format::Human {
            cx.out.result(sentence, &record)?;
        }
        let freed = if self.consent.dry_run || self.keep_old { 0 } else { self.remove_old(cx, &updates)? };
        if cx.out.format() == Format::Human { Ok(()) } else { cx.out.result("", &record.with_size("freed", freed)) }
    }

    /// Gives the bytes freed. The update is done by now, so an old version that stays is no failure.
    fn remove_old(&self, cx: &Context, updates: &[Update]) -> Result<u64> {
        let plan = cx.work("Scanning", |control| cx.cache.plan_delete_superseded(updates, control))?;
        match REMOVE_OLD.make(cx, &self.consent, &plan, || ()) {
            Ok(items) => {
                let freed = items.iter().map(|item| item.freed_bytes).sum();
                let removed = items
                    .iter()
                    .filter(|item| item.is_change() && matches!(item.kind, ItemKind::Revision | ItemKind::File));
                if removed.count() > 0 {
                    cx.out.line(format_args!("Removed what was replaced; freed {}.", format_size(freed)))?;
                }
                Ok(freed)
            }
            Err(failure) if self.consent.yes => Err(failure),
            Err(_) => {
                cx.out
                    .hint(format_args!("the old versions stay; {} removes them", cx.command("prune --keep-last-copy")));
                Ok(0)
            }
        }
    }
}
