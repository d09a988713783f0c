//! One entry of a snapshot, as a scan keeps it.

use super::route::Route;
use crate::fs::{Kind, Name, Stat};

#[derive(Debug)]
pub(crate) struct Entry {
    /// The path inside the snapshot.
    pub name: Name,
    pub content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    /// Listed, and not examined yet or gone since.
    Listed(Kind),
    /// The layout's own link, to the repo's blob of this index.
    Blob(usize),
    /// No link: a real file, or a pipe or the like.
    Copy(Box<Stat>),
    Odd(Box<OddLink>),
}

#[derive(Debug)]
pub(crate) struct OddLink {
    pub route: Route,
    /// Of where it leads. Its kind is `Link` when that is nowhere, and `Other` when that cannot be read.
    pub stat: Stat,
    /// The repo's own blob that it passes through or, if it leads nowhere, the one that a repair would point it at.
    pub blob: Option<usize>,
}
