//! Ways to name a revision.

use std::fmt;
use std::str::FromStr;

use super::hash::Commit;
use super::path::tidy;
use super::repo::Repo;
use super::text::text_views;
use crate::base::error::{Error, Result};

/// A branch, a tag or a nested ref such as `refs/pr/1`. The default is `main`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RefName(String);
text_views!(RefName);

impl Default for RefName {
    fn default() -> Self {
        Self("main".to_owned())
    }
}

impl RefName {
    /// What a copy adds to a ref's name when the destination's ref of that name has to stay where it is.
    pub(crate) fn copy_suffix(commit: &Commit) -> String {
        format!("-{:.8}", commit.as_str())
    }
}

impl FromStr for RefName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let tidied = tidy("revision", text.trim().as_bytes())?;
        let name = String::from_utf8_lossy(&tidied).into_owned();
        if name.trim() != name {
            return Err(Error::invalid("revision", text, "it must not start or end with a space"));
        }
        Ok(Self(name))
    }
}

/// A revision of a repo. Parsing takes 40 or 64 hex digits as a commit and anything else as a ref.
/// The default is `main`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Revision {
    /// A name that can move.
    Ref(RefName),
    /// One commit.
    Commit(Commit),
    /// The pinned commit in the pin's own repo, and the name that was asked for in any other.
    Pinned(Box<Pin>),
}

impl Revision {
    /// The commit in `repo`, when it is known without reading a ref.
    pub fn commit_in(&self, repo: &Repo) -> Option<&Commit> {
        match self {
            Self::Ref(_) => None,
            Self::Commit(commit) => Some(commit),
            Self::Pinned(pin) if pin.repo == *repo => Some(&pin.commit),
            Self::Pinned(pin) => pin.requested.commit_in(repo),
        }
    }

    /// The ref that was asked for, pinned or not.
    pub fn ref_name(&self) -> Option<&RefName> {
        match self {
            Self::Ref(name) => Some(name),
            Self::Commit(_) => None,
            Self::Pinned(pin) => pin.requested.ref_name(),
        }
    }

    fn unpinned(&self) -> &Self {
        if let Self::Pinned(pin) = self { &pin.requested } else { self }
    }
}

impl Default for Revision {
    fn default() -> Self {
        Self::Ref(RefName::default())
    }
}

impl FromStr for Revision {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(commit) = Commit::from_hex(text) {
            return Ok(commit.into());
        }
        let name: RefName = text.parse()?;
        Ok(Commit::from_hex(name.as_str()).map_or(Self::Ref(name), Self::Commit))
    }
}

impl From<Commit> for Revision {
    fn from(commit: Commit) -> Self {
        Self::Commit(commit)
    }
}

impl From<RefName> for Revision {
    fn from(name: RefName) -> Self {
        Self::Ref(name)
    }
}

impl From<Pin> for Revision {
    fn from(pin: Pin) -> Self {
        Self::Pinned(Box::new(pin))
    }
}

/// Prints what was asked for.
impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ref(name) => name.fmt(f),
            Self::Commit(commit) => commit.fmt(f),
            Self::Pinned(pin) => pin.requested.fmt(f),
        }
    }
}

/// Where a pin's commit came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PinSource {
    /// The caller gave the commit.
    Caller,
    /// The cached ref.
    Cache,
    /// The Hub.
    Hub,
    /// The cached ref, because the Hub could not be reached or offline mode is on. It may be out of date.
    Fallback,
}

/// A name resolved once, so that many files come from one commit even if the name moves meanwhile.
///
/// Turn it into a [`Revision`] to use it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    repo: Repo,
    requested: Revision,
    commit: Commit,
    source: PinSource,
}

impl Pin {
    pub(crate) fn new(repo: &Repo, requested: &Revision, commit: Commit, source: PinSource) -> Self {
        Self { repo: repo.clone(), requested: requested.unpinned().clone(), commit, source }
    }

    /// The pin that `revision` already amounts to in `repo`.
    pub(crate) fn known(repo: &Repo, revision: &Revision) -> Option<Self> {
        match revision {
            Revision::Pinned(pin) if pin.repo == *repo => Some(Self::clone(pin)),
            _ => Some(Self::new(repo, revision, revision.commit_in(repo)?.clone(), PinSource::Caller)),
        }
    }

    /// The repo in which the name was resolved.
    pub fn repo(&self) -> &Repo {
        &self.repo
    }

    /// The ref or commit that was asked for.
    pub fn requested(&self) -> &Revision {
        &self.requested
    }

    /// The commit that it resolved to.
    pub fn commit(&self) -> &Commit {
        &self.commit
    }

    /// Where the commit came from.
    pub fn source(&self) -> PinSource {
        self.source
    }
}
