//! A file's path inside a repo. Errors list such paths, so the parsers, which give errors, are in `names/path.rs`.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::encoding;

/// A relative path with `/` between its parts, which cannot leave the folder that it is joined to.
///
/// On Unix it may hold bytes that are not UTF-8. `./` and doubled separators are dropped.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RepoPath(pub(crate) Box<[u8]>);

pub(crate) fn parts(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|byte| matches!(byte, b'/' | b'\\'))
}

pub(crate) fn rule_against(path: &[u8]) -> Option<&'static str> {
    if cfg!(windows) { parts(path).find_map(windows_rule_against) } else { None }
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

impl fmt::Display for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_string_lossy())
    }
}

impl fmt::Debug for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        encoding::path_from_bytes(&self.0).fmt(f)
    }
}

impl RepoPath {
    /// The path, to join to a folder. On Windows it is empty for a listed name that Windows cannot store.
    pub fn as_path(&self) -> &Path {
        encoding::path_from_bytes(if rule_against(&self.0).is_some() { b"" } else { &self.0 })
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
