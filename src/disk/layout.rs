//! The one place that spells the cache's paths and knows the names that other clients leave.

use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::base::names::hash::{Commit, Etag, XetHash};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::fs::{self, Area};

pub const BLOBS: &str = "blobs";
pub const REFS: &str = "refs";
pub const SNAPSHOTS: &str = "snapshots";
pub const TREES: &str = "trees";
pub const LOCKS: &str = ".locks";
pub const TAG: &str = "CACHEDIR.TAG";
pub const STORE_MARKER: &str = ".huggingface-shared-blobs";
pub const MANIFEST_ENDING: &str = ".refs";
pub const PARTIAL_ENDING: &str = ".incomplete";
/// Of a partial that may have holes. Other clients take it for a leftover, and none resumes it.
pub const RANGED_ENDING: &str = ".ranges.part";
pub const LLAMA_PARTIAL_ENDING: &str = ".downloadInProgress";
/// Where Llama for macOS keeps its unfinished downloads, in the root.
pub const FOREIGN_PARTIALS: &str = ".llama-partial";
/// Holds snapshots while they are removed. It is as deep as `snapshots/`, so their links still tell a second run
/// which blobs were meant to go.
pub const TRASH: &str = ".hfcache-trash";
/// Longer than the target of any link of the layout's own form.
pub const LINK_BUFFER: usize = 512;
pub const LEASE_ENDING: &str = ".lease";
pub const MARK_ENDING: &str = ".used";
pub const KEEP_ENDING: &str = ".keep";
pub const EXPORT_ENDING: &str = ".export";
/// Of a folder in the trash that holds only some files of a snapshot.
pub const TRASHED_FILES_ENDING: &str = ".files";
const USE_MARK_START: &str = ".hfcache.used.";
const PIN_START: &str = ".hfcache.pinned.";
const REPO_LOCK: &str = ".hfcache.lock";
const ABSENCES: &str = ".no_exist";

#[derive(Debug)]
pub struct Layout {
    root: PathBuf,
}

impl Layout {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn repo(&self, repo: &Repo) -> RepoFolder {
        RepoFolder(join(&self.root, &[repo.folder_name().as_ref()]))
    }

    /// For bookkeeping and the shared store, which follow the root's mode.
    pub fn area(&self) -> Area<'_> {
        Area::new(&self.root)
    }

    pub fn tag(&self) -> PathBuf {
        self.root.join(TAG)
    }

    pub fn locks(&self) -> PathBuf {
        self.root.join(LOCKS)
    }

    /// The lock that every locking client takes to write a blob.
    pub fn etag_lock(&self, repo: &Repo, etag: &Etag) -> PathBuf {
        self.locks().join(repo.folder_name()).join(format!("{etag}.lock"))
    }

    /// Where swift-huggingface keeps the locks of a repo's blobs.
    pub fn swift_locks(&self, repo: &Repo) -> PathBuf {
        self.locks().join(repo.folder_name()).join(BLOBS)
    }

    /// Its time says when a revision was used by somebody who may not set the access times of its files.
    pub fn use_mark(&self, repo: &Repo, commit: &str) -> PathBuf {
        self.repo_locks(repo).join(use_mark_name(commit))
    }

    /// It is there when our own user asked for the revision by its commit.
    pub fn pin_record(&self, repo: &Repo, commit: &str) -> PathBuf {
        self.repo_locks(repo).join(pin_name(commit))
    }

    /// Our own lock. No etag starts with a dot.
    pub fn repo_lock(&self, repo: &Repo) -> PathBuf {
        self.repo_locks(repo).join(REPO_LOCK)
    }

    /// Held from the last look at a ref until it is written.
    pub fn refs_lock(&self, repo: &Repo) -> PathBuf {
        self.repo_locks(repo).join(".hfcache.refs.lock")
    }

    /// Take it to rename a file to a name that no other lock guards. GlusterFS can hang for good when two machines rename
    /// to one name at once.
    pub fn lock_rename(&self, to: &Path) -> Option<fs::Lock> {
        // A few locks serve all names, since nothing removes them.
        let number = to.file_name()?.as_encoded_bytes().iter().fold(0, |sum, byte| sum ^ byte) % 16;
        fs::Lock::if_on_network(self.area(), &self.locks().join(format!(".hfcache.rename.{number:x}.lock")))
    }

    pub fn repo_locks(&self, repo: &Repo) -> PathBuf {
        join(&self.root, &[LOCKS.as_ref(), repo.folder_name().as_ref()])
    }

    pub fn new_lease(&self, repo: &Repo) -> PathBuf {
        self.repo_locks(repo).join(format!(".hfcache.{}{LEASE_ENDING}", fs::unique_suffix()))
    }

    /// The file whose time says when a model was last used.
    pub fn model_mark(&self, repo: &Repo, key: &str) -> PathBuf {
        self.repo_locks(repo).join(hashed_name(key, MARK_ENDING))
    }

    /// What our partial of a blob is for, and what it holds. The blob's lock guards it.
    pub fn partial_record(&self, repo: &Repo, etag: &Etag) -> PathBuf {
        self.locks().join(repo.folder_name()).join(format!(".hfcache.partial.{etag}"))
    }

    /// Where people's edits of a repo's files are set aside. No client lists it, and no removal of ours looks there.
    pub fn edits(&self, repo: Option<&Repo>) -> PathBuf {
        self.locks().join(".hfcache.edits").join(repo.map_or_else(|| BLOBS.into(), Repo::folder_name))
    }

    pub fn download_records(&self) -> PathBuf {
        self.locks().join(".hfcache.downloads")
    }

    /// The folder with a record and a lock for each running download that has made room for itself.
    pub fn reservations(&self) -> PathBuf {
        self.locks().join(".hfcache.reservations")
    }

    /// The lock of whoever fetches this content for any repo, and the note that names that repo.
    pub fn content_lock(&self, hash: &XetHash) -> (PathBuf, PathBuf) {
        let note = self.locks().join(".hfcache.turns").join(hash.as_str());
        (note.with_added_extension("lock"), note)
    }

    pub fn store(&self) -> PathBuf {
        self.root.join(BLOBS)
    }

    pub fn store_marker(&self) -> PathBuf {
        self.store().join(STORE_MARKER)
    }

    pub fn store_lock(&self) -> PathBuf {
        self.locks().join(format!("{STORE_MARKER}.lock"))
    }

    pub fn shared_folder(&self, hash: &XetHash) -> PathBuf {
        self.store().join(hash.prefix())
    }

    pub fn shared_file(&self, hash: &XetHash) -> PathBuf {
        self.shared_folder(hash).join(hash.as_str())
    }

    /// It starts with the hash, as Python's do, so that a prune knows which lock guards it.
    pub fn new_shared_temporary(&self, hash: &XetHash) -> PathBuf {
        self.shared_folder(hash).join(format!("{hash}.{}.tmp", fs::unique_suffix()))
    }

    pub fn manifest(&self, hash: &XetHash) -> PathBuf {
        self.shared_folder(hash).join(format!("{hash}{MANIFEST_ENDING}"))
    }

    pub fn shared_lock(&self, hash: &XetHash) -> PathBuf {
        self.shared_folder(hash).join(format!("{hash}.lock"))
    }
}

/// A repo's folder. A snapshot is named by text, since some clients do not name it by its commit.
#[derive(Clone, Debug)]
pub struct RepoFolder(PathBuf);

impl RepoFolder {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A new repo follows the umask, and what is added to one follows the repo.
    pub fn area(&self) -> Area<'_> {
        Area::new(&self.0)
    }

    pub fn blobs(&self) -> PathBuf {
        self.0.join(BLOBS)
    }

    pub fn blob(&self, etag: &Etag) -> PathBuf {
        self.blobs().join(etag.as_str())
    }

    /// A partial's name while it is written in order, and its name once it may have holes.
    pub fn new_partial(&self, etag: &Etag) -> (PathBuf, PathBuf) {
        let stem = format!("{etag}.{}", fs::unique_suffix());
        (self.blobs().join(format!("{stem}{PARTIAL_ENDING}")), self.blobs().join(format!("{stem}{RANGED_ENDING}")))
    }

    pub fn refs(&self) -> PathBuf {
        self.0.join(REFS)
    }

    pub fn ref_file(&self, name: &RefName) -> PathBuf {
        join(&self.0, &[REFS.as_ref(), name.as_str().as_ref()])
    }

    pub fn snapshots(&self) -> PathBuf {
        self.0.join(SNAPSHOTS)
    }

    pub fn snapshot(&self, commit: &Commit) -> PathBuf {
        self.snapshots().join(commit.as_str())
    }

    pub fn file(&self, commit: &Commit, path: &RepoPath) -> PathBuf {
        join(&self.0, &[SNAPSHOTS.as_ref(), commit.as_str().as_ref(), path.as_path()])
    }

    pub fn absences(&self, commit: &Commit) -> PathBuf {
        self.0.join(ABSENCES).join(commit.as_str())
    }

    pub fn absence(&self, commit: &Commit, path: &RepoPath) -> PathBuf {
        join(&self.absences(commit), &[path.as_path()])
    }

    pub fn tree(&self, commit: &Commit) -> PathBuf {
        self.0.join(TREES).join(format!("{commit}.json"))
    }

    pub fn trash(&self) -> PathBuf {
        self.0.join(TRASH)
    }

    /// A name for a file on its way into place. It is outside `refs/` and `snapshots/`, where one left by a crash
    /// would make Python hide the repo.
    pub fn new_temporary(&self) -> PathBuf {
        temporary_in(&self.0)
    }
}

pub fn temporary_in(folder: &Path) -> PathBuf {
    folder.join(format!(".hfcache.{}.tmp", fs::unique_suffix()))
}

/// Whether a file beside a repo's locks is one of our records.
pub fn is_repo_record(name: &[u8]) -> bool {
    name.starts_with(b".hfcache.") && name != REPO_LOCK.as_bytes() && !is_own_temporary(name)
}

/// The name of a record about `key`, which may be any text.
pub fn hashed_name(key: &str, ending: &str) -> String {
    let hash = <sha1::Sha1 as sha1::Digest>::digest(key);
    [".hfcache.", &hex::encode(&hash[..8]), ending].concat()
}

pub fn use_mark_name(commit: &str) -> String {
    [USE_MARK_START, commit].concat()
}

pub fn pin_name(commit: &str) -> String {
    [PIN_START, commit].concat()
}

/// The revision that a mark or a pin is for.
pub fn commit_of_record(name: &str) -> Option<&str> {
    name.strip_prefix(USE_MARK_START).or_else(|| name.strip_prefix(PIN_START))
}

/// The snapshot that a folder in the trash was. `None` for a folder that holds only some files of one.
pub fn revision_of_trashed(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|_| !name.ends_with(TRASHED_FILES_ENDING)).map(|(revision, _)| revision)
}

pub fn is_own_temporary(name: &[u8]) -> bool {
    name.strip_prefix(b".hfcache.").and_then(|rest| rest.strip_suffix(b".tmp")).is_some_and(|suffix| suffix.len() == 8)
}

/// Joins with one allocation, and with the platform's separator throughout.
pub fn join(base: &Path, parts: &[&Path]) -> PathBuf {
    let length: usize = parts.iter().map(|part| part.as_os_str().len() + 1).sum();
    let mut path = PathBuf::with_capacity(base.as_os_str().len() + length);
    path.push(base);
    for part in parts {
        if cfg!(windows) { path.extend(part.components()) } else { path.push(part) }
    }
    path
}

/// The target of a snapshot's link that lies `depth` folders deep.
pub fn link_to_blob(depth: usize, etag: &Etag) -> PathBuf {
    std::iter::repeat_n("..", depth + 2).chain([BLOBS, etag.as_str()]).collect()
}

/// The blob that `target` names, if it has the form that [`link_to_blob`] writes.
pub fn blob_of_link(depth: usize, target: &[u8]) -> Option<&[u8]> {
    let above = (0..depth + 2).try_fold(target, |rest, _| rest.strip_prefix(b"../"))?;
    above.strip_prefix(b"blobs/").filter(|name| !name.contains(&b'/'))
}

/// The target of a repo's link to a shared file.
pub fn link_to_shared(hash: &XetHash) -> PathBuf {
    ["..", "..", BLOBS, hash.prefix(), hash.as_str()].iter().collect()
}

/// The shared file that `path` names in some cache's shared store: `.../blobs/<xx>/<hash>`.
pub fn shared_of_path(path: &Path) -> Option<XetHash> {
    let hash = XetHash::from_file_name(path.file_name()?.to_str()?)?;
    path.parent()?.ends_with(Path::new(BLOBS).join(hash.prefix())).then_some(hash)
}

/// The manifest of the shared file at `path`.
pub fn manifest_beside(path: &Path) -> PathBuf {
    path.with_extension(MANIFEST_ENDING.trim_start_matches('.'))
}

/// The blob that `path` names in some repo: `.../blobs/<etag>`.
pub fn etag_of_path(path: &Path) -> Option<Etag> {
    Etag::from_file_name(path.file_name()?.to_str()?).filter(|_| path.parent().is_some_and(|up| up.ends_with(BLOBS)))
}

/// What a ref is called in the trash, which is flat.
pub fn trashed_ref(name: &str) -> String {
    format!("{}.ref", utf8_percent_encode(name, NON_ALPHANUMERIC))
}

pub fn ref_of_trashed(name: &str) -> Option<String> {
    Some(percent_decode_str(name.strip_suffix(".ref")?).decode_utf8().ok()?.into_owned())
}

/// What other clients and file systems keep in the root.
pub fn belongs_in_root(name: &str) -> bool {
    let is_of_disk = matches!(name, "lost+found" | "System Volume Information" | "$RECYCLE.BIN" | ".fseventsd")
        || [".Trash", ".Spotlight-", ".TemporaryItems"].iter().any(|start| name.starts_with(start));
    is_of_disk || matches!(name, LOCKS | TAG | "version.txt" | "version_diffusers_cache.txt" | ".metadata")
}

/// The folders of a repo that hold no content. Go downloaders add `info`.
pub const BOOKKEEPING: [&str; 4] = [REFS, TREES, ABSENCES, "info"];

pub fn is_bookkeeping(name: &str) -> bool {
    BOOKKEEPING.contains(&name)
}

pub fn belongs_in_repo(name: &str) -> bool {
    matches!(name, BLOBS | SNAPSHOTS | TRASH) || is_bookkeeping(name)
}

/// The name of a file that some client has not finished, in `refs/`, `trees/` or the shared store.
pub fn is_temporary(name: &[u8]) -> bool {
    let name = String::from_utf8_lossy(name);
    let is_uuid = |text: &str| text.len() >= 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    name.ends_with(".tmp") || name.rsplit_once(".tmp.").is_some_and(|(_, ending)| is_uuid(ending))
}

/// llama.cpp writes a ref through `<name>.tmp`, which is also a name that a branch may have.
pub fn may_be_ref(temporary: &[u8]) -> bool {
    let stem = str::from_utf8(temporary).ok().and_then(|name| name.strip_suffix(".tmp"));
    stem.is_some_and(|stem| {
        !stem.rsplit_once('.').is_some_and(|(_, suffix)| crate::base::names::text::is_hex(suffix, 8))
    })
}

/// The name of a download that some client has not finished, in a repo's `blobs/`.
pub fn is_partial(name: &[u8]) -> bool {
    if name.starts_with(b"tmp-") || name.starts_with(b"tmp_") {
        return true;
    }
    let Some(dot) = name.iter().rposition(|&byte| byte == b'.') else { return false };
    let ending = &name[dot..];
    matches!(ending, b".incomplete" | b".downloadInProgress" | b".part" | b".tmp" | b".shared")
        || ending.starts_with(b".part-")
        || name.ends_with(b".incomplete.meta")
}

/// Whether a partial has the name that Python or this library gives one, under the blob's lock.
pub fn is_written_under_lock(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let stem = name.strip_suffix(PARTIAL_ENDING).or(name.strip_suffix(RANGED_ENDING));
    stem.and_then(|stem| stem.rsplit_once('.')).is_some_and(|(_, suffix)| crate::base::names::text::is_hex(suffix, 8))
}

/// The etag that a partial download's name starts with.
pub fn etag_of_partial(path: &Path) -> Option<Etag> {
    Etag::from_file_name(path.file_name()?.to_str()?.trim_start_matches('.').split('.').next()?)
}

pub const TAG_TEXT: &str = "Signature: 8a477f597d28d172789f06886806bc55\n\
    # Backup tools may skip this folder: it is a cache of the Hugging Face Hub.\n";
