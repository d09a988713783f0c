//! A file's path inside a repo.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::limits::{MAX_PATH_BYTES, MAX_PATH_DEPTH};
use crate::{Error, ErrorKind, Result, fs};

/// A relative path with `/` between its parts, which cannot leave the folder that it is joined to.
///
/// On Unix it may hold bytes that are not UTF-8. `./` and doubled separators are dropped.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RepoPath(Box<[u8]>);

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

    /// The path, to join to a folder. On Windows it is empty for a listed name that Windows cannot store.
    pub fn as_path(&self) -> &Path {
        fs::path_from_bytes(if rule_against(&self.0).is_some() { b"" } else { &self.0 })
    }

    /// The path as text, with U+FFFD for bytes that are not UTF-8.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// How many folders deep the file lies.
    pub(crate) fn depth(&self) -> usize {
        self.0.iter().filter(|&&byte| byte == b'/').count()
    }
}

/// The longest name of one file or folder on common file systems.
const MAX_NAME_LENGTH: usize = 255;

fn parts(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|byte| matches!(byte, b'/' | b'\\'))
}

fn rule_against(path: &[u8]) -> Option<&'static str> {
    if cfg!(windows) { parts(path).find_map(windows_rule_against) } else { None }
}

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

/// Windows would take such a name for another file or for a device, or could not store it.
fn windows_rule_against(part: &[u8]) -> Option<&'static str> {
    let stem = part.split(|&byte| byte == b'.').next()?.trim_ascii_end().to_ascii_uppercase();
    let is_device = match &stem[..] {
        b"CON" | b"CONIN$" | b"CONOUT$" | b"PRN" | b"AUX" | b"NUL" => true,
        // The digit may be a superscript.
        [b'C', b'O', b'M', digit @ ..] | [b'L', b'P', b'T', digit @ ..] => {
            matches!(digit, [b'1'..=b'9'] | [0xc2, 0xb9 | 0xb2 | 0xb3])
        }
        _ => false,
    };
    if part.iter().any(|byte| *byte < b' ' || br#"<>:"|?*"#.contains(byte)) {
        Some(r#"Windows allows no control character and none of <>:"|?* in a name"#)
    } else if part != b"." && matches!(part.last(), Some(b'.' | b' ')) {
        Some("Windows allows no dot or space at the end of a name")
    } else {
        is_device.then_some("Windows keeps that name for a device")
    }
}

impl FromStr for RepoPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text)
    }
}

impl fmt::Display for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_string_lossy())
    }
}

impl fmt::Debug for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fs::path_from_bytes(&self.0).fmt(f)
    }
}
