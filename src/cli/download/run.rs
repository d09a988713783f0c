//! Running `hfcache download`.

use std::path::Path;

use hfcache::{Completeness, ErrorKind, Hub, ModelName, Patterns, Repo, Revision, Switch};

use super::args::Download;
use super::forecast::Forecast;
use super::selection::Selection;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::model;
use crate::cli::output::printer::Format;
use crate::cli::output::record::Record;
use crate::cli::path::is_complete;
use crate::cli::repo_arg::{Named, trim};

impl Download {
    pub fn run(self, cx: &Context) -> Result {
        let open = || self.network.open_to_estimate(cx, self.token.as_deref(), self.max_workers.get(), self.dry_run);
        let address = self.address();
        // A folder's page means its files here, and not only the model among them.
        if !matches!(address, Ok((Named { file: Some(_), .. }, true)))
            && let Some(name) = model::tagged(&self.repo, self.revision.as_ref())?
        {
            return self.fetch_model(cx, &open()?, &name);
        }
        let (Named { repo, revision, file }, is_folder) = address?;
        let in_address = file.map(|file| format!("{file}{}", if is_folder { "/" } else { "" }));
        let (selection, revision) = (self.selection(cx, in_address)?, revision.unwrap_or_default());
        if self.dry_run {
            return self
                .forecast()
                .print(cx, &selection.estimate(cx, &open()?, &repo, &revision, self.force_download)?);
        }
        self.fetch(cx, &open()?, &repo, &revision, &selection)
    }

    fn forecast(&self) -> Forecast<'_> {
        Forecast { is_forced: self.force_download, local_dir: self.local_dir.as_deref() }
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

    fn fetch_model(&self, cx: &Context, hub: &Hub, name: &ModelName) -> Result {
        if !self.files.is_empty() {
            return Err(Failure::usage(format_args!("{name} names its own files; add others with --include")));
        }
        let mut options = self.options()?;
        options.patterns(self.patterns.compile()?);
        if self.dry_run {
            return self
                .forecast()
                .print(cx, &cx.ask_hub("Listing", |control| hub.estimate_model(name, &options, control))?);
        }
        let pulled = cx.ask_hub("Downloading", |control| hub.pull(name, &options)?.finish_with(control))?;
        match self.local_dir {
            Some(_) => self.print(
                cx,
                hub,
                &pulled.value.snapshot,
                record(&pulled.value.snapshot, name.repo(), &pulled.value.commit, pulled.is_fallback),
            ),
            None => model::print(cx, name, &pulled.value),
        }
    }

    fn fetch(&self, cx: &Context, hub: &Hub, repo: &Repo, revision: &Revision, selection: &Selection) -> Result {
        let mut options = self.options()?;
        let patterns = match selection {
            Selection::Snapshot(patterns, _) => patterns,
            Selection::File(name) => {
                let pull =
                    |control: &hfcache::Control| hub.pull_file(repo, revision, name, &options)?.finish_with(control);
                let pulled = cx.ask_hub("Downloading", pull).map_err(explain_file)?;
                let (path, commit) = (pulled.value.path(), pulled.value.commit());
                return self.print(cx, hub, path, record(path, repo, commit.as_str(), pulled.is_fallback));
            }
        };
        selection.require_names(cx, hub, repo, revision, self)?;
        options.patterns(patterns.clone());
        let pulled =
            cx.ask_hub("Downloading", |control| hub.pull_snapshot(repo, revision, &options)?.finish_with(control))?;
        let snapshot = &pulled.value;
        if snapshot.completeness == Completeness::Unknown {
            cx.out.warn("the revision's file list is not cached, so the folder may lack files");
        }
        let mut record = record(&snapshot.path, repo, snapshot.commit.as_str(), pulled.is_fallback);
        if self.local_dir.is_none() {
            let whole = cx.cache.snapshot(repo, &snapshot.commit.clone().into(), &Patterns::new())?;
            record = record.with("complete", whole.as_ref().and_then(is_complete));
        }
        self.print(cx, hub, &snapshot.path, record)
    }

    fn print(&self, cx: &Context, hub: &Hub, path: &Path, record: Record) -> Result {
        let is_silenced =
            [Switch::DisableSymlinks, Switch::DisableSymlinksWarning].map(|switch| cx.cache.switch(switch).value);
        let has_filled_cache = self.local_dir.is_none() && !hub.is_offline();
        if has_filled_cache && is_silenced == [false; 2] && cx.cache.uses_copies().unwrap_or(false) {
            cx.out.warn(
                "this disk has no symlinks, so revisions share no files; HF_HUB_DISABLE_SYMLINKS_WARNING=1 hides this",
            );
        }
        // `hf` prints `path=…` for agents.
        if cx.out.format() == Format::Agent { cx.out.result("", &record) } else { cx.out.path(path, &record) }
    }
}

fn record(path: &Path, repo: &Repo, commit: &str, is_fallback: bool) -> Record {
    Record::new().with("path", path).with("id", repo.to_string()).with("revision", commit).with("fallback", is_fallback)
}

fn explain_file(error: hfcache::Error) -> Failure {
    let hint = (error.kind() == ErrorKind::EntryNotFound)
        .then(|| "a folder ends in `/`, and a pattern needs --include".into());
    Failure::from(error).with_hints(hint)
}
