//! What a folder lists, and what a `stat` gives.

use std::ffi::{CStr, CString};
use std::io::{self};
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::base::encoding::{path_from_bytes, path_to_bytes};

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
pub struct Name(pub(super) Box<CStr>);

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

#[derive(Debug)]
pub struct Entry {
    pub name: Name,
    pub kind: Kind,
}

#[cfg(unix)]
const LINK_LOOP: i32 = libc::ELOOP;
/// `ERROR_CANT_RESOLVE_FILENAME`
#[cfg(windows)]
const LINK_LOOP: i32 = 1921;

/// Whether the error says that the path leads nowhere.
pub fn is_missing(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) || error.raw_os_error() == Some(LINK_LOOP)
}

/// Turns "the path leads nowhere" into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if is_missing(&error) => Ok(None),
        other => other.map(Some),
    }
}

/// What file managers leave in any folder.
pub fn is_litter(name: &[u8]) -> bool {
    matches!(name, b".DS_Store" | b"Thumbs.db" | b"desktop.ini") || name.starts_with(b"._")
}

/// How a file is opened for reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Plain,
    /// Not as a use of the file. Call `restore_access_time` afterwards.
    Unnoticed,
    /// Not through a link, for a file in whose place others could plant one.
    NoLink,
}

/// Tries again when another machine has just replaced the file.
pub(super) fn retry_if_stale<T>(call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_if_stale_or(|_| false, call)
}

pub(super) fn retry_if_stale_or<T>(
    may_pass: impl Fn(&io::Error) -> bool,
    mut call: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    const PAUSES_MS: [u64; 5] = [0, 10, 100, 400, 1000];
    for pause in PAUSES_MS {
        match call() {
            Err(error) if error.kind() == io::ErrorKind::StaleNetworkFileHandle || may_pass(&error) => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    call()
}

/// A file that is open cannot be missing. GlusterFS, which puts off the opening, says so of one that was replaced.
pub(super) fn stale_if_missing(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::NotFound { io::ErrorKind::StaleNetworkFileHandle.into() } else { error }
}
