//! File lists, and how one is made up for a snapshot that has none.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use hfcache::{
    Cache, Commit, Control, Etag, EtagKind, FileInfo, Pin, RefName, RepoPath, Scan, Tree, TreeEntry, hash_file,
};
use hyper::body::Bytes;
use sha1::{Digest, Sha1};
use sha2::Sha256;

use super::held;
use super::memo::Memo;

/// A made-up commit begins with this many digits that stand for the real one. The rest stand for the list.
const SNAPSHOT_DIGITS: usize = 20;
const HASH_LIFETIME: Duration = Duration::from_secs(24 * 3600);
/// The Hub keeps larger files out of git, and names them by SHA-256.
const LARGEST_IN_GIT: u64 = 10_000_000;

pub struct Listing {
    pub tree: Tree,
    /// The reply that lists all of it. Clients that ask together share it.
    pub json: OnceLock<Bytes>,
    /// The refs through which clients have come here. They go on by commit.
    pub asked_as: Mutex<BTreeMap<RefName, Pin>>,
}

impl Listing {
    pub fn new(tree: Tree) -> Self {
        Self { tree, json: OnceLock::new(), asked_as: Mutex::default() }
    }
}

/// The names of files that carry none, as copies do, by path, size and time of change.
pub type Hashes = Memo<(PathBuf, u64, SystemTime), Option<Etag>>;

/// What the cache and its layers hold of a commit.
pub fn of_snapshot(cache: &Cache, scan: &Scan, commit: &Commit, hashes: &Hashes) -> Tree {
    let mut tree = Tree::new();
    let snapshots = scan.repos().iter().filter_map(|repo| repo.revision(commit.as_str()));
    for file in snapshots.flat_map(|snapshot| snapshot.files()) {
        if let Some(name) = file.name().to_str().and_then(|name| name.parse::<RepoPath>().ok())
            && !tree.contains_key(&name)
            && held::locate(cache, &file.path()).is_ok()
            && let Some(etag) = etag_of(&file, hashes)
        {
            tree.extend(entry(etag, file.size()).map(|entry| (name, entry)));
        }
    }
    tree
}

fn etag_of(file: &FileInfo, hashes: &Hashes) -> Option<Etag> {
    let is_xet_hash = |etag: &Etag| file.xet_hash().is_some_and(|hash| hash.as_str() == etag.as_str());
    let hash = || {
        let found = hash_file(file.path(), &Control::new()).ok();
        let lifetime = if found.is_some() { HASH_LIFETIME } else { Duration::ZERO };
        (found.map(|found| if found.size > LARGEST_IN_GIT { found.sha256 } else { found.git_sha1 }), lifetime)
    };
    let named = file.etag().filter(|etag| etag.kind() != EtagKind::Opaque && !is_xet_hash(etag));
    named.or_else(|| hashes.get((file.path(), file.size(), file.last_modified()), hash))
}

/// What git holds in place of a large file.
pub fn pointer(sha256: &Etag, size: u64) -> String {
    format!("version https://git-lfs.github.com/spec/v1\noid sha256:{sha256}\nsize {size}\n")
}

fn entry(etag: Etag, size: u64) -> Option<TreeEntry> {
    if etag.kind() == EtagKind::GitSha1 {
        return Some(TreeEntry::new(size, etag));
    }
    let pointer = pointer(&etag, size);
    let blob_id = hex::encode(Sha1::digest(format!("blob {}\0{pointer}", pointer.len())));
    let mut entry = TreeEntry::new(size, blob_id.parse().ok()?);
    entry.lfs_sha256 = Some(etag);
    Some(entry)
}

fn snapshot_digits(real: &Commit) -> String {
    hex::encode(&Sha256::digest(format!("hfcache serve {real}"))[..SNAPSHOT_DIGITS / 2])
}

/// Clients keep a commit's list for good, so a list that may be short must not go under the real one. Any server with
/// the same files makes up the same commit.
pub fn made_up_commit(real: &Commit, tree: &Tree) -> Commit {
    let mut list = Sha256::new();
    tree.iter().for_each(|(path, entry)| list.update(format!("{path}\0{}\0", entry.etag())));
    let digits = snapshot_digits(real) + &hex::encode(list.finalize());
    digits[..real.as_str().len()].parse().expect("as many hex digits as a commit has")
}

/// Whether `asked` was made up for the snapshot `real`, which may have had other files then.
pub fn is_made_up_for(asked: &Commit, real: &Commit) -> bool {
    asked.as_str().starts_with(&snapshot_digits(real))
}
