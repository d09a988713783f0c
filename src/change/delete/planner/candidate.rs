//! A revision, file or blob that a plan may remove.

use std::path::PathBuf;

use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

#[derive(Clone, Copy)]
pub enum Removable<'a> {
    Revision(&'a RevisionInfo),
    File(FileInfo<'a>),
    Blob(usize),
}

/// Something in a repo that is removed unless a check spares it.
#[derive(Clone)]
pub struct Removal<'a> {
    pub info: &'a RepoInfo,
    pub removable: Removable<'a>,
    pub item: Item,
}

impl<'a> Removal<'a> {
    pub fn revision(info: &'a RepoInfo, revision: &'a RevisionInfo, reason: Reason) -> Self {
        let item = removal(ItemKind::Revision, reason, revision.path());
        Self {
            info,
            removable: Removable::Revision(revision),
            item: item.within(Some(info.repo()), Some(revision.commit())),
        }
    }

    pub fn file(info: &'a RepoInfo, file: FileInfo<'a>) -> Self {
        let item = removal(ItemKind::File, Reason::Named, file.path());
        Self {
            info,
            removable: Removable::File(file),
            item: item.within(Some(info.repo()), Some(file.revision.commit())),
        }
    }

    pub fn blob(info: &'a RepoInfo, index: usize, reason: Reason, commit: Option<&str>) -> Self {
        let item = removal(ItemKind::Blob, reason, info.blobs.path(&info.blobs.list[index]));
        Self { info, removable: Removable::Blob(index), item: item.within(Some(info.repo()), commit) }
    }
}

pub(super) fn removal(kind: ItemKind, reason: Reason, path: impl Into<PathBuf>) -> Item {
    Item::new(kind, Action::Remove, reason, path)
}
