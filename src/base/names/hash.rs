//! Commits, etags and Xet hashes.

use std::str::FromStr;

use super::text::{is_hex, text_views};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_ETAG_BYTES;

/// A commit hash: 40 hex digits, or 64 in a repo whose git objects use SHA-256. It is kept in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Commit(String);
text_views!(Commit);

impl Commit {
    pub(crate) fn from_hex(text: &str) -> Option<Self> {
        (is_hex(text, 40) || is_hex(text, 64)).then(|| Self(text.to_ascii_lowercase()))
    }

    /// Whether the repo's git objects use SHA-256, so that its small files have etags of 64 digits too.
    pub(crate) fn is_sha256(&self) -> bool {
        self.0.len() == 64
    }
}

impl FromStr for Commit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_hex(text.trim()).ok_or_else(|| Error::invalid("commit", text, "it must be 40 hex digits, or 64"))
    }
}

/// The name of a file in the shared store: 64 hex digits, kept in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct XetHash(Box<str>);
text_views!(XetHash);

impl XetHash {
    /// Accepts only the form that the shared store uses, so that the hash leads back to the same file.
    pub(crate) fn from_file_name(name: &str) -> Option<Self> {
        (is_hex(name, 64) && !name.bytes().any(|byte| byte.is_ascii_uppercase())).then(|| Self(name.into()))
    }

    pub(crate) fn from_words(words: [u64; 4]) -> Self {
        Self(hex::encode(words.map(u64::to_be_bytes).as_flattened()).into())
    }

    pub(crate) fn prefix(&self) -> &str {
        &self.0[..2]
    }
}

impl FromStr for XetHash {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_file_name(&text.trim().to_ascii_lowercase())
            .ok_or_else(|| Error::invalid("Xet hash", text, "it must be 64 hex digits"))
    }
}

/// What an etag says about the bytes that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EtagKind {
    /// 40 hex digits: the SHA-1 of the git blob.
    GitSha1,
    /// 64 hex digits: the SHA-256 of the bytes or, for a small file of a SHA-256 repo, of the git blob.
    Sha256,
    /// Anything else, as mirrors send. It cannot be checked.
    Opaque,
}

/// The name of a blob. Parsing accepts it as it stands in an HTTP header, with quotes and `W/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Etag(Box<str>);
text_views!(Etag);

pub(crate) fn is_etag(name: &[u8]) -> bool {
    (1..=MAX_ETAG_BYTES).contains(&name.len())
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}

impl Etag {
    pub(crate) fn from_file_name(name: &str) -> Option<Self> {
        is_etag(name.as_bytes()).then(|| Self(name.into()))
    }

    pub(crate) fn from_digest(digest: &[u8]) -> Self {
        Self(hex::encode(digest).into())
    }

    /// Which hash this is, if any.
    pub fn kind(&self) -> EtagKind {
        if is_hex(&self.0, 40) {
            EtagKind::GitSha1
        } else if is_hex(&self.0, 64) {
            EtagKind::Sha256
        } else {
            EtagKind::Opaque
        }
    }
}

impl FromStr for Etag {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = text.trim().trim_start_matches("W/").trim_matches('"');
        let mut etag = Self::from_file_name(bare).ok_or_else(|| {
            Error::invalid("etag", text, format_args!("it must be 1 to {MAX_ETAG_BYTES} letters, digits, '_' or '-'"))
        })?;
        if etag.kind() != EtagKind::Opaque {
            etag.0.make_ascii_lowercase();
        }
        Ok(etag)
    }
}
