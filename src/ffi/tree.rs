//! Trees: the list of files in a commit.

use std::sync::OnceLock;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for_option};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{optional, parsed, repo, repo_path, required};
use super::output::Table;
use super::repo_type::hfc_repo_type;
use super::row::copy_rows;
use super::types::{Nullable, OutIfFound, Owned, RepoId, Rows, Text};
use crate::base::names::hash::{Etag, XetHash};
use crate::disk::tree::{Tree, TreeEntry};

/// One file of a commit, as the Hub lists it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_tree_entry {
    /// The file's path in the repo.
    pub name: Text,
    /// The git blob's hash. For a large file, that blob is the LFS pointer.
    pub blob_id: Text,
    /// The SHA-256 of a large file, or NULL.
    pub lfs_sha256: Nullable<Text>,
    /// The Xet hash that the Hub gives, or NULL.
    pub xet_hash: Nullable<Text>,
    /// The file's etag: `lfs_sha256` if it has one, and otherwise `blob_id`.
    pub etag: Text,
    /// The size of the content in bytes.
    pub size: u64,
}

/// Every file of a commit, sorted by name.
#[derive(Default)]
pub struct hfc_tree {
    pub(super) tree: Tree,
    rows: OnceLock<Table<hfc_tree_entry>>,
}

impl From<Tree> for hfc_tree {
    fn from(tree: Tree) -> Self {
        Self { tree, rows: OnceLock::new() }
    }
}

fn table(tree: &Tree) -> Table<hfc_tree_entry> {
    Table::new(tree, |(name, entry), strings| hfc_tree_entry {
        name: strings.path(name.as_path()),
        blob_id: strings.text(entry.blob_id.as_str()),
        lfs_sha256: strings.optional(entry.lfs_sha256.as_ref().map(Etag::as_str)),
        xet_hash: strings.optional(entry.xet_hash.as_ref().map(XetHash::as_str)),
        etag: strings.text(entry.etag().as_str()),
        size: entry.size,
    })
}

/// Creates an empty tree.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_tree_new() -> Owned<hfc_tree> {
    owned(hfc_tree::default())
}

/// Adds a file, replacing any of the same name. `lfs_sha256` and `xet_hash` may be NULL. Take all values from the
/// Hub's listing. A file is checked against `lfs_sha256` if it has one, and against `blob_id` otherwise.
///
/// The strings of rows that were copied from the tree before are no longer valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_tree_add(
    tree: Option<&mut hfc_tree>,
    filename: Text,
    size: u64,
    blob_id: Text,
    lfs_sha256: Nullable<Text>,
    xet_hash: Nullable<Text>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        let (handle, name) = (required("tree", tree)?, repo_path(filename)?);
        let (lfs_sha256, xet_hash) = (optional("lfs_sha256", lfs_sha256)?, optional("xet_hash", xet_hash)?);
        handle.tree.insert(name, TreeEntry { size, blob_id: parsed("blob_id", blob_id)?, lfs_sha256, xet_hash });
        handle.rows.take();
        Ok(())
    })
}

/// Copies the files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_tree_copy_entries(
    tree: Option<&hfc_tree>,
    first: usize,
    rows: Rows<hfc_tree_entry>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || {
        tree.map(|handle| handle.rows.get_or_init(|| table(&handle.tree)).starting_at(first))
    })
}

/// Frees the tree. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_tree_free(tree: Owned<hfc_tree>) {
    free(tree);
}

/// Reads a commit's cached tree.
///
/// If there is none, or it cannot be parsed, the call succeeds and `*out` is NULL.
///
/// `HFC_LIMIT_EXCEEDED`: the tree is too large, such as a file of more than 256 MiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_read_tree(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    out: OutIfFound<hfc_tree>,
    error: OutError,
) -> hfc_status {
    call_for_option(error, out, || cache_of(cache)?.read_tree(&repo(repo_type, repo_id)?, &parsed("commit", commit)?))
}

/// Caches a commit's tree. It must list every file, because clients trust it instead of asking the Hub.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_write_tree(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    tree: Option<&hfc_tree>,
    control: Option<&hfc_control>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        let (repo, commit) = (repo(repo_type, repo_id)?, parsed("commit", commit)?);
        cache_of(cache)?.write_tree(&repo, &commit, &required("tree", tree)?.tree, &control_of(control))
    })
}
