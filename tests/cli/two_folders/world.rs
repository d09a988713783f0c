//! What the tests of several folders share.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use hfcache::{Cache, Revision};

use crate::runner::*;
use crate::support::*;

pub const NAME: &str = "acme/tiny";

/// A repo with a small file, two quantizations, a projector and `main`.
pub fn stocked(fixture: Fixture) -> Fixture {
    fixture.store(NAME, 1, "config.json", b"{}");
    for (seed, file) in (1..).zip(["m-Q4_0.gguf", "sub/m-Q8_0.gguf", "mmproj-F16.gguf"]) {
        fixture.store(NAME, 1, file, &weights(seed));
    }
    fixture.plant_ref(NAME, "main", 1);
    fixture
}

/// A cache on another file system than the temporary folder's.
pub fn on_other_disk() -> Fixture {
    let is_in_memory = std::env::temp_dir().starts_with("/dev/shm");
    let home = tempfile::tempdir_in(if is_in_memory { env!("CARGO_TARGET_TMPDIR") } else { "/dev/shm" }).unwrap();
    assert_ne!(home.path().metadata().unwrap().dev(), std::env::temp_dir().metadata().unwrap().dev());
    Fixture::in_home(home, |_| ())
}

pub fn over(layers: &[&Path]) -> Fixture {
    Fixture::with(|options| layers.iter().for_each(|layer| _ = options.layer(layer)))
}

pub fn under_main(cache: &Cache, file: &str) -> Option<Vec<u8>> {
    let found = cache.resolve(&repo(NAME), &Revision::default(), &path(file)).unwrap().cached();
    found.map(|file| std::fs::read(file.path()).unwrap())
}

/// Every entry, locks too, with its mode and the time at which anything about it last changed.
pub fn fingerprint(top: &Path) -> BTreeMap<PathBuf, (u32, i64, i64)> {
    let describe = |entry: walkdir::DirEntry| {
        let found = entry.path().symlink_metadata().unwrap();
        (entry.into_path(), (found.mode(), found.ctime(), found.ctime_nsec()))
    };
    walkdir::WalkDir::new(top).into_iter().flatten().map(describe).collect()
}

impl Fixture {
    /// Runs the command with this cache's layers, against `server`.
    pub fn online(&self, server: &LoopbackHub, line: &str) -> Ran {
        Ran::of(self.layered().env("HF_ENDPOINT", &server.url).args(line.split_whitespace()))
    }

    pub fn offline(&self, line: &str) -> Ran {
        Ran::of(self.layered().env("HF_HUB_OFFLINE", "1").args(line.split_whitespace()))
    }

    pub fn layered(&self) -> std::process::Command {
        let mut command = self.hfcache();
        command.env("HFCACHE_LAYERS", std::env::join_paths(&self.cache.layers().value).unwrap());
        command
    }

    pub fn send(&self, line: &str, to: &Fixture) -> Ran {
        self.run_with(&format!("{line} --to"), [to.root()])
    }
}

/// The names of the files whose content was asked for since the last call.
pub fn fetched(server: &LoopbackHub) -> Vec<String> {
    let lines = server.requests().into_iter().filter(|seen| seen.server == "hub").map(|seen| seen.line);
    let mut names: Vec<_> = lines
        .filter(|line| line.starts_with("GET") && line.contains("/resolve/"))
        .map(|line| line.rsplit('/').next().unwrap().to_owned())
        .collect();
    names.sort();
    names.dedup();
    names
}
