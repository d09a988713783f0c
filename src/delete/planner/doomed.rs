//! What a removal can take from a repo.

use super::removal;
use crate::{FileInfo, Item, ItemKind, Reason, RepoInfo, RevisionInfo};

#[derive(Clone, Copy)]
pub enum Thing<'a> {
    Revision(&'a RevisionInfo),
    File(FileInfo<'a>),
    Blob(usize),
}

/// Something in a repo that is to go if it can.
#[derive(Clone)]
pub struct Doomed<'a> {
    pub info: &'a RepoInfo,
    pub thing: Thing<'a>,
    pub item: Item,
}

impl<'a> Doomed<'a> {
    pub fn revision(info: &'a RepoInfo, revision: &'a RevisionInfo, reason: Reason) -> Self {
        let item = removal(ItemKind::Revision, reason, revision.path());
        Self { info, thing: Thing::Revision(revision), item: item.within(Some(info.repo()), Some(revision.commit())) }
    }

    pub fn file(info: &'a RepoInfo, file: FileInfo<'a>) -> Self {
        let item = removal(ItemKind::File, Reason::Named, file.path());
        Self { info, thing: Thing::File(file), item: item.within(Some(info.repo()), Some(file.revision.commit())) }
    }

    pub fn blob(info: &'a RepoInfo, index: usize, reason: Reason, commit: Option<&str>) -> Self {
        let item = removal(ItemKind::Blob, reason, info.blobs.path(&info.blobs.list[index]));
        Self { info, thing: Thing::Blob(index), item: item.within(Some(info.repo()), commit) }
    }
}
