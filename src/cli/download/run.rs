//! Running `hfcache download`.

use std::path::Path;

use hfcache::{
    CachedFile, Commit, Completeness, ErrorKind, Hub, Patterns, Pin, PinSource, Repo, RepoPath, Revision, Switch,
};

use super::args::Download;
use super::selection::Selection;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::model;
use crate::cli::output::printer::Format;
use crate::cli::output::record::Record;
use crate::cli::path::is_complete;
use crate::cli::progress::is_token_refused;
use crate::cli::repo_arg::{Named, trim};

impl Download {
    pub fn run(self, cx: &Context) -> Result {
        if let Some(name) = model::tagged(&self.repo, self.revision.as_ref())? {
            return self.fetch_model(cx, &self.network.open(cx, self.token.as_deref(), self.max_workers.get())?, &name);
        }
        let (Named { repo, revision, file }, is_folder) = self.address()?;
        let in_address = file.map(|file| format!("{file}{}", if is_folder { "/" } else { "" }));
        let (selection, revision) = (self.selection(cx, in_address)?, revision.unwrap_or_default());
        let hub = self.network.open(cx, self.token.as_deref(), self.max_workers.get())?;
        if let Some(folder) = self.local_dir.as_ref().filter(|_| !self.dry_run) {
            return self.fill_folder(cx, &hub, &repo, &revision, &selection, folder);
        }
        let pin = match (cx.ask_hub("Resolving", |control| hub.pin(&repo, &revision, control)), &selection) {
            (Err(error), Selection::File(name)) if may_lack_api(&error) && !self.dry_run => {
                let file = self.fetch_file(cx, &hub, &repo, &revision, name)?;
                return print(cx, &hub, file.path(), &record(file.path(), &repo, file.commit(), None));
            }
            (pin, _) => pin?,
        };
        if pin.source() == PinSource::Fallback && !hub.is_offline() {
            let (endpoint, name, commit) = (hub.endpoint(), pin.requested(), pin.commit());
            let cause = if is_token_refused() { "wants a valid token" } else { "is out of reach" };
            cx.out.warn(format_args!("{endpoint} {cause}; using the cached {name}, {commit}, which may be old"));
        }
        if self.dry_run { self.forecast(cx, &hub, &pin, &selection) } else { self.fetch(cx, &hub, &pin, &selection) }
    }

    /// With whether its path is a folder's. A folder's URL is a file's with `tree` for `blob`.
    fn address(&self) -> Result<(Named, bool)> {
        let (typed, parse) = (trim(&self.repo), |typed: &str| self.repo_type.parse(typed, self.revision.as_ref()));
        parse(typed).map(|named| (named, typed.ends_with('/'))).or_else(|failure| {
            let as_file =
                |(start, view): (usize, &str)| format!("{}/blob/{}", &typed[..start], &typed[start + view.len()..]);
            let folder = typed.match_indices("/tree/").find_map(|view| parse(&as_file(view)).ok());
            folder.map(|named| (named, true)).ok_or(failure)
        })
    }

    fn fetch_file(
        &self,
        cx: &Context,
        hub: &Hub,
        repo: &Repo,
        revision: &Revision,
        name: &RepoPath,
    ) -> Result<CachedFile> {
        let options = self.options()?;
        let download = |revision: &Revision| {
            cx.ask_hub("Downloading", |control| hub.download_file(repo, revision, name, &options, control))
        };
        or_by_name(revision, download).map_err(explain_file)
    }

    fn fetch(&self, cx: &Context, hub: &Hub, pin: &Pin, selection: &Selection) -> Result {
        let (repo, revision) = (pin.repo(), Revision::from(pin.clone()));
        let record = |path: &Path, commit: &Commit| {
            record(path, repo, commit, Some(if commit == pin.commit() { pin.source() } else { PinSource::Fallback }))
        };
        match selection {
            Selection::File(name) => {
                let file = self.fetch_file(cx, hub, repo, &revision, name)?;
                print(cx, hub, file.path(), &record(file.path(), file.commit()))
            }
            Selection::Snapshot(patterns, names) => {
                if !names.is_empty() {
                    selection.require_names(cx, hub, pin, !self.force_download)?;
                }
                let mut options = self.options()?;
                options.patterns(patterns.clone());
                let snapshot = or_by_name(&revision, |revision| {
                    cx.ask_hub("Downloading", |control| hub.download_snapshot(repo, revision, &options, control))
                })?;
                if snapshot.completeness == Completeness::Unknown {
                    cx.out.warn("the revision's file list is not cached, so the folder may lack files");
                }
                let whole = cx.cache.snapshot(repo, &snapshot.commit.clone().into(), &Patterns::new())?;
                print(
                    cx,
                    hub,
                    &snapshot.path,
                    &record(&snapshot.path, &snapshot.commit).with("complete", whole.as_ref().and_then(is_complete)),
                )
            }
        }
    }
}

/// A pin insists on its commit. Asked by name, the cache gives its own when it may not be written, or the token is dead.
fn or_by_name<T>(revision: &Revision, download: impl Fn(&Revision) -> hfcache::Result<T>) -> hfcache::Result<T> {
    let is_barred = |kind| matches!(kind, ErrorKind::PermissionDenied | ErrorKind::Unauthorized);
    download(revision).or_else(|error| match revision {
        Revision::Pinned(pin) if is_barred(error.kind()) && pin.source() == PinSource::Hub => download(pin.requested()),
        _ => Err(error),
    })
}

/// Some mirrors serve only files, and such a refusal is all that they say to a question about a revision.
fn may_lack_api(error: &hfcache::Error) -> bool {
    matches!(error.kind(), ErrorKind::RepoNotFound | ErrorKind::RevisionNotFound | ErrorKind::BadReply)
}

/// `fallback` is known only from a pin's source.
fn record(path: &Path, repo: &Repo, commit: &Commit, source: Option<PinSource>) -> Record {
    Record::new()
        .with("path", path)
        .with("id", repo.to_string())
        .with("revision", commit.as_str())
        .with("fallback", source.map(|source| source == PinSource::Fallback))
}

fn explain_file(error: hfcache::Error) -> Failure {
    let hint = (error.kind() == ErrorKind::EntryNotFound)
        .then(|| "a folder ends in `/`, and a pattern needs --include".into());
    Failure::from(error).with_hints(hint)
}

fn print(cx: &Context, hub: &Hub, path: &Path, record: &Record) -> Result {
    let is_silenced =
        [Switch::DisableSymlinks, Switch::DisableSymlinksWarning].map(|switch| cx.cache.switch(switch).value);
    if !hub.is_offline() && is_silenced == [false; 2] && cx.cache.uses_copies().unwrap_or(false) {
        cx.out.warn(
            "this disk has no symlinks, so revisions share no files; HF_HUB_DISABLE_SYMLINKS_WARNING=1 hides this",
        );
    }
    // `hf` prints `path=…` for agents.
    if cx.out.format() == Format::Agent { cx.out.result("", record) } else { cx.out.path(path, record) }
}
