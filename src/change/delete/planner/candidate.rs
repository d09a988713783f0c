//! A revision, file or blob that a plan may remove.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::change::plan::item::{Action, Intent, Item, ItemKind, Reason};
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

    pub fn file(info: &'a RepoInfo, file: FileInfo<'a>, reason: Reason) -> Self {
        let item = removal(ItemKind::File, reason, file.path());
        Self {
            info,
            removable: Removable::File(file),
            item: item.within(Some(info.repo()), Some(file.revision.commit())),
        }
    }

    pub fn intending(self, intent: Intent) -> Self {
        Self { item: Item { intent, ..self.item }, ..self }
    }

    pub fn last_used(self, last_used: Option<SystemTime>) -> Self {
        Self { item: Item { last_used, ..self.item }, ..self }
    }

    /// A new try at a detached revision that was spared.
    pub fn again(&self) -> Option<Self> {
        let Removable::Revision(revision) = self.removable else { return None };
        Some(Self::revision(self.info, revision, Reason::Detached))
    }

    pub fn blob(info: &'a RepoInfo, index: usize, reason: Reason, commit: Option<&str>) -> Self {
        let item = removal(ItemKind::Blob, reason, info.blobs.path(&info.blobs.list[index]));
        Self { info, removable: Removable::Blob(index), item: item.within(Some(info.repo()), commit) }
    }
}

pub(super) fn removal(kind: ItemKind, reason: Reason, path: impl Into<PathBuf>) -> Item {
    Item::new(kind, Action::Remove, reason, path)
}
