//! The few files that every client of a race fights over. A set of them is a mask of 64 bits.

use std::sync::LazyLock;

use hfcache::{Commit, Destination, Etag, RefName, Repo, Revision};
use serde::{Deserialize, Serialize};

use crate::support::{LARGE, etag_of, path, random_bytes, repo};

pub const REPOS: usize = 4;
/// Only Python stores and deletes here. Its deletion takes no lock, so it could not be judged beside other writers.
pub const PYTHONS_REPO: usize = 3;
pub const REVISIONS: usize = 3;
/// No ref names this revision, so any prune may take it.
pub const DETACHED: usize = 2;
pub const NAMES: [&str; 5] = ["own", "config.json", "sub/tokens.txt", "weights.bin", "sub/deep/shard.bin"];
pub const FILES: usize = REPOS * REVISIONS * NAMES.len();

/// One file of one revision of one repo.
#[derive(Clone, Copy, Debug)]
pub struct Key(pub usize);

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES).map(Self)
    }

    pub fn mask(is_in: impl Fn(Self) -> bool) -> u64 {
        Self::all().filter(|key| is_in(*key)).map(Self::bit).sum()
    }

    pub fn bit(self) -> u64 {
        1 << self.0
    }

    pub fn repo_index(self) -> usize {
        self.0 / (REVISIONS * NAMES.len())
    }

    /// Counted across the repos.
    pub fn commit_index(self) -> usize {
        self.0 / NAMES.len()
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0 % NAMES.len()]
    }

    pub fn repo(self) -> Repo {
        repo(&format!("race/repo{}", self.repo_index()))
    }

    pub fn ref_name(self) -> Option<RefName> {
        ["main", "refs/pr/1"].get(self.commit_index() % REVISIONS).map(|name| name.parse().unwrap())
    }

    pub fn is_detached(self) -> bool {
        self.commit_index() % REVISIONS == DETACHED
    }

    fn content(self) -> &'static (Vec<u8>, Etag) {
        // Revisions have blobs in common, and repos have shared files in common.
        static CONTENTS: LazyLock<Vec<(Vec<u8>, Etag)>> = LazyLock::new(|| {
            let small = (0..32).map(|seed| random_bytes(seed, 100 + seed as usize));
            let large = (32..38).map(|seed| random_bytes(seed, LARGE));
            small.chain(large).map(|bytes| (bytes.clone(), etag_of(&bytes))).collect()
        });
        let commit = self.commit_index();
        &CONTENTS[[commit, 20, 21 + commit % 2, 32 + commit % 2, 34 + commit % 4][self.0 % NAMES.len()]]
    }

    pub fn bytes(self) -> &'static [u8] {
        &self.content().0
    }

    pub fn etag(self) -> &'static Etag {
        &self.content().1
    }
}

/// What the workers of a round are told.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rules {
    /// By [`Key::commit_index`].
    pub commits: Vec<String>,
    pub has_deleters: bool,
    pub has_python: bool,
    pub operations_per_thread: usize,
}

impl Rules {
    pub fn commit(&self, key: Key) -> Commit {
        self.commits[key.commit_index()].parse().unwrap()
    }

    pub fn revision(&self, key: Key) -> Revision {
        key.ref_name().map_or_else(|| self.commit(key).into(), Revision::from)
    }

    pub fn destination(&self, key: Key) -> Destination {
        Destination::new(&key.repo(), &self.commit(key), &path(key.name()))
    }
}
