//! The hashes that name a file, computed in one pass.

use sha1::{Digest, Sha1};

use super::error::{Error, ErrorKind, Result};
use super::names::hash::{Commit, Etag, EtagKind, XetHash};
use super::parallel;
use super::xet::XetHasher;

/// The bytes hashed at a time: enough to be worth a thread, and few enough to stay in the processor's cache.
pub(crate) const BATCH: usize = 1 << 20;
/// With no etag to go by, a file of this size is named by SHA-256, as the Hub names its large files.
const LARGE_FILE: u64 = 1 << 20;

/// The Hub keeps no file above 10 MiB in git itself, so a larger one is not worth a second SHA-256.
const LARGEST_GIT_BLOB: u64 = 64 << 20;

/// Which hashes to compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wanted {
    pub git: bool,
    pub git256: bool,
    pub sha1: bool,
    pub sha256: bool,
    pub xet: bool,
}

impl Wanted {
    pub const NONE: Self = Self { git: false, git256: false, sha1: false, sha256: false, xet: false };
    pub const ALL: Self = Self { git: true, git256: true, sha1: true, sha256: true, xet: true };
    pub const SHA256: Self = Self { sha256: true, ..Self::NONE };

    /// The hash that an etag of this length usually is.
    pub fn to_check(etag: &Etag) -> Self {
        Self { git: etag.kind() == EtagKind::GitSha1, sha256: etag.kind() == EtagKind::Sha256, ..Self::NONE }
    }

    /// Every hash that the Hub may mean by this etag at this commit.
    pub fn to_check_at(commit: &Commit, etag: &Etag, size: u64) -> Self {
        let usual = Self::to_check(etag);
        Self { git256: usual.sha256 && commit.is_sha256() && size <= LARGEST_GIT_BLOB, ..usual }
    }

    /// The hash of a git blob at this commit.
    pub fn git_blob(commit: Option<&Commit>) -> Self {
        let is_sha256 = commit.is_some_and(Commit::is_sha256);
        Self { git: !is_sha256, git256: is_sha256, ..Self::NONE }
    }

    pub fn to_name(commit: &Commit, size: u64) -> Self {
        if size >= LARGE_FILE { Self::SHA256 } else { Self::git_blob(Some(commit)) }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            git: self.git || other.git,
            git256: self.git256 || other.git256,
            sha1: self.sha1 || other.sha1,
            sha256: self.sha256 || other.sha256,
            xet: self.xet || other.xet,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digests {
    pub size: u64,
    pub git: Option<Etag>,
    pub git256: Option<Etag>,
    pub sha1: Option<Etag>,
    pub sha256: Option<Etag>,
    pub xet: Option<XetHash>,
}

impl Digests {
    /// Whether `etag` is a name that some client or mirror gives these bytes.
    ///
    /// Beside the Hub's own: huggingface.js may use the Xet hash, Artifactory sends the plain SHA-1, and some mirrors
    /// send the git hash of the LFS pointer.
    pub fn confirms(&self, etag: &Etag) -> bool {
        let is_it = |hash: &str| hash.eq_ignore_ascii_case(etag.as_str());
        let mut etags = [&self.git, &self.git256, &self.sha1, &self.sha256].into_iter().flatten();
        etags.any(|hash| is_it(hash.as_str()))
            || self.xet.as_ref().is_some_and(|hash| is_it(hash.as_str()))
            || self.of_pointer().is_some_and(|pointer| [pointer.git, pointer.git256].contains(&Some(etag.clone())))
    }

    fn of_pointer(&self) -> Option<Self> {
        let (oid, size) = (self.sha256.as_ref()?, self.size);
        let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {size}\n");
        let mut hasher = Hasher::new(Wanted { git: true, git256: true, ..Wanted::NONE }, pointer.len() as u64, 1);
        hasher.update(pointer.as_bytes());
        Some(hasher.finish())
    }

    /// The hash that these bytes have instead of `etag`, if they can be checked and differ.
    pub fn contradicting(&self, etag: &Etag) -> Option<&Etag> {
        let usual = match etag.kind() {
            EtagKind::GitSha1 => self.git.as_ref(),
            EtagKind::Sha256 => self.sha256.as_ref(),
            EtagKind::Opaque => None,
        };
        usual.filter(|_| !self.confirms(etag))
    }

    /// The etag for content that was stored without one. Needs [`Wanted::to_name`].
    pub fn name(&self, commit: Option<&Commit>) -> Result<Etag> {
        let name = match commit {
            _ if self.size >= LARGE_FILE => &self.sha256,
            Some(commit) if commit.is_sha256() => &self.git256,
            _ => &self.git,
        };
        name.clone().ok_or_else(|| Error::new(ErrorKind::Mismatch, "a file changed size while it was read"))
    }
}

#[derive(Clone)]
enum Sha256 {
    Portable(sha2::Sha256),
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Vector(ring::digest::Context),
}

impl Sha256 {
    fn new() -> Self {
        #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
        if !is_x86_feature_detected!("sha") {
            return Self::Vector(ring::digest::Context::new(&ring::digest::SHA256));
        }
        Self::Portable(sha2::Sha256::new())
    }

    fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Portable(state) => state.update(bytes),
            #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
            Self::Vector(state) => state.update(bytes),
        }
    }

    fn finish(self) -> Etag {
        match self {
            Self::Portable(state) => Etag::from_digest(&state.finalize()),
            #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
            Self::Vector(state) => Etag::from_digest(state.finish().as_ref()),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Hasher {
    size: u64,
    git: Option<Sha1>,
    git256: Option<Box<Sha256>>,
    sha1: Option<Sha1>,
    sha256: Option<Sha256>,
    xet: Option<Box<XetHasher>>,
    threads: usize,
}

impl Hasher {
    pub fn new(wanted: Wanted, size: u64, threads: usize) -> Self {
        let git_header = || format!("blob {size}\0");
        let git256 = || {
            let mut state = Box::new(Sha256::new());
            state.update(git_header().as_bytes());
            state
        };
        Self {
            size,
            git: wanted.git.then(|| Sha1::new_with_prefix(git_header())),
            git256: wanted.git256.then(git256),
            sha1: wanted.sha1.then(Sha1::new),
            sha256: wanted.sha256.then(Sha256::new),
            xet: wanted.xet.then(Box::default),
            threads,
        }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.update_beside(0, bytes, || ());
    }

    /// Hashes while `work` runs on the calling thread.
    pub fn update_during<R>(&mut self, bytes: &[u8], work: impl FnOnce() -> R) -> R {
        self.update_beside(1, bytes, work)
    }

    /// Whichever thread is free takes the next hash: which job is the longest depends on the disk and the processor.
    fn update_beside<R>(&mut self, own_jobs: usize, bytes: &[u8], work: impl FnOnce() -> R) -> R {
        let jobs =
            own_jobs + usize::from(self.xet.is_some()) + usize::from(self.git.is_some() || self.sha256.is_some());
        let helpers = if bytes.len() >= BATCH { jobs.min(self.threads).saturating_sub(1) } else { 0 };
        let mut xet = || self.xet.iter_mut().for_each(|state| state.update(bytes));
        let mut etags = || {
            self.git.iter_mut().chain(&mut self.sha1).for_each(|state| state.update(bytes));
            self.git256.iter_mut().for_each(|state| state.update(bytes));
            self.sha256.iter_mut().for_each(|state| state.update(bytes));
        };
        parallel::join([&mut xet, &mut etags], helpers, work)
    }

    pub fn finish(self) -> Digests {
        Digests {
            size: self.size,
            git: self.git.map(|state| Etag::from_digest(&state.finalize())),
            git256: self.git256.map(|state| state.finish()),
            sha1: self.sha1.map(|state| Etag::from_digest(&state.finalize())),
            sha256: self.sha256.map(Sha256::finish),
            xet: self.xet.map(|state| state.finish()),
        }
    }
}
