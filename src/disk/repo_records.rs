//! What we note about one repo, beside its locks: marks of use, leases, pins, keeps and exports.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::layout::{self, Layout};
use super::records;
use crate::base::error::{Context, Result};
use crate::base::names::repo::Repo;
use crate::fs::{self, Dir, Lock};

/// A program's claim on files. It counts while its file is locked, so it ends with its process.
#[derive(Deserialize, Serialize)]
pub(crate) struct LeaseRecord {
    pub process: u32,
    /// From the repo's `snapshots/`.
    pub files: Vec<String>,
}

/// Something that the user wants to stay.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct KeepRecord {
    /// As `rm` takes it.
    pub target: String,
    /// For a model: what it is known by if its tag passes to another.
    pub identity: Option<String>,
    /// Whether it is for the repo's main model, which an update may bring in another format.
    #[serde(default)]
    pub is_main: bool,
    /// False for an import that the user has let go, which is kept with no record.
    pub is_kept: bool,
}

/// A folder that got links to a snapshot's files.
#[derive(Deserialize, Serialize)]
pub(crate) struct ExportRecord {
    /// As bytes, since a path need not be text.
    pub folder: Vec<u8>,
    pub commit: String,
}

/// A record's path, and `None` if it is damaged or of another version.
pub(crate) type Found<T> = (PathBuf, Option<T>);

/// One listing of a repo's records.
pub(crate) struct RepoRecords {
    folder: PathBuf,
    /// Sorted.
    names: Vec<String>,
    pub is_unreadable: bool,
}

pub(crate) fn has_ended(lease: &Path) -> bool {
    Lock::attempt_existing(lease).is_ok_and(|lock| lock.is_some())
}

impl RepoRecords {
    pub fn list(layout: &Layout, repo: &Repo) -> Self {
        let folder = layout.repo_locks(repo);
        let entries = fs::if_present(Dir::open(&folder).and_then(|mut dir| dir.entries()));
        let is_unreadable = entries.is_err();
        let files = entries.into_iter().flatten().flatten().filter(|entry| entry.kind == fs::Kind::File);
        let mut names: Vec<String> = files
            .filter(|entry| layout::is_repo_record(entry.name.as_bytes()))
            .map(|it| it.name.as_str().into())
            .collect();
        names.sort_unstable();
        Self { folder, names, is_unreadable }
    }

    fn has(&self, name: &str) -> bool {
        self.names.binary_search_by(|other| other.as_str().cmp(name)).is_ok()
    }

    fn time_of(&self, name: impl FnOnce() -> String) -> Option<SystemTime> {
        let name = (!self.names.is_empty()).then(name).filter(|name| self.has(name))?;
        fs::stat_entry(&self.folder.join(name)).ok().map(|stat| fs::system_time(stat.modified))
    }

    pub fn revision_mark(&self, commit: &str) -> Option<SystemTime> {
        self.time_of(|| layout::use_mark_name(commit))
    }

    pub fn model_mark(&self, key: &str) -> Option<SystemTime> {
        self.time_of(|| layout::hashed_name(key, layout::MARK_ENDING))
    }

    pub fn is_pinned(&self, commit: &str) -> bool {
        self.has(&layout::pin_name(commit))
    }

    fn ending_in(&self, ending: &'static str) -> impl Iterator<Item = PathBuf> {
        self.names.iter().filter(move |name| name.ends_with(ending)).map(|name| self.folder.join(name))
    }

    fn read<T: DeserializeOwned>(paths: impl Iterator<Item = PathBuf>) -> Vec<Found<T>> {
        let found = paths.map(|path| (records::read(&path), path));
        // One that has gone since the listing protects nothing.
        found.filter(|(record, path)| record.is_some() || path.exists()).map(|(record, path)| (path, record)).collect()
    }

    pub fn lease_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.ending_in(layout::LEASE_ENDING)
    }

    pub fn live_leases(&self) -> Vec<Found<LeaseRecord>> {
        Self::read(self.lease_paths().filter(|path| !has_ended(path)))
    }

    pub fn keeps(&self) -> Vec<Found<KeepRecord>> {
        Self::read(self.ending_in(layout::KEEP_ENDING))
    }

    pub fn exports(&self) -> Vec<Found<ExportRecord>> {
        Self::read(self.ending_in(layout::EXPORT_ENDING))
    }

    /// The marks and pins of revisions, each with its commit.
    pub fn of_revisions(&self) -> impl Iterator<Item = (PathBuf, &str)> {
        self.names.iter().filter_map(|name| Some((self.folder.join(name), layout::commit_of_record(name)?)))
    }

    pub fn all_but_leases(&self) -> impl Iterator<Item = PathBuf> {
        self.names.iter().filter(|name| !name.ends_with(layout::LEASE_ENDING)).map(|name| self.folder.join(name))
    }
}

/// Writes a record that must outlast a power cut.
fn write_lasting<T: Serialize>(layout: &Layout, path: &Path, record: &T) -> Result<()> {
    records::write(layout, path, record)?;
    fs::sync_file(path).at("sync", path)
}

impl KeepRecord {
    pub fn path(&self, layout: &Layout, repo: &Repo) -> PathBuf {
        layout.repo_locks(repo).join(layout::hashed_name(&self.target, layout::KEEP_ENDING))
    }

    pub fn write(&self, layout: &Layout, repo: &Repo) -> Result<()> {
        write_lasting(layout, &self.path(layout, repo), self)
    }

    /// What keeps an imported revision, which no download can bring back.
    pub fn of_import(repo: &Repo, commit: &str) -> Self {
        Self { target: format!("{repo}@{commit}"), identity: None, is_main: false, is_kept: true }
    }
}

impl ExportRecord {
    pub fn write(&self, layout: &Layout, repo: &Repo) -> Result<()> {
        let key = [&*String::from_utf8_lossy(&self.folder), &self.commit].join("\0");
        write_lasting(layout, &layout.repo_locks(repo).join(layout::hashed_name(&key, layout::EXPORT_ENDING)), self)
    }
}
