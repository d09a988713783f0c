//! `--local-dir`.

use std::path::Path;

use hfcache::{Hub, PinSource, Repo, Revision, TreeEntry, hash_file};

use super::args::Download;
use super::selection::Selection;
use crate::cli::context::Context;
use crate::cli::failure::Result;
use crate::cli::output::printer::Format;
use crate::cli::output::record::Record;

impl Download {
    /// It asks by name, since without the Hub the folder may know a revision that the cache does not.
    pub(super) fn fill_folder(
        &self,
        cx: &Context,
        hub: &Hub,
        repo: &Repo,
        revision: &Revision,
        selection: &Selection,
        folder: &Path,
    ) -> Result {
        let mut options = self.options()?;
        options.local_dir(folder);
        let (path, commit) = match selection {
            Selection::File(name) => {
                let file =
                    cx.ask_hub("Downloading", |control| hub.download_file(repo, revision, name, &options, control))?;
                (file.path().to_owned(), file.commit().clone())
            }
            Selection::Snapshot(patterns, names) => {
                if !names.is_empty()
                    && !hub.is_offline()
                    && let Ok(pin) = cx.ask_hub("Resolving", |control| hub.pin(repo, revision, control))
                    && pin.source() != PinSource::Fallback
                {
                    selection.require_names(cx, hub, &pin, !self.force_download)?;
                }
                options.patterns(patterns.clone());
                let snapshot =
                    cx.ask_hub("Downloading", |control| hub.download_snapshot(repo, revision, &options, control))?;
                (snapshot.path, snapshot.commit)
            }
        };
        let record =
            Record::new().with("path", path.as_path()).with("id", repo.to_string()).with("revision", commit.as_str());
        if cx.out.format() == Format::Agent { cx.out.result("", &record) } else { cx.out.path(&path, &record) }
    }
}

/// For a dry run: whether the file at `path` is the listed one.
pub(super) fn is_listed_file(cx: &Context, path: &Path, entry: &TreeEntry) -> Result<bool> {
    if !path.symlink_metadata().is_ok_and(|there| there.is_file() && there.len() == entry.size) {
        return Ok(false);
    }
    let hashes = cx.work("Checking", |control| hash_file(path, control))?;
    Ok([hashes.git_sha1, hashes.sha256].contains(entry.etag()))
}
