//! Comparing a file's hashes with its etag, its name in the shared store and its tree entry.

use std::collections::HashMap;
use std::path::PathBuf;

use super::hash_jobs::HashJobs;
use crate::base::digest::Wanted;
use crate::base::error::Result;
use crate::base::names::hash::{Commit, Etag, EtagKind, XetHash};
use crate::disk::layout::Layout;
use crate::disk::manifest::Manifest;
use crate::disk::tree::{self, Tree, TreeEntry};
use crate::fs::hashing::Hashed;
use crate::read::scan::blobs::Blob;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};
use crate::read::scan::shared_store::SharedFile;

/// What is claimed about the bytes at `path`.
#[derive(Clone, Debug)]
pub(super) struct Claims {
    pub path: PathBuf,
    pub size: u64,
    pub etag: Option<Etag>,
    pub xet_hash: Option<XetHash>,
    pub listed: Option<TreeEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClaimSource {
    BlobName,
    SharedName,
    TreeSize,
    TreeHash,
}

#[derive(Clone, Debug)]
pub(super) struct Contradiction {
    pub source: ClaimSource,
    pub expected: String,
    pub actual: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Verdict {
    /// The hashes that the bytes have.
    pub confirmed: Vec<ClaimSource>,
    pub contradictions: Vec<Contradiction>,
}

impl Verdict {
    pub fn is_contradicted_by(&self, source: ClaimSource) -> bool {
        self.contradictions.iter().any(|contradiction| contradiction.source == source)
    }

    fn compare(&mut self, source: ClaimSource, expected: &str, actual: Option<&str>) {
        match actual {
            Some(actual) if actual.eq_ignore_ascii_case(expected) => self.confirmed.push(source),
            Some(actual) => {
                self.contradictions.push(Contradiction { source, expected: expected.into(), actual: actual.into() })
            }
            None => {}
        }
    }
}

/// What a revision's cached tree says of the files that its snapshot holds. The rest may be a million entries.
pub(super) fn tree_of(info: &RepoInfo, revision: &RevisionInfo) -> Result<Option<Tree>> {
    let Some(commit) = Commit::from_hex(revision.commit()) else { return Ok(None) };
    tree::read_selected(&info.folder.tree(&commit), &mut |path, _| revision.entry(path.as_bytes()).is_some())
}

impl Claims {
    pub fn of_file(layout: &Layout, file: FileInfo, tree: Option<&Tree>) -> Self {
        let listed = tree.and_then(|tree| tree.get(&file.repo_path()?)).cloned();
        // Some mirrors name a large file by the hash of its LFS pointer, which says nothing of these bytes.
        let names_pointer =
            |etag: &Etag| listed.as_ref().is_some_and(|entry| entry.blob_id == *etag && entry.etag() != etag);
        let etag = file.etag().filter(|etag| !names_pointer(etag));
        Self { path: file.content_path(layout), size: file.size(), etag, xet_hash: file.xet_hash().cloned(), listed }
    }

    pub fn of_blob(layout: &Layout, info: &RepoInfo, blob: &Blob) -> Self {
        let path = blob.shared().map_or_else(|| info.blobs.path(blob), |hash| layout.shared_file(hash));
        Self { path, size: blob.size(), etag: blob.etag(), xet_hash: blob.shared().cloned(), listed: None }
    }

    pub fn of_shared(layout: &Layout, file: &SharedFile) -> Self {
        let path = layout.shared_file(&file.hash);
        Self { path, size: file.stat.size, etag: None, xet_hash: Some(file.hash.clone()), listed: None }
    }

    /// Leaves the Xet hash unchecked where the SHA-256 is enough to judge a shared file.
    ///
    /// The SHA-256 says whether the repo reads the right bytes. The Xet name matters too, since Python links a file by
    /// that name unread. But with the right SHA-256 the name is right, if the Hub's tree pairs the two or, with no word
    /// from the Hub, the manifest that was written with the name lists this etag alone. `listed_etags` remembers those.
    pub fn skip_vouched_xet_hash(&mut self, layout: &Layout, listed_etags: &mut HashMap<XetHash, Option<Etag>>) {
        let (Some(etag), Some(hash)) = (&self.etag, &self.xet_hash) else { return };
        let only_etag = || {
            let users = Manifest::read(&layout.manifest(hash)).ok()??.users;
            users.first().map(|first| first.etag.clone()).filter(|etag| users.iter().all(|user| user.etag == *etag))
        };
        let is_vouched_for = match self.listed.as_ref().filter(|entry| entry.xet_hash.is_some()) {
            Some(entry) => entry.etag() == etag && entry.xet_hash.as_ref() == Some(hash),
            None => listed_etags.entry(hash.clone()).or_insert_with(only_etag).as_ref() == Some(etag),
        };
        if is_vouched_for && etag.kind() == EtagKind::Sha256 {
            self.xet_hash = None;
        }
    }

    pub fn enter(&self, hash_jobs: &mut HashJobs, also: Wanted) {
        let names = self.etag.iter().chain(self.listed.as_ref().map(TreeEntry::etag));
        hash_jobs.add(
            self.path.clone(),
            self.size,
            Wanted { xet: self.xet_hash.is_some(), ..Wanted::NONE }.and(also),
            names,
        );
    }

    pub fn weigh(&self, hashed: &Hashed) -> Verdict {
        let (mut verdict, digests) = (Verdict::default(), &hashed.digests);
        let mut check_etag = |source, etag: &Etag| {
            let actual = digests.contradicting(etag).or(digests.confirms(etag).then_some(etag));
            verdict.compare(source, etag.as_str(), actual.map(Etag::as_str));
        };
        self.etag.iter().for_each(|etag| check_etag(ClaimSource::BlobName, etag));
        self.listed.iter().for_each(|entry| check_etag(ClaimSource::TreeHash, entry.etag()));
        if let Some(hash) = &self.xet_hash {
            verdict.compare(ClaimSource::SharedName, hash.as_str(), digests.xet.as_ref().map(XetHash::as_str));
        }
        if let Some(entry) = self.listed.as_ref().filter(|entry| entry.size != hashed.stat.size) {
            verdict.compare(ClaimSource::TreeSize, &entry.size.to_string(), Some(&hashed.stat.size.to_string()));
        }
        verdict
    }
}
