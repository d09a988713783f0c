//! `hfcache downloads`, `resume` and `discard`.

use std::time::Duration;

use clap::Args;
use hfcache::{DeleteOptions, Download, ItemKind, Model, Reason, RepoPath, Revision, Target};

use super::change::consent::Consent;
use super::change::{Change, FILES, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
use super::output::listing::Listing;
use super::output::record::Value::Size;
use super::output::table::Layout;
use super::output::text::{count, some_of};
use super::repo_arg::{Named, TypeArg};
use super::{model, quantity};

const SHORTEST_ID: usize = 4;

/// List the downloads that are not finished, other clients' too
#[derive(Args)]
#[command(after_help = "Examples:\n  hfcache downloads\n  hfcache downloads --json")]
pub struct Downloads {}

/// Finish downloads that were interrupted, and print their folders
#[cfg(feature = "hub")]
#[derive(Args)]
#[command(after_help = "Examples:\n  hfcache resume\n  hfcache resume 3fa9c2 --limit-rate 10MB")]
pub struct Resume {
    /// An id as `downloads` prints it, its start, a repo or a model [default: every paused download of this library]
    #[arg(value_name = "DOWNLOAD")]
    names: Vec<String>,

    /// The access token [default: HF_TOKEN, or the one that `hf auth login` saved]
    #[arg(long)]
    token: Option<String>,

    #[command(flatten)]
    network: super::remote::NetworkArgs,
}

/// Give up unfinished downloads, and free their bytes
#[derive(Args)]
#[command(after_help = "Examples:\n  hfcache discard 3fa9c2\n  hfcache discard openai-community/gpt2 --dry-run")]
pub struct Discard {
    /// An id as `downloads` prints it, its start, a repo or a model
    #[arg(value_name = "DOWNLOAD", required_unless_present_any = ["yes", "dry_run"])]
    names: Vec<String>,

    /// Spare younger partials of clients that take no lock, which may be in progress [default: 1h]
    #[arg(long, value_name = "DURATION", value_parser = quantity::duration)]
    min_age: Option<Duration>,

    #[command(flatten)]
    consent: Consent,
}

fn list(cx: &Context) -> Result<Vec<Download>> {
    Ok(cx.work("Scanning", |control| cx.cache.downloads(control))?)
}

fn state(download: &Download) -> &'static str {
    match download {
        Download { is_active: true, .. } => "running",
        Download { is_recorded: true, .. } => "paused",
        _ => "foreign",
    }
}

fn names_of(download: &Download) -> Vec<String> {
    download.files.iter().map(|file| file.path.to_string()).collect()
}

/// Unknown for a partial that nothing names.
fn total_bytes(download: &Download) -> Option<u64> {
    download.commit.as_ref().map(|_| download.held_bytes.saturating_add(download.needed_bytes))
}

/// Whether `typed` names the download's repo, or a revision, a file or a model that is all of it.
fn is_meant(cx: &Context, typed: &str, download: &Download) -> bool {
    let is_at = |revision: Option<&Revision>| {
        revision.map(ToString::to_string).is_none_or(|named| {
            download.ref_name.as_ref().is_some_and(|name| name.as_str() == named)
                || download.commit.as_ref().is_some_and(|commit| commit.as_str().starts_with(&named))
        })
    };
    let is_among = |paths: &[&RepoPath]| {
        !download.files.is_empty() && download.files.iter().all(|file| paths.contains(&&file.path))
    };
    if let Ok(Some(name)) = model::tagged(typed, None) {
        let offered = || {
            let commit = download.commit.as_ref()?;
            cx.cache.models_in_tree(&name, commit, &cx.cache.read_tree(&download.repo, commit).ok()??).ok()?.pop()
        };
        let is_all = |model: Model| is_among(&model.files.iter().map(|file| &file.name).collect::<Vec<_>>());
        return *name.repo() == download.repo && is_at(name.revision()) && offered().is_some_and(is_all);
    }
    download.repo.id() == typed
        || TypeArg::default().parse(typed, None).is_ok_and(|Named { repo, revision, file }| {
            repo == download.repo && is_at(revision.as_ref()) && file.is_none_or(|file| is_among(&[&file]))
        })
}

/// The downloads that `names` mean, each once.
fn select(cx: &Context, names: &[String]) -> Result<Vec<Download>> {
    let (all, mut chosen) = (list(cx)?, Vec::<Download>::new());
    for typed in names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
        let id = typed.strip_prefix("download/").unwrap_or(typed).to_ascii_lowercase();
        let by_id = all.iter().filter(|download| id.len() >= SHORTEST_ID && download.id.starts_with(&id));
        let by_name = all.iter().filter(|download| is_meant(cx, typed, download));
        let hint = || [format!("{} lists them", cx.command("downloads"))];
        let fits: Vec<_> = match by_id.clone().count() {
            0 => by_name.collect(),
            1 => by_id.collect(),
            _ => return Err(Failure::failed(format_args!("{typed:?} fits several downloads")).with_hints(hint())),
        };
        if fits.is_empty() {
            let repo = model::tagged(typed, None).ok().flatten().map(|name| name.repo().clone());
            let others = all
                .iter()
                .filter(|download| Some(&download.repo) == repo.as_ref() && !download.files.is_empty())
                .map(|download| {
                    format!("the download {} of that repo is for {}", download.id, some_of(names_of(download)))
                });
            let failure = Failure::failed(format_args!("there is no unfinished download {typed:?}"));
            return Err(failure.with_hints(others.chain(hint())));
        }
        for download in fits {
            if chosen.iter().all(|other| other.id != download.id) {
                chosen.push(download.clone());
            }
        }
    }
    Ok(chosen)
}

impl Downloads {
    pub fn run(self, cx: &Context) -> Result {
        let downloads = list(cx)?;
        let what = |download: &Download| match &names_of(download)[..] {
            [] => "unknown".to_owned(),
            [name] => name.clone(),
            names => count(names.len(), "file"),
        };
        Listing::new(&downloads, |download| download.id.clone())
            .column("id", Layout::Left, |download| download.id.as_str())
            .column("repo", Layout::Left, |download| download.repo.to_string())
            .column("what", Layout::Left, what)
            .column("held", Layout::Right, |download| Size(download.held_bytes))
            .column("size", Layout::Right, |download| total_bytes(download).map(Size))
            .column("state", Layout::Left, state)
            .field("revision", |download| download.commit.as_ref().map(|commit| commit.as_str()))
            .field("ref", |download| download.ref_name.as_ref().map(|name| name.as_str()))
            .field("files", names_of)
            .field("held_bytes", |download| download.held_bytes)
            .field("needed_bytes", |download| total_bytes(download).map(|_| download.needed_bytes))
            .field("size_bytes", total_bytes)
            .field("last_modified_unix", |download| download.last_modified)
            .print(&cx.out)?;
        cx.mention_wrong_root();
        if downloads.is_empty() && cx.out.is_prose() { cx.out.line("No unfinished downloads.") } else { Ok(()) }
    }
}

#[cfg(feature = "hub")]
impl Resume {
    pub fn run(self, cx: &Context) -> Result {
        let mut downloads = if self.names.is_empty() { list(cx)? } else { select(cx, &self.names)? };
        downloads.retain(|download| !self.names.is_empty() || state(download) == "paused");
        let hub = self.network.open(cx, self.token.as_deref(), 0)?;
        let results = cx.ask_hub("Downloading", |control| hub.pull_downloads(&downloads)?.finish_with(control))?;
        let (mut done, mut failures) = (Vec::new(), Vec::new());
        for (download, result) in downloads.iter().zip(results) {
            match result {
                Ok(path) => done.push((download, path)),
                Err(error) => failures.push(error),
            }
        }
        Listing::new(&done, |(_, path)| path.to_string_lossy().into_owned())
            .column("id", Layout::Left, |(download, _)| download.id.as_str())
            .column("path", Layout::Left, |(_, path)| path.as_path())
            .field("repo", |(download, _)| download.repo.to_string())
            .print(&cx.out)?;
        if downloads.is_empty() && cx.out.is_prose() {
            cx.out.line("Nothing to resume.")?;
        }
        super::remote::conclude(cx, failures)
    }
}

impl Discard {
    pub fn run(self, cx: &Context) -> Result {
        const TALLIES: [Tally; 2] =
            [Tally { key: "partials", noun: "partial download", counts: |item| item.kind == ItemKind::Partial }, FILES];
        let targets: Vec<_> =
            select(cx, &self.names)?.into_iter().map(|download| Target::Download(download.id)).collect();
        let mut options = DeleteOptions::new();
        options.min_age(self.min_age.unwrap_or(hfcache::DEFAULT_MIN_AGE));
        let plan = cx.work("Scanning", |control| cx.cache.plan_delete(&targets, &options, control))?;
        let change = Change { verb: "delete", doing: "Deleting", done: "Deleted", tallies: &TALLIES };
        let items = change.make(cx, &self.consent, &plan, || ())?;
        change.conclude(cx, &self.consent, &items, |record| record)?;
        let stays = |reason| {
            items.iter().any(|item| item.reason == reason && matches!(item.kind, ItemKind::Partial | ItemKind::Other))
        };
        match (stays(Reason::Busy), stays(Reason::Recent)) {
            (true, _) => Err(Failure::failed("a download is running; stop it first")),
            (_, true) => Err(Failure::failed("a partial download stays in the cache")
                .with_hints(["if no download is running, pass --min-age 0".into()])),
            _ => Ok(()),
        }
    }
}
