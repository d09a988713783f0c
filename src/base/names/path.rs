//! Which paths are accepted, and which this system can store.

use std::ffi::OsStr;
use std::str::FromStr;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_PATH_BYTES, MAX_PATH_DEPTH};
use crate::base::repo_path::{RepoPath, parts, rule_against};

impl RepoPath {
    /// Checks a path.
    pub fn new(path: impl AsRef<OsStr>) -> Result<Self> {
        let path = path.as_ref();
        if cfg!(windows) && path.to_str().is_none() {
            return Err(Error::invalid("file path", &path.to_string_lossy(), "it is not Unicode"));
        }
        tidy("file path", path.as_encoded_bytes()).map(|path| Self(path.into()))
    }

    /// A name from a repo's file list. It cannot leave its folder, but this system may be unable to store it.
    pub(crate) fn listed(path: &[u8]) -> Result<Self> {
        confine("file path", path).map(|path| Self(path.into()))
    }

    /// Fails, by name, when this system cannot store such a file.
    pub(crate) fn require_storable(&self) -> Result<()> {
        let is_long = |part: &[u8]| match cfg!(any(windows, target_vendor = "apple")) {
            true => String::from_utf8_lossy(part).chars().count() > MAX_NAME_LENGTH,
            false => part.len() > MAX_NAME_LENGTH,
        };
        let (kind, rule) = match rule_against(&self.0) {
            Some(rule) => (ErrorKind::InvalidArgument, rule),
            None if self.0.split(|&byte| byte == b'/').any(is_long) => {
                (ErrorKind::LimitExceeded, "its name is too long")
            }
            None => return Ok(()),
        };
        Err(Error::new(kind, format!("cannot store {:?}: {rule}", self.to_string_lossy())))
    }
}

/// The longest name of one file or folder on common file systems.
const MAX_NAME_LENGTH: usize = 255;

/// Checks a name that a caller gives. A part such as `C:file` is taken for a Windows path on every system.
pub(super) fn tidy(what: &str, path: &[u8]) -> Result<Vec<u8>> {
    let tidied = confine(what, path)?;
    let names_drive = parts(path).any(|part| matches!(part, [b'A'..=b'Z', b':', ..]));
    match names_drive.then_some("it must not name a drive").or_else(|| rule_against(path)) {
        Some(rule) => Err(Error::invalid(what, &String::from_utf8_lossy(path), rule)),
        None => Ok(tidied),
    }
}

/// Refuses what could leave its folder under the rules of any platform, since one cache may be mounted on several.
fn confine(what: &str, path: &[u8]) -> Result<Vec<u8>> {
    let refuse = |rule| Err(Error::invalid(what, &String::from_utf8_lossy(path), rule));
    let too_large = |limit| Err(Error::new(ErrorKind::LimitExceeded, format!("a {what} may have at most {limit}")));
    if path.len() > MAX_PATH_BYTES {
        return too_large(format!("{MAX_PATH_BYTES} bytes"));
    }
    if matches!(path.first(), Some(b'/' | b'\\')) {
        return refuse("it must be relative to the repo");
    }
    for part in parts(path) {
        match part {
            b".." => return refuse("it must not have a '..' part"),
            [drive, b':'] if drive.is_ascii_alphabetic() => return refuse("it must not name a drive"),
            _ if part.contains(&0) => return refuse("it must not hold a NUL"),
            _ => {}
        }
    }
    let mut tidied = Vec::with_capacity(path.len());
    let parts = path.split(|&byte| std::path::is_separator(byte.into())).filter(|part| !matches!(*part, b"" | b"."));
    for (depth, part) in parts.enumerate() {
        if depth == MAX_PATH_DEPTH {
            return too_large(format!("{MAX_PATH_DEPTH} parts"));
        }
        if depth > 0 {
            tidied.push(b'/');
        }
        tidied.extend_from_slice(part);
    }
    match tidied.first() {
        None => refuse("it is empty"),
        // A `./` hid it from the check above.
        Some(b'\\') => refuse("it must be relative to the repo"),
        Some(_) => Ok(tidied),
    }
}

impl FromStr for RepoPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text)
    }
}
