//! Weighing some bytes against all that names them.

use std::path::PathBuf;

use super::survey::Survey;
use crate::hashing::{Hashed, Wanted};
use crate::layout::Layout;
use crate::scan::{Blob, SharedFile};
use crate::{Commit, Etag, FileInfo, RepoInfo, RepoPath, Result, Tree, TreeEntry, XetHash, tree};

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
pub(super) enum Witness {
    BlobName,
    SharedName,
    TreeSize,
    TreeHash,
}

#[derive(Clone, Debug)]
pub(super) struct Contradiction {
    pub witness: Witness,
    pub expected: String,
    pub actual: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Verdict {
    /// The hashes that the bytes have.
    pub confirmed: Vec<Witness>,
    pub contradictions: Vec<Contradiction>,
}

impl Verdict {
    pub fn is_contradicted_by(&self, witness: Witness) -> bool {
        self.contradictions.iter().any(|contradiction| contradiction.witness == witness)
    }

    fn hear(&mut self, witness: Witness, expected: &str, actual: Option<&str>) {
        match actual {
            Some(actual) if actual.eq_ignore_ascii_case(expected) => self.confirmed.push(witness),
            Some(actual) => {
                self.contradictions.push(Contradiction { witness, expected: expected.into(), actual: actual.into() })
            }
            None => {}
        }
    }
}

/// A revision's cached tree.
pub(super) fn tree_of(info: &RepoInfo, commit: &str) -> Result<Option<Tree>> {
    Commit::from_hex(commit).map_or(Ok(None), |commit| tree::read_at(&info.folder.tree(&commit)))
}

impl Claims {
    pub fn of_file(layout: &Layout, file: FileInfo, tree: Option<&Tree>) -> Self {
        let listed = tree.and_then(|tree| tree.get(&RepoPath::new(file.name()).ok()?)).cloned();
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

    pub fn enter(&self, survey: &mut Survey, also: Wanted) {
        let listed = self.listed.as_ref().map(|entry| Wanted::to_check(entry.etag())).unwrap_or_default();
        let wanted = Wanted { xet: self.xet_hash.is_some(), ..listed }.and(also);
        survey.add(self.path.clone(), self.size, wanted, self.etag.as_ref());
    }

    pub fn weigh(&self, hashed: &Hashed) -> Verdict {
        let (mut verdict, digests) = (Verdict::default(), &hashed.digests);
        let xet = digests.xet.as_ref().map(XetHash::as_str);
        if let Some(etag) = &self.etag {
            let actual = xet.filter(|xet| *xet == etag.as_str()).or(digests.like(etag).map(Etag::as_str));
            verdict.hear(Witness::BlobName, etag.as_str(), actual);
        }
        if let Some(hash) = &self.xet_hash {
            verdict.hear(Witness::SharedName, hash.as_str(), xet);
        }
        if let Some(entry) = &self.listed {
            verdict.hear(Witness::TreeHash, entry.etag().as_str(), digests.like(entry.etag()).map(Etag::as_str));
            if entry.size != hashed.stat.size {
                verdict.hear(Witness::TreeSize, &entry.size.to_string(), Some(&hashed.stat.size.to_string()));
            }
        }
        verdict
    }
}
