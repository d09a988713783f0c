//! Opening the cache's files, and nothing else: whatever a link says, the bytes must lie in the cache or a layer.

use std::collections::HashMap;
use std::fs::{File, FileTimes};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, SystemTime};

use hfcache::{Cache, CachedFile, Control, Lease, Repo, RepoPath};

use super::locked;

/// A removal in the same repo holds a lease up for as long as it runs.
const LEASE_WAIT: Duration = Duration::from_secs(3);

/// Where a file's bytes really are.
pub struct Place {
    root: PathBuf,
    below_root: PathBuf,
    is_in_layer: bool,
}

/// Follows every link of `path`. It fails unless that ends among the content of the cache or a layer.
pub fn locate(cache: &Cache, path: &Path) -> io::Result<Place> {
    let real = path.canonicalize()?;
    let roots = std::iter::once(cache.root()).chain(cache.layers().value.iter().map(PathBuf::as_path));
    let mut places = roots.enumerate().filter_map(|(index, root)| {
        let root = root.canonicalize().ok()?;
        let below_root = real.strip_prefix(&root).ok().filter(|below| is_content(below))?.to_owned();
        Some(Place { root, below_root, is_in_layer: index > 0 })
    });
    places.next().ok_or_else(|| io::Error::new(io::ErrorKind::PermissionDenied, "it leads out of the cache"))
}

/// A root may hold other things, such as the token when it is also `HF_HOME`.
fn is_content(below_root: &Path) -> bool {
    let mut parts = below_root.iter().map(|part| part.to_str().unwrap_or_default());
    match (parts.next(), parts.next()) {
        (Some("blobs"), Some(_)) => true,
        (Some(repo), Some("blobs" | "snapshots")) => Repo::from_folder_name(repo).is_ok(),
        _ => false,
    }
}

impl Place {
    /// Follows no link, so that one which has appeared meanwhile leads nowhere.
    #[cfg(unix)]
    fn open(&self) -> io::Result<File> {
        use rustix::fs::{Mode, OFlags, open, openat};
        let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK;
        let root = open(&self.root, flags, Mode::empty())?;
        Ok(self.below_root.iter().try_fold(root, |folder, name| openat(&folder, name, flags, Mode::empty()))?.into())
    }

    #[cfg(not(unix))]
    fn open(&self) -> io::Result<File> {
        File::open(self.root.join(&self.below_root))
    }
}

/// Opens a file that must have `size` bytes, and counts that as a use, so that a size cap does not take it first.
pub fn open(cache: &Cache, path: &Path, size: u64) -> io::Result<File> {
    let attempt = || locate(cache, path).and_then(|place| Ok((place.open()?, place)));
    // A blob becomes a link when it enters the shared store.
    let (file, place) = attempt().or_else(|_| attempt())?;
    let found = file.metadata()?;
    if !found.is_file() || found.len() != size {
        let cause = format!("it has {} bytes in place of {size}; run `hfcache repair`", found.len());
        return Err(io::Error::other(cause));
    }
    if !place.is_in_layer {
        let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::now()));
    }
    Ok(file)
}

/// One lease for each file that is being sent, however many clients get it.
#[derive(Default)]
pub struct Leases(Mutex<HashMap<PathBuf, Weak<Lease>>>);

impl Leases {
    /// It may block. A file that cannot be leased is still sent: once it is open, a removal does not cut it short.
    pub fn take(&self, cache: &Cache, repo: &Repo, name: &RepoPath, file: &CachedFile) -> Option<Arc<Lease>> {
        let leases = || locked(&self.0);
        if let Some(shared) = leases().get(file.path()).and_then(Weak::upgrade) {
            return Some(shared);
        }
        let (commit, control) = (file.commit().clone().into(), Control::new().with_lock_timeout(LEASE_WAIT));
        let lease = || cache.lease_files(repo, &commit, std::slice::from_ref(name), &control);
        let lease = Arc::new(tokio::task::block_in_place(lease).ok()?);
        let mut leases = leases();
        leases.retain(|_, lease| lease.strong_count() > 0);
        leases.insert(file.path().to_owned(), Arc::downgrade(&lease));
        Some(lease)
    }
}
