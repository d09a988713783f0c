//! A download as an app shows it: its files, and what they still cost.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::SystemTime;

use sha1::{Digest, Sha1};

use super::content::Content;
use crate::base::error::Result;
use crate::base::names::hash::{Commit, Etag};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::disk::onnx::OnnxFolders;
use crate::disk::tree::Tree;
use crate::fs;
use crate::read::cache::Cache;

const ID_BYTES: usize = 6;

/// One file of a [`Download`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DownloadFile {
    /// Its path in the repo.
    pub path: RepoPath,
    /// What [`Cache::begin_write`] needs to know of it.
    pub content: Content,
    /// The bytes still to fetch. Content that several files share counts for the first of them.
    pub needed_bytes: u64,
    /// Whether it is in the snapshot. If not, it needs a write, even when that needs no bytes.
    pub is_stored: bool,
    /// In a [`Hub`](crate::Hub)'s estimate, the part of `needed_bytes` that an old version seems to have.
    pub reusable_bytes: u64,
}

/// The files of one commit that somebody wants, and how much of them is here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Download {
    /// Names it in every process. The same selection of the same commit has the same id.
    pub id: String,
    /// The repo.
    pub repo: Repo,
    /// The commit. `None` for another client's partial that no cached tree names.
    pub commit: Option<Commit>,
    /// The ref that is moved at the end.
    pub ref_name: Option<RefName>,
    /// An estimate has every selected file. A listed download has those that were missing when it began,
    /// or are now.
    pub files: Vec<DownloadFile>,
    /// The bytes that need no fetching: finished files, content that the cache has, and partial downloads.
    pub held_bytes: u64,
    /// The bytes still to fetch.
    pub needed_bytes: u64,
    /// The free space on the cache's disk, where the system tells it.
    pub free_bytes: Option<u64>,
    /// Whether this library has a record of it. If not, it is an estimate or another client's partial.
    pub is_recorded: bool,
    /// Whether some program is writing one of its files right now.
    pub is_active: bool,
    /// When it last made progress. For an estimate, when that was made.
    pub last_modified: SystemTime,
    /// The other selected files of a listed download. One that goes missing joins `files`.
    pub(crate) found_files: Vec<DownloadFile>,
    pub(crate) partials: Vec<PathBuf>,
    pub(crate) record: Option<PathBuf>,
    /// Where the ref pointed at the start.
    pub(crate) ref_was: Option<Commit>,
    /// Whether it is the estimate of a download that replaces what is cached.
    pub(crate) is_forced: bool,
    /// Whether it is part of an update.
    pub(crate) is_update: bool,
}

impl Download {
    /// The bytes that are expected to come over the network: the needed ones, less what old versions seem to have.
    pub fn expected_bytes(&self) -> u64 {
        self.files.iter().fold(self.needed_bytes, |rest, file| rest.saturating_sub(file.reusable_bytes))
    }

    /// It counts nothing as held yet.
    pub(super) fn new(id: String, repo: &Repo, commit: Option<Commit>, files: Vec<DownloadFile>) -> Self {
        Self {
            id,
            repo: repo.clone(),
            commit,
            ref_name: None,
            held_bytes: 0,
            needed_bytes: files.iter().map(|file| file.needed_bytes).fold(0, u64::saturating_add),
            files,
            free_bytes: None,
            is_recorded: false,
            is_active: false,
            last_modified: SystemTime::now(),
            found_files: Vec::new(),
            partials: Vec::new(),
            record: None,
            ref_was: None,
            is_forced: false,
            is_update: false,
        }
    }
}

impl DownloadFile {
    pub(crate) fn new(path: RepoPath, content: Content) -> Self {
        Self { path, needed_bytes: content.size, content, is_stored: false, reusable_bytes: 0 }
    }

    /// The bytes that are expected to come over the network.
    pub fn expected_bytes(&self) -> u64 {
        self.needed_bytes.saturating_sub(self.reusable_bytes)
    }
}

pub(super) fn id_of<'a>(repo: &Repo, parts: impl Iterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha1::new_with_prefix(repo.folder_name());
    parts.for_each(|part| hash.update([b"\0", part].concat()));
    hex::encode(&hash.finalize()[..ID_BYTES])
}

/// The selected files, with what the rest of the tree says about them.
pub(crate) fn files_where(tree: &Tree, selects: &dyn Fn(&RepoPath) -> bool) -> Vec<DownloadFile> {
    let onnx = OnnxFolders::among(tree.keys().map(RepoPath::as_path));
    let selected = tree.iter().filter(|(path, _)| selects(path));
    let content =
        |path: &RepoPath, entry| Content { stays_in_repo: onnx.cover(path.as_path()), ..Content::from(entry) };
    selected.map(|(path, entry)| DownloadFile::new(path.clone(), content(path, entry))).collect()
}

impl Cache {
    /// What it would cost to download the files of `tree` that `patterns` select. It writes nothing.
    ///
    /// `ref_name` is the branch or tag that led to `commit`. To fetch the files with your own HTTP client, call
    /// [`record_download`](Self::record_download), write each file, and call [`finish_download`](Self::finish_download).
    pub fn estimate(
        &self,
        repo: &Repo,
        commit: &Commit,
        ref_name: Option<&RefName>,
        tree: &Tree,
        patterns: &Patterns,
    ) -> Result<Download> {
        let mut download = self.download_of(
            &self.own().repo_to_read(repo)?,
            commit,
            ref_name,
            files_where(tree, &|path| patterns.selects(path)),
        )?;
        self.forecast(&mut download).map(|()| download)
    }

    /// A download of these files, with those marked that the snapshot has.
    pub(crate) fn download_of(
        &self,
        stored_as: &Repo,
        commit: &Commit,
        ref_name: Option<&RefName>,
        files: Vec<DownloadFile>,
    ) -> Result<Download> {
        let head = [commit.as_str(), ref_name.map_or("", RefName::as_str)].map(str::as_bytes);
        let id = id_of(stored_as, head.into_iter().chain(files.iter().map(|file| file.path.as_bytes())));
        let mut download = Download::new(id, stored_as, Some(commit.clone()), files);
        download.ref_name = ref_name.cloned();
        download.ref_was = ref_name.and_then(|name| self.own().read_ref(stored_as, name).ok()?);
        self.mark_stored(&mut download).map(|()| download)
    }

    pub(crate) fn mark_stored(&self, download: &mut Download) -> Result<()> {
        let (folder, Some(commit)) = (self.layout().repo(&download.repo), &download.commit) else { return Ok(()) };
        for file in download.files.iter_mut().chain(&mut download.found_files) {
            let stat = fs::find(&folder.file(commit, &file.path))?;
            file.is_stored = stat.is_some_and(|stat| stat.is_file() && stat.size == file.content.size);
        }
        download.files.extend(download.found_files.extract_if(.., |file| !file.is_stored));
        Ok(())
    }

    /// Works out what the files that are not stored still need.
    pub(crate) fn forecast(&self, download: &mut Download) -> Result<()> {
        let (repo, blobs) = (&download.repo, self.layout().repo(&download.repo).blobs());
        // One look at the folder, so that many files cost no more than their number.
        let entries = std::fs::read_dir(&blobs).into_iter().flatten().flatten();
        let partials = entries.filter(|entry| layout::is_partial(entry.file_name().as_encoded_bytes()));
        let begun: HashSet<Etag> = partials.filter_map(|entry| layout::etag_of_partial(&entry.path())).collect();
        let (mut counted, links) = (HashSet::new(), !self.is_set_to_copy());
        (download.held_bytes, download.needed_bytes) = (0, 0);
        for DownloadFile { content, needed_bytes, is_stored, .. } in &mut download.files {
            *needed_bytes = match &content.etag {
                _ if *is_stored => 0,
                etag if !counted.insert(etag.clone()) && links => 0,
                _ if download.is_forced => content.size,
                etag if begun.contains(etag) => self.bytes_needed(repo, content)?,
                _ if self.can_link(repo, content) => 0,
                _ => content.size,
            };
            download.needed_bytes = download.needed_bytes.saturating_add(*needed_bytes);
            download.held_bytes = download.held_bytes.saturating_add(content.size - *needed_bytes);
        }
        download.free_bytes = fs::free_space(&blobs);
        Ok(())
    }

    pub(super) fn is_set_to_copy(&self) -> bool {
        self.switch(crate::base::location::Switch::DisableSymlinks).value
    }
}
