//! The file system, with each platform's quirks behind a plain name.

#[cfg_attr(unix, path = "access_unix.rs")]
#[cfg_attr(windows, path = "access_windows.rs")]
mod access;
mod area;
mod lock;
mod remove;
mod temporary;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::borrow::Cow;
use std::ffi::{CStr, CString};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use access::*;
pub use area::*;
pub use lock::*;
pub use remove::*;
pub use temporary::*;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use crate::error::Context;
use crate::{Error, ErrorKind, Result, format_size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    Other,
}

/// What a scan keeps of a `stat`, small enough to hold for every file. Times are nanoseconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct Stat {
    pub size: u64,
    pub accessed: i64,
    pub modified: i64,
    /// 0 on Windows.
    pub inode: u64,
    pub hard_links: u32,
    pub kind: Kind,
}

impl Stat {
    pub const NOTHING: Self = Self { size: 0, accessed: 0, modified: 0, inode: 0, hard_links: 0, kind: Kind::Other };

    pub fn is_file(&self) -> bool {
        self.kind == Kind::File
    }

    /// Whether this is the same file as before, with no write in between.
    pub fn is_unchanged_from(&self, earlier: &Self) -> bool {
        (self.inode, self.size, self.modified) == (earlier.inode, earlier.size, earlier.modified)
    }

    /// The bytes that removing this name frees.
    pub fn freed_by_removal(&self) -> u64 {
        if self.is_file() && self.hard_links <= 1 { self.size } else { 0 }
    }

    /// Zero for a time in the future, which another machine's clock can write.
    pub fn age(&self) -> Duration {
        system_time(self.modified).elapsed().unwrap_or_default()
    }
}

pub fn system_time(nanoseconds: i64) -> SystemTime {
    let distance = Duration::from_nanos(nanoseconds.unsigned_abs());
    if nanoseconds < 0 { SystemTime::UNIX_EPOCH - distance } else { SystemTime::UNIX_EPOCH + distance }
}

pub fn nanoseconds(time: SystemTime) -> i64 {
    let count = |distance: Duration| i64::try_from(distance.as_nanos()).unwrap_or(i64::MAX);
    time.duration_since(SystemTime::UNIX_EPOCH).map_or_else(|before| -count(before.duration()), count)
}

/// A file name or path in the form that both system calls and C callers take, so that a scan holds it once.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Box<CStr>);

impl Name {
    /// Paths hold no NUL. One that did would become empty, and name nothing.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self::from_bytes(path_to_bytes(path.as_ref()).into_owned())
    }

    fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(CString::new(bytes).unwrap_or_default().into())
    }

    /// This name inside `folder`, with `/` between them on every platform.
    pub fn inside(&self, folder: &Self) -> Self {
        Self::from_bytes([folder.as_bytes(), b"/", self.as_bytes()].concat())
    }

    pub fn as_c_str(&self) -> &CStr {
        &self.0
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.to_bytes()
    }

    pub fn as_path(&self) -> &Path {
        path_from_bytes(self.as_bytes())
    }

    /// Empty when the name is not UTF-8, which no name of the layout is.
    pub fn as_str(&self) -> &str {
        self.0.to_str().unwrap_or_default()
    }
}

/// A relative path as names in a repo are spelled: with `/` between its parts on every platform.
pub fn with_slashes(path: &Path) -> Vec<u8> {
    path_to_bytes(path).iter().map(|&byte| if std::path::is_separator(byte.into()) { b'/' } else { byte }).collect()
}

#[derive(Debug)]
pub struct Entry {
    pub name: Name,
    pub kind: Kind,
}

/// Whether the error says that the path leads nowhere.
pub fn is_missing(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) || is_link_loop(error)
}

/// Turns "the path leads nowhere" into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if is_missing(&error) => Ok(None),
        other => other.map(Some),
    }
}

/// What `path` leads to, if anything.
pub fn find(path: &Path) -> Result<Option<Stat>> {
    if_present(stat(path)).at("read", path)
}

/// What `path` itself is, if anything.
pub fn find_entry(path: &Path) -> Result<Option<Stat>> {
    if_present(stat_entry(path)).at("read", path)
}

pub fn is_folder(path: &Path) -> Result<bool> {
    Ok(find(path)?.is_some_and(|stat| stat.kind == Kind::Folder))
}

/// The real path of the entry itself: links on the way to it are resolved, and one at the end is not.
pub fn locate(path: &Path) -> io::Result<PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(parent.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

/// Puts a file that somebody else wrote on disk.
pub fn sync_file(path: &Path) -> io::Result<()> {
    // Windows syncs only what is open for writing.
    sync(&open_no_follow(File::options().read(true).write(cfg!(windows)), path)?)
}

/// Lets the file at `path` look as recently used as the one that it replaces.
pub fn keep_access_time(path: &Path, replaced: &Stat) {
    if let Ok((file, now)) = open_unnoticed(path)
        && now.accessed < replaced.accessed
    {
        restore_access_time(&file, replaced);
    }
}

/// Opens a regular file. A pipe or a device in its place is an error, never a wait.
pub fn open_regular(path: &Path) -> io::Result<(File, Stat)> {
    regular(open_without_blocking(path)?)
}

fn regular(file: File) -> io::Result<(File, Stat)> {
    let stat = stat_open(&file)?;
    if stat.is_file() { Ok((file, stat)) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Opens a regular file of at most `limit` bytes, if it exists. Gives its size too.
pub fn open_bounded(path: &Path, limit: u64) -> Result<Option<(io::Take<File>, u64)>> {
    let Some((file, stat)) = if_present(open_regular(path)).at("read", path)? else { return Ok(None) };
    if stat.size > limit {
        let cause = format!("it has {} bytes, and the limit is {limit}", stat.size);
        return Err(Error::cannot(ErrorKind::LimitExceeded, "read", path, cause));
    }
    Ok(Some((file.take(limit), stat.size)))
}

/// Reads a whole file of at most `limit` bytes, if it exists.
pub fn read_bounded(path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    let Some((mut file, size)) = open_bounded(path, limit)? else { return Ok(None) };
    let mut bytes = Vec::with_capacity(size as usize);
    file.read_to_end(&mut bytes).at("read", path)?;
    Ok(Some(bytes))
}

/// The text of a file as any editor saves it.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Eight random hex digits, which also differ between a process and its fork.
pub fn unique_suffix() -> String {
    format!("{:08x}", RandomState::new().hash_one(std::process::id()) as u32)
}

/// Fails when the disk that holds, or will hold, `folder` is known to lack `needed` bytes.
pub fn require_space(folder: &Path, needed: u64, doing: &dyn std::fmt::Display) -> Result<()> {
    let Some(space) = folder.ancestors().find_map(|above| fs2::statvfs(above).ok()) else { return Ok(()) };
    // Some network file systems report no sizes at all.
    if space.total_space() == 0 || needed <= space.available_space() {
        return Ok(());
    }
    let (needed, free) = (format_size(needed), format_size(space.available_space()));
    let message = format!("cannot {doing}: {needed} needed, {free} free on {}", folder.display());
    Err(Error::new(ErrorKind::NoSpace, message).with_path(folder))
}
