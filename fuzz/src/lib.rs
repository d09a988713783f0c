//! What the targets share. Each goes through the public API, so it writes its input where a stranger's file would be.

use std::path::PathBuf;

use hfcache::{Cache, CacheOptions, Commit, ModelName, Repo};
use tempfile::TempDir;

/// A temporary cache with one repo, whose `main` is [`commit`].
pub struct Scratch {
    pub cache: Cache,
    _home: TempDir,
}

pub fn repo() -> Repo {
    Repo::model("acme/tiny").unwrap()
}

pub fn model() -> ModelName {
    "acme/tiny".parse().unwrap()
}

pub fn commit() -> Commit {
    "a".repeat(40).parse().unwrap()
}

impl Default for Scratch {
    fn default() -> Self {
        let home = tempfile::tempdir().unwrap();
        let cache = CacheOptions::new().variable("HF_HOME", home.path()).threads(1).open().unwrap();
        let scratch = Self { cache, _home: home };
        scratch.write("refs/main", commit().as_str().as_bytes());
        scratch
    }
}

impl Scratch {
    /// Writes a file of the repo's folder.
    pub fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.cache.root().join(repo().folder_name()).join(name);
        if std::fs::write(&path, bytes).is_err() {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, bytes).unwrap();
        }
        path
    }

    pub fn write_in_snapshot(&self, name: &str, bytes: &[u8]) -> PathBuf {
        self.write(&format!("snapshots/{}/{name}", commit()), bytes)
    }
}
