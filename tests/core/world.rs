//! Short names for what most of these tests do.
#![cfg_attr(not(unix), allow(dead_code))]

pub use std::fs;
pub use std::path::{Path, PathBuf};
pub use std::time::Duration;

pub use hfcache::*;

pub use crate::support::*;

pub const A: &str = "acme/a";
pub const B: &str = "acme/b";
pub const C: &str = "acme/c";

pub fn control() -> Control<'static> {
    Control::new()
}

pub fn cancelled() -> Control<'static> {
    let cancel = Cancel::new();
    cancel.cancel();
    Control::new().with_cancel(&cancel)
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T>, kind: ErrorKind, words: &[&str]) {
    let Err(error) = result else { panic!("it succeeded, and should be {kind:?}") };
    assert_eq!(error.kind(), kind, "{error}");
    words.iter().for_each(|word| assert!(error.to_string().contains(word), "{word:?} is not in: {error}"));
}

/// The bytes of content below `top`, counted without the library.
pub fn content_bytes(top: &Path) -> u64 {
    let is_content = |path: &Path| {
        let is_bookkeeping = |part: &std::ffi::OsStr| {
            ["refs", "trees", ".locks", "CACHEDIR.TAG", ".huggingface-shared-blobs"].iter().any(|name| part == *name)
        };
        (path.starts_with(".locks/.hfcache.edits") || !path.iter().any(is_bookkeeping))
            && path.extension().is_none_or(|ending| ending != "refs")
    };
    let files = walkdir::WalkDir::new(top).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .filter(|entry| is_content(entry.path().strip_prefix(top).unwrap()))
        .map(|entry| entry.metadata().unwrap().len())
        .sum()
}

/// Why items of this kind are spared.
pub fn spared(items: &[Item], kind: ItemKind) -> Vec<Reason> {
    items.iter().filter(|item| item.kind == kind && !item.is_change()).map(|item| item.reason).collect()
}

pub fn tree_of(files: &[(&str, &[u8])]) -> Tree {
    let entry = |bytes: &[u8]| {
        let mut entry = TreeEntry::new(bytes.len() as u64, git_sha1(bytes));
        if bytes.len() >= LARGE {
            (entry.blob_id, entry.lfs_sha256) = (git_sha1(sha256(bytes).as_str().as_bytes()), Some(sha256(bytes)));
        }
        entry
    };
    files.iter().map(|(name, bytes)| (path(name), entry(bytes))).collect()
}

/// Flips one bit in place, as a disk would.
pub fn flip_a_bit(file: &Path) {
    let mut bytes = fs::read(file).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    overwrite(file, &bytes);
}

/// Changes a file in place, even a read-only one.
pub fn overwrite(file: &Path, bytes: &[u8]) {
    let mut permissions = fs::metadata(file).unwrap().permissions();
    #[allow(clippy::permissions_set_readonly_false)]
    permissions.set_readonly(false);
    fs::set_permissions(file, permissions).unwrap();
    fs::write(file, bytes).unwrap();
}

/// Takes a blob's lock as Python does, until the file is dropped.
pub fn lock_blob(world: &Fixture, name: &str, etag: &Etag) -> fs::File {
    let path = world.root().join(".locks").join(repo(name).folder_name()).join(format!("{etag}.lock"));
    let file = fs::File::options().write(true).open(write(&path, "")).unwrap();
    fs2::FileExt::try_lock_exclusive(&file).unwrap();
    file
}

impl Fixture {
    pub fn copy_mode() -> Self {
        Self::with(|options| _ = options.switch(Switch::DisableSymlinks, true))
    }

    pub fn set_ref(&self, name: &str, ref_name: &str, number: u8) {
        self.cache.set_ref(&repo(name), &ref_name.parse().unwrap(), &commit(number), &control()).unwrap();
    }

    /// Stores files, and points `main` at them.
    pub fn publish(&self, name: &str, number: u8, files: &[(&str, &[u8])]) {
        files.iter().for_each(|(file, bytes)| drop(self.store(name, number, file, bytes)));
        self.set_ref(name, "main", number);
    }

    pub fn write_tree(&self, name: &str, number: u8, files: &[(&str, &[u8])]) {
        self.cache.write_tree(&repo(name), &commit(number), &tree_of(files), &control()).unwrap();
    }

    pub fn look_up(&self, name: &str, revision: &str, file: &str) -> Lookup {
        self.cache.resolve(&repo(name), &revision.parse().unwrap(), &path(file)).unwrap()
    }

    pub fn warnings(&self) -> Vec<(WarningKind, PathBuf)> {
        self.scan().warnings().iter().map(|warning| (warning.kind, warning.path.clone())).collect()
    }

    pub fn shared_file(&self, bytes: &[u8]) -> PathBuf {
        let hash = hash_file(write(&self.outside("to-hash"), bytes), &control()).unwrap().xet_hash;
        self.root().join("blobs").join(&hash.as_str()[..2]).join(hash.as_str())
    }

    pub fn plan_delete(&self, targets: &[&str]) -> Result<Plan> {
        let targets: Vec<Target> = targets.iter().map(|target| target.parse().unwrap()).collect();
        self.cache.plan_delete(&targets, &DeleteOptions::new(), &control())
    }

    /// Executes a plan on a cache that has not changed, so that all of it must come true.
    #[track_caller]
    pub fn carry_out(&self, plan: Plan) -> Report {
        let before = content_bytes(self.root());
        let report = plan.execute(&control()).unwrap();
        assert_eq!(report.items(), plan.items());
        assert_eq!(report.freed_bytes(), before - content_bytes(self.root()), "{:#?}", report.items());
        assert_eq!(self.scan().size_on_disk(), plan.size_after());
        report
    }

    #[track_caller]
    pub fn delete(&self, targets: &[&str]) -> Report {
        self.carry_out(self.plan_delete(targets).unwrap())
    }

    #[track_caller]
    pub fn prune(&self, options: &PruneOptions) -> Report {
        self.carry_out(self.cache.plan_prune(options, &control()).unwrap())
    }

    #[track_caller]
    pub fn dedupe(&self) -> Report {
        self.carry_out(self.cache.plan_dedupe(&DedupeOptions::new(), &control()).unwrap())
    }

    /// Repairs, and checks that nothing is left to repair.
    #[track_caller]
    pub fn repair(&self) -> Report {
        let plan = || self.cache.plan_repair(&RepairOptions::new(), &control()).unwrap();
        let report = self.carry_out(plan());
        assert!(!plan().has_changes(), "{:#?}", plan().items());
        report
    }

    pub fn verify(&self) -> Verification {
        self.cache.verify(&VerifyOptions::new(), &control()).unwrap()
    }

    /// Replaces each link with what it leads to, as `cp -rL` does.
    #[cfg(unix)]
    pub fn dereference(&self) {
        let copy = self.outside("dereferenced");
        run(std::process::Command::new("cp").arg("-RL").arg(self.root()).arg(&copy));
        fs::remove_dir_all(self.root()).unwrap();
        fs::rename(copy, self.root()).unwrap();
    }
}
