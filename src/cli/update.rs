//! `hfcache outdated` and `hfcache update`.

use clap::Args;
use hfcache::{DownloadOptions, Hub, ModelName, Repo, Update, UpdateState, Updates, human_size};

use super::change::consent::Consent;
use super::context::Context;
use super::failure::{Failure, Result};
use super::model;
use super::output::listing::Listing;
use super::output::printer::Format;
use super::output::record::Record;
use super::output::record::Value::Size;
use super::output::table::Layout::{Elastic, Hash, Left, Right};
use super::output::table::Table;
use super::output::text::some_of;
use super::remote::{NetworkArgs, conclude, cost};
use super::repo_arg::TypeArg;

/// List what has changed upstream, with the bytes to fetch
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache outdated
  hfcache outdated ggml-org/gemma-3-1b-it-GGUF --json

It compares content, so a new README does not make a model outdated. It changes nothing.")]
pub struct Outdated {
    /// Look only at these repos or models [default: all]
    #[arg(value_name = "REPO")]
    repos: Vec<String>,

    #[command(flatten)]
    repo_type: TypeArg,

    /// The access token [default: HF_TOKEN, or the one that `hf auth login` saved]
    #[arg(long)]
    token: Option<String>,
}

/// Fetch new versions, and remove the old ones
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache update --dry-run
  hfcache update ggml-org/gemma-3-1b-it-GGUF:Q4_K_M --keep-old --yes

The old version loads until the new one is whole. What is gone upstream is reported, and stays.")]
pub struct UpdateAll {
    #[command(flatten)]
    scope: Outdated,

    /// Keep the old versions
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

fn expected_bytes(updates: &[Update]) -> u64 {
    updates.iter().map(Update::expected_bytes).fold(0, u64::saturating_add)
}

fn cost_of(update: &Update) -> String {
    cost(update.expected_bytes(), update.download_bytes)
}

struct Compared {
    hub: Hub,
    repos: Vec<Repo>,
    models: Vec<ModelName>,
    updates: Updates,
}

impl Outdated {
    pub fn run(self, cx: &Context) -> Result {
        let Updates { rows: updates, failures, .. } = self.compare(cx, &NetworkArgs::default(), true)?.updates;
        Listing::new(&updates, id)
            .column("id", Left, id)
            .column("state", Left, state)
            .column("download", Right, |update| match cx.out.format() {
                Format::Human => cost_of(update).into(),
                _ => Size(update.download_bytes),
            })
            .column("ref", Left, |update| update.ref_name.as_str())
            .column("revision", Hash, |update| update.old_commit.as_str())
            .column("detail", Elastic, |update| update.detail.as_str())
            .field("new_revision", |update| update.new_commit.as_ref().map(|commit| commit.as_str()))
            .field("download_bytes", |update| update.download_bytes)
            .field("expected_bytes", Update::expected_bytes)
            .field("gone_files", |update| names(&update.gone_files))
            .print(&cx.out)?;
        if updates.iter().any(|update| update.state == UpdateState::Changed) {
            cx.out.hint(format_args!("{} fetches {}", cx.command("update"), human_size(expected_bytes(&updates))));
        }
        if updates.is_empty() && failures.is_empty() {
            cx.out.line("Nothing has changed upstream.")?;
        }
        conclude(cx, failures)
    }

    /// A repo that the Hub does not show is a failure when it was named. Otherwise it is probably an imported one.
    fn compare(&self, cx: &Context, network: &NetworkArgs, takes_samples: bool) -> Result<Compared> {
        if self.repos.is_empty() {
            self.repo_type.refuse_alone()?;
        }
        let (mut repos, mut models) = (Vec::new(), Vec::new());
        for typed in &self.repos {
            match model::tagged(typed, None)? {
                Some(name) => models.push(name),
                None => repos.push(self.repo_type.repo(typed)?),
            }
        }
        let hub = network.open_to_estimate(cx, self.token.as_deref(), 0, takes_samples)?;
        let mut updates =
            cx.ask_hub("Comparing", |control| hub.check_updates(&repos, &models)?.finish_with(control))?;
        for unavailable in updates.rows.extract_if(.., |update| update.state == UpdateState::Unavailable) {
            if !self.repos.is_empty() && unavailable.ref_name == Default::default() {
                return Err(Failure::failed(unavailable.detail));
            }
            cx.out.warn(unavailable.detail);
        }
        cx.mention_wrong_root();
        Ok(Compared { hub, repos, models, updates })
    }
}

impl UpdateAll {
    pub fn run(self, cx: &Context) -> Result {
        let takes_samples = self.consent.dry_run || !self.consent.yes;
        let Compared { hub, repos, models, updates } = self.scope.compare(cx, &self.network, takes_samples)?;
        let Updates { rows: mut updates, mut failures, mut freed_bytes, mut network_bytes, mut copied_bytes, .. } =
            updates;
        let is_changed = |update: &&Update| update.state == UpdateState::Changed;
        let has_changes = updates.iter().any(|update| is_changed(&update));
        self.consent.show(cx, |out| {
            let mut table = Table::new([Left, Right, Left]).indented();
            updates
                .iter()
                .filter(is_changed)
                .for_each(|update| table.push([id(update), cost_of(update), update.detail.clone()]));
            if has_changes {
                let then = if self.keep_old { "" } else { ", and remove the old versions" };
                let bound = if takes_samples { "" } else { "at most " };
                writeln!(out, "Plan: fetch {bound}{}{then}.", human_size(expected_bytes(&updates)))?;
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
        if has_changes && !models.is_empty() {
            cx.out.hint("a changed model that is not named stays loadable here, but other clients no longer find it under its ref");
        }
        if has_changes && !self.consent.dry_run {
            self.consent.ask()?;
        }
        if !self.consent.dry_run && (has_changes || self.consent.yes) {
            let options = DownloadOptions::new().replace_old(!self.keep_old).clone();
            Updates { rows: updates, failures, freed_bytes, network_bytes, copied_bytes, .. } =
                cx.ask_hub("Downloading", |control| hub.pull_updates(&repos, &models, &options)?.finish_with(control))?;
            updates.retain(|update| update.state != UpdateState::Unavailable);
        }
        let ids = |state| updates.iter().filter(|update| update.state == state).map(id).collect::<Vec<_>>();
        let (updated, gone) = (ids(UpdateState::Changed), ids(UpdateState::Gone));
        let sentence = match (updated.len(), self.consent.dry_run) {
            (0, _) if failures.is_empty() => "Nothing to update.".into(),
            (0, _) => "Nothing was updated.".into(),
            (_, true) => "Dry run: nothing was changed.".into(),
            (_, false) => format!("Updated {}; fetched {}.", updated.join(", "), human_size(network_bytes)),
        };
        let record = Record::new()
            .with("count", updated.len())
            .with("updated", updated)
            .with("gone", gone)
            .with("dry_run", self.consent.dry_run);
        let record = record.with_size("download", download_bytes(&updates));
        let record = match self.consent.dry_run {
            true => record.with_size("expected", expected_bytes(&updates)),
            false => record.with_size("fetched", network_bytes).with_size("copied", copied_bytes),
        };
        cx.out.result(sentence, &record.with_size("freed", freed_bytes))?;
        if freed_bytes > 0 && cx.out.format() == Format::Human {
            cx.out.line(format_args!("Removed what was replaced; freed {}.", human_size(freed_bytes)))?;
        }
        conclude(cx, failures)
    }
}
