//! The one builder of test caches.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, FileTimes};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use hfcache::{Cache, CacheOptions, CachedFile, Commit, Control, Destination, Etag, Repo, RepoPath, Scan, ScanOptions};
use sha1::{Digest, Sha1};
use sha2::Sha256;
use tempfile::TempDir;

pub const HOUR: Duration = Duration::from_secs(3600);
pub const DAY: Duration = Duration::from_secs(24 * 3600);
/// From this size on, the builder names a file by SHA-256, as the Hub names weights.
pub const LARGE: usize = 32 * 1024;

/// `org/name` is a model. `dataset:org/name` has another type.
pub fn repo(name: &str) -> Repo {
    let (kind, id) = name.split_once(':').unwrap_or(("model", name));
    Repo::new(kind.parse().unwrap(), id).unwrap()
}

/// `commit(0xab)` is `abab…`.
pub fn commit(number: u8) -> Commit {
    hex::encode([number; 20]).parse().unwrap()
}

pub fn path(name: &str) -> RepoPath {
    name.parse().unwrap()
}

pub fn destination(name: &str, number: u8, file: &str) -> Destination {
    Destination::new(&repo(name), &commit(number), &path(file))
}

pub fn random_bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// Content that is large enough to be shared.
pub fn weights(seed: u64) -> Vec<u8> {
    random_bytes(seed, 2 * LARGE)
}

pub fn git_sha1(bytes: &[u8]) -> Etag {
    let hash = Sha1::new_with_prefix(format!("blob {}\0", bytes.len())).chain_update(bytes);
    hex::encode(hash.finalize()).parse().unwrap()
}

pub fn git_sha256(bytes: &[u8]) -> Etag {
    sha256(&[format!("blob {}\0", bytes.len()).as_bytes(), bytes].concat())
}

pub fn sha256(bytes: &[u8]) -> Etag {
    hex::encode(Sha256::digest(bytes)).parse().unwrap()
}

pub fn etag_of(bytes: &[u8]) -> Etag {
    if bytes.len() >= LARGE { sha256(bytes) } else { git_sha1(bytes) }
}

/// Writes a file and its folders.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> PathBuf {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    path.to_owned()
}

/// Makes a link and its folders, in place of any file of that name.
#[cfg(unix)]
pub fn link(target: impl AsRef<Path>, link: &Path) -> PathBuf {
    fs::create_dir_all(link.parent().unwrap()).unwrap();
    let _ = fs::remove_file(link);
    std::os::unix::fs::symlink(target, link).unwrap();
    link.to_owned()
}

/// Makes `top` and all below it look last read and written `age` ago. Links are not followed.
pub fn backdate(top: &Path, age: Duration) {
    let time = filetime::FileTime::from_system_time(SystemTime::now() - age);
    for entry in walkdir::WalkDir::new(top).follow_root_links(false).contents_first(true) {
        filetime::set_symlink_file_times(entry.unwrap().path(), time, time).unwrap();
    }
}

/// Makes what `path` leads to look last read `age` ago, and downloaded no later.
pub fn set_last_read(path: &Path, age: Duration) {
    let (file, time) = (fs::File::open(path).unwrap(), SystemTime::now() - age);
    let written = file.metadata().unwrap().modified().unwrap().min(time);
    file.set_times(FileTimes::new().set_accessed(time).set_modified(written)).unwrap();
}

/// Every entry below `top` but locks, with a link's target or a file's hash: what "unchanged" means.
pub fn listing(top: &Path) -> BTreeMap<PathBuf, String> {
    let is_lock =
        |entry: &walkdir::DirEntry| entry.file_name() == ".locks" || entry.path().extension() == Some("lock".as_ref());
    let entries = walkdir::WalkDir::new(top).min_depth(1).into_iter().filter_entry(|entry| !is_lock(entry)).flatten();
    let describe = |entry: walkdir::DirEntry| {
        let what = match entry.file_type() {
            kind if kind.is_symlink() => format!("-> {}", entry.path().read_link().unwrap().display()),
            kind if kind.is_file() => sha256(&fs::read(entry.path()).unwrap()).to_string(),
            _ => String::new(),
        };
        (entry.path().strip_prefix(top).unwrap().to_owned(), what)
    };
    entries.map(describe).collect()
}

/// A cache in a temporary home, which reads nothing from the process's environment.
pub struct Fixture {
    pub cache: Cache,
    home: TempDir,
}

impl Fixture {
    pub fn new() -> Self {
        Self::with(|_| ())
    }

    pub fn with(configure: impl FnOnce(&mut CacheOptions)) -> Self {
        Self::in_home(tempfile::tempdir().unwrap(), configure)
    }

    pub fn in_home(home: TempDir, configure: impl FnOnce(&mut CacheOptions)) -> Self {
        let mut options = CacheOptions::new();
        configure(options.variable("HF_HOME", home.path()));
        Self { cache: options.open().unwrap(), home }
    }

    pub fn root(&self) -> &Path {
        self.cache.root()
    }

    /// A path beside the cache, which is removed with it.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn folder(&self, name: &str) -> PathBuf {
        self.root().join(repo(name).folder_name())
    }

    pub fn snapshot(&self, name: &str, number: u8) -> PathBuf {
        self.folder(name).join("snapshots").join(commit(number).as_str())
    }

    pub fn blob(&self, name: &str, bytes: &[u8]) -> PathBuf {
        self.folder(name).join("blobs").join(etag_of(bytes).as_str())
    }

    /// Stores a file through the library, which shares it if it is large.
    pub fn store(&self, name: &str, number: u8, file: &str, bytes: &[u8]) -> CachedFile {
        self.cache.store_bytes(&destination(name, number, file), Some(&etag_of(bytes)), bytes, &Control::new()).unwrap()
    }

    /// Writes a blob and its link as another client would: without the library, and unshared.
    #[cfg(unix)]
    pub fn plant(&self, name: &str, number: u8, file: &str, bytes: &[u8]) -> PathBuf {
        write(&self.blob(name, bytes), bytes);
        let target = format!("{}blobs/{}", "../".repeat(file.split('/').count() + 1), etag_of(bytes));
        link(target, &self.snapshot(name, number).join(file))
    }

    /// Writes a ref as another client would.
    pub fn plant_ref(&self, name: &str, ref_name: &str, number: u8) -> PathBuf {
        write(&self.folder(name).join("refs").join(ref_name), commit(number).as_str())
    }

    /// The bytes that a reader gets.
    pub fn read(&self, name: &str, number: u8, file: &str) -> Option<Vec<u8>> {
        let lookup = self.cache.resolve(&repo(name), &commit(number).into(), &path(file)).unwrap();
        lookup.cached().map(|file| fs::read(file.path()).unwrap())
    }

    pub fn scan(&self) -> Scan {
        self.cache.scan(&ScanOptions::new(), &Control::new()).unwrap()
    }

    /// A command whose only Hub settings are this cache and its home.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let is_setting =
            |name: &str| ["HF_", "HUGGING", "TRANSFORMERS_", "XDG_CACHE"].iter().any(|start| name.starts_with(start));
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())) {
            command.env_remove(name);
        }
        command.env("HF_HOME", self.home.path()).env("HF_HUB_CACHE", self.root());
        command.env("HF_HUB_DISABLE_TELEMETRY", "1").env("HF_HUB_DISABLE_UPDATE_CHECK", "1");
        command
    }
}
