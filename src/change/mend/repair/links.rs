//! Repairing links that are absolute or dangling.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::state::Repairs;
use crate::base::names::hash::XetHash;
use crate::change::mend::fix::Fix;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::disk::layout;
use crate::disk::manifest::User;
use crate::fs;
use crate::read::scan::blobs::Blob;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};
use crate::read::scan::route::Route;

fn target_of(route: &Route) -> (PathBuf, PathBuf) {
    (route.spelling.clone(), route.portable_spelling())
}

impl Repairs<'_> {
    pub(super) fn mend_links(&mut self, info: &RepoInfo) {
        let mut healed = HashSet::new();
        let mut dangling = Vec::new();
        for (index, blob) in info.blobs.list.iter().enumerate().filter(|(_, blob)| blob.link.is_some()) {
            if blob.route().is_some_and(|route| route.awaits_layer) {
                continue;
            } else if self.relink_blob(info, blob).is_some() {
                healed.insert(index);
            } else if !blob.stat.is_file() {
                let may_return = blob.route().is_some_and(|route| self.scan.may_return(route));
                dangling.push((info.blobs.path(blob), may_return));
            }
        }
        let is_usable = |index: usize| info.blobs.list[index].stat.is_file() || healed.contains(&index);
        for file in info.revisions().iter().flat_map(RevisionInfo::entries) {
            if file.route_into_layer().is_some_and(|route| route.awaits_layer) {
                continue;
            }
            let item = |action, reason| {
                Item::new(ItemKind::File, action, reason, file.path())
                    .within(Some(info.repo()), Some(file.revision.commit()))
            };
            if let Some(fix) = self.relink_file(info, file, &is_usable) {
                self.add(item(Action::Relink, Reason::OddLink), fix);
            } else if file.stat().kind == fs::Kind::Link && !file.blob_index().is_some_and(is_usable) {
                self.remove_dangling(item(Action::Remove, Reason::Dangling), self.scan.may_file_return(file));
            }
        }
        for (path, may_return) in dangling {
            let item = Item::new(ItemKind::Blob, Action::Remove, Reason::Dangling, path);
            self.remove_dangling(item.within(Some(info.repo()), None), may_return);
        }
    }

    fn remove_dangling(&mut self, item: Item, may_return: bool) {
        if may_return {
            self.items.push(item.kept(Reason::BehindLink, "it leads to a place that may only be unplugged"));
        } else {
            self.add(item, Fix::RemoveDangling);
        }
    }

    fn stored_as(&self, target: &Path) -> Option<XetHash> {
        layout::shared_of_path(target).filter(|hash| self.scan.shared_file(hash).is_some())
    }

    fn relink_blob(&mut self, info: &RepoInfo, blob: &Blob) -> Option<()> {
        let (path, (from, portable)) = (info.blobs.path(blob), target_of(blob.route()?));
        let (hash, user) = (self.stored_as(&portable)?, User { repo: info.repo().clone(), etag: blob.etag()? });
        let item = Item::new(ItemKind::Blob, Action::Relink, Reason::OddLink, path).within(Some(info.repo()), None);
        (from != layout::link_to_shared(&hash)).then(|| self.add(item, Fix::RelinkToShared { from, user, hash }))
    }

    fn relink_file(&self, info: &RepoInfo, file: FileInfo, is_usable: &dyn Fn(usize) -> bool) -> Option<Fix> {
        let ((from, portable), depth) = (target_of(file.route()?), file.name().components().count() - 1);
        let own_blob = layout::etag_of_path(&portable)
            .and_then(|etag| Some((info.blobs.index_of(etag.as_str().as_bytes())?, etag)));
        let to = match own_blob {
            Some((index, etag)) if is_usable(index) => {
                // A working link is not traded for a blob that plainly differs.
                let blob = &info.blobs.list[index];
                let differs = file.stat().is_file() && blob.stat.is_file() && blob.size() != file.size();
                Some(layout::link_to_blob(depth, &etag)).filter(|_| !differs)?
            }
            _ => Path::new(&"../".repeat(depth + 1)).join(layout::link_to_shared(&self.stored_as(&portable)?)),
        };
        (from != to).then_some(Fix::Relink { from, to })
    }
}
