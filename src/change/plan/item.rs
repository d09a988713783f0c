//! One line of a plan or of a report.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::SystemTime;

use super::ledger::Freed;
use crate::base::names::repo::Repo;

/// What an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemKind {
    /// A repo's folder. What it holds has items of its own.
    Repo,
    /// A snapshot, with its tree and its absence markers.
    Revision,
    /// One entry of a snapshot.
    File,
    /// A ref.
    Ref,
    /// An entry of a repo's `blobs/`.
    Blob,
    /// A file in the shared store.
    SharedFile,
    /// An unfinished download or a temporary file.
    Partial,
    /// The list of a shared file's users.
    Manifest,
    /// Any other file or folder.
    Other,
    /// A target that names nothing in the cache.
    Target,
}

/// What is done to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Nothing: it is spared.
    Keep,
    /// It is removed.
    Remove,
    /// It becomes the layout's own link.
    Relink,
    /// It is written again.
    Rewrite,
    /// It is made.
    Create,
    /// It becomes a link to the shared store.
    Share,
    /// It is copied into another cache.
    Copy,
}

/// Why an item is changed or kept. It prints as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The caller named it, or what holds it.
    Named,
    /// No ref names the revision.
    Detached,
    /// The size cap needs its space.
    LeastRecentlyUsed,
    /// All that uses it goes.
    Unused,
    /// Nothing links it.
    Unlinked,
    /// Its download stopped long ago.
    Abandoned,
    /// The repo has no revision left.
    Empty,
    /// An earlier removal did not finish.
    Interrupted,
    /// The cache has the same bytes elsewhere.
    Duplicate,
    /// The link is absolute, or spelled in some other way than the layout's.
    OddLink,
    /// It is a real file where the layout has a link.
    Copy,
    /// It is not as the layout has it, and other clients trip over it.
    Damaged,
    /// It leads nowhere.
    Dangling,
    /// Its bytes are wrong.
    Corrupt,
    /// It is not in the cache.
    NotCached,
    /// It was gone when its turn came.
    Vanished,
    /// Something that stays uses it.
    InUse,
    /// Another client is writing there.
    Busy,
    /// It is younger than the minimum age, so a client may still be at work on it.
    Recent,
    /// It has changed since the plan was made.
    Changed,
    /// It lies behind a link, which is never followed to change anything.
    BehindLink,
    /// It holds the last copy of a file.
    LastCopy,
    /// The caller protected its repo.
    Protected,
    /// Something that may use it cannot be read.
    Unreadable,
    /// The shared file's manifest is missing or damaged, so its users are not known.
    NoManifest,
    /// It holds something that the layout has no place for.
    Unknown,
    /// The call was cancelled before its turn.
    Cancelled,
    /// The file system refused. The detail has the error.
    Failed,
    /// A program has a lease on it, as while it has the model loaded.
    Leased,
    /// The user [keeps](crate::Cache::keep) it.
    Kept,
    /// A folder of exported links leads to it.
    Exported,
    /// It was asked for by its commit.
    Pinned,
    /// It is an old version that was used after the new one arrived.
    StillUsed,
}

/// What a removal goes by, which tells the roots that stand against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Named,
    /// It follows from a removal that was named.
    Implied,
    Evict,
    Detach,
    /// It is what a discarded download had fetched.
    Discard,
    /// An update has replaced it.
    Supersede,
    Prune,
}

impl From<Reason> for Intent {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Named => Self::Named,
            Reason::LeastRecentlyUsed => Self::Evict,
            Reason::Detached => Self::Prune,
            _ => Self::Implied,
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Named => "named",
            Self::Detached => "detached",
            Self::LeastRecentlyUsed => "least recently used",
            Self::Unused => "unused",
            Self::Unlinked => "unlinked",
            Self::Abandoned => "abandoned",
            Self::Empty => "empty",
            Self::Interrupted => "interrupted",
            Self::Duplicate => "duplicate",
            Self::OddLink => "odd link",
            Self::Copy => "copy",
            Self::Damaged => "damaged",
            Self::Dangling => "dangling",
            Self::Corrupt => "corrupt",
            Self::NotCached => "not cached",
            Self::Vanished => "vanished",
            Self::InUse => "in use",
            Self::Busy => "busy",
            Self::Recent => "recent",
            Self::Changed => "changed",
            Self::BehindLink => "behind a link",
            Self::LastCopy => "last copy",
            Self::Protected => "protected",
            Self::Unreadable => "unreadable",
            Self::NoManifest => "no manifest",
            Self::Unknown => "unknown content",
            Self::Cancelled => "cancelled",
            Self::Failed => "failed",
            Self::Leased => "leased",
            Self::Kept => "kept",
            Self::Exported => "exported",
            Self::Pinned => "pinned",
            Self::StillUsed => "still used",
        })
    }
}

/// Something that a plan changes or spares, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// What it is.
    pub kind: ItemKind,
    /// What is done to it.
    pub action: Action,
    /// Why.
    pub reason: Reason,
    /// The repo that it is in. For a shared file, the repo whose removal frees it.
    pub repo: Option<Repo>,
    /// The revision that it is in. For a ref, a blob or a shared file, the revision that takes it along.
    pub commit: Option<String>,
    /// The file or folder.
    pub path: PathBuf,
    /// The bytes that this item itself frees. A revision's blobs are items of their own, so the items add up.
    pub freed_bytes: u64,
    /// Whether it is a detached revision with a file that no other revision of its repo has.
    pub is_last_copy: bool,
    /// More about the reason, for people. It may be empty.
    pub detail: String,
    /// In a copy or a move, the bytes that this item takes in the other cache.
    pub needed_bytes: u64,
    /// The bytes by which the plan expects it to lower the size of the cache, with its partial downloads.
    pub(crate) shrinkage: u64,
    /// Whether the caller named it. Unlike the reason, this stays when it is spared.
    pub(crate) is_named: bool,
    pub(crate) intent: Intent,
    /// For what is evicted: its last use, as the plan saw it.
    pub(crate) last_used: Option<SystemTime>,
}

impl Item {
    pub(crate) fn new(kind: ItemKind, action: Action, reason: Reason, path: impl Into<PathBuf>) -> Self {
        let (repo, commit, detail) = (None, None, String::new());
        Self {
            kind,
            action,
            reason,
            repo,
            commit,
            path: path.into(),
            freed_bytes: 0,
            needed_bytes: 0,
            is_last_copy: false,
            detail,
            shrinkage: 0,
            is_named: reason == Reason::Named,
            intent: reason.into(),
            last_used: None,
        }
    }

    pub(crate) fn within(self, repo: Option<&Repo>, commit: Option<&str>) -> Self {
        Self { repo: repo.cloned(), commit: commit.map(str::to_owned), ..self }
    }

    pub(crate) fn freeing(self, freed: Freed) -> Self {
        Self { freed_bytes: freed.on_disk, shrinkage: freed.in_cache, ..self }
    }

    pub(crate) fn with_detail(self, detail: impl Display) -> Self {
        Self { detail: detail.to_string(), ..self }
    }

    pub(crate) fn kept(self, reason: Reason, detail: impl Display) -> Self {
        Self { action: Action::Keep, reason, needed_bytes: 0, ..self.freeing(Freed::default()).with_detail(detail) }
    }

    /// Whether something is done to it.
    pub fn is_change(&self) -> bool {
        self.action != Action::Keep
    }
}
