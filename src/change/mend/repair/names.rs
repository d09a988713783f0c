//! Repairing refs and manifests, and removing the `._` files that break Python's scan.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::path::Path;

use super::state::Repairs;
use crate::base::names::hash::XetHash;
use crate::base::names::repo::Repo;
use crate::change::mend::fix::Fix;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::disk::manifest::{Manifest, User};
use crate::disk::{layout, refs};
use crate::fs;
use crate::read::scan::info::{RefInfo, RepoInfo};

/// Whether a `._` file is empty, or begins as those that macOS writes.
fn is_apple_double(path: &std::path::Path) -> bool {
    const MAGIC: [u8; 3] = [0, 5, 22];
    let mut start = Vec::new();
    let read = fs::open_regular(path).and_then(|(file, _)| file.take(MAGIC.len() as u64).read_to_end(&mut start));
    read.is_ok() && MAGIC.starts_with(&start)
}

impl Repairs<'_> {
    pub(super) fn mend_manifests(&mut self) {
        let (scan, layout) = (self.scan, self.scan.cache.layout());
        let mut users: HashMap<&XetHash, BTreeSet<User>> = HashMap::new();
        for info in scan.repos().iter().filter(|info| !info.is_alias) {
            for (hash, etag) in info.blobs.list.iter().filter_map(|blob| blob.shared().zip(blob.etag())) {
                users.entry(hash).or_default().insert(User { repo: info.repo().clone(), etag });
            }
        }
        let unreadable = scan.repos().iter().find(|info| info.has_unreadable_part);
        for file in &scan.shared {
            let found = users.remove(&file.hash).unwrap_or_default();
            if self.options.repo.is_some() && !found.iter().any(|user| self.is_chosen(&user.repo)) {
                continue;
            }
            let item = Item::new(ItemKind::Manifest, Action::Rewrite, Reason::Damaged, layout.manifest(&file.hash));
            let is_hidden = |user: &User| scan.repo(&user.repo).is_some_and(|info| info.has_unreadable_part);
            let detail = match Manifest::read(&item.path) {
                Ok(Some(manifest)) if !manifest.is_damaged && !manifest.users.is_superset(&found) => "it lacks a user",
                Ok(Some(manifest)) if !manifest.is_damaged && manifest.users.difference(&found).all(is_hidden) => {
                    continue;
                }
                Ok(Some(manifest)) if !manifest.is_damaged => "it lists a user that is gone",
                // A new list would hide the users that cannot be seen.
                _ if unreadable.is_some() => {
                    self.items.push(item.kept(Reason::Unreadable, "a repo that cannot be read may use its file"));
                    continue;
                }
                Ok(None) => "it is missing",
                _ => "it cannot be read",
            };
            self.add(item.with_detail(detail), Fix::RewriteManifest(file.hash.clone(), found));
        }
        for hash in scan.orphan_manifests.iter().filter(|_| self.options.repo.is_none()) {
            let item = Item::new(ItemKind::Manifest, Action::Remove, Reason::Dangling, layout.manifest(hash));
            self.add(item.with_detail("its shared file is gone"), Fix::RemoveManifest(hash.clone()));
        }
    }

    pub(super) fn remove_litter(&mut self) {
        for path in self.scan.litter.iter().filter(|path| is_apple_double(path)) {
            let top = path.strip_prefix(self.scan.cache.root()).ok().and_then(|inside| inside.iter().next());
            let repo = top.and_then(|name| Repo::from_folder_name(name.to_str()?).ok());
            if repo.as_ref().map_or(self.options.repo.is_none(), |repo| self.is_chosen(repo)) {
                let item =
                    Item::new(ItemKind::Other, Action::Remove, Reason::Damaged, path).within(repo.as_ref(), None);
                self.add(item.with_detail("macOS left it, and Python cannot read past it"), Fix::RemoveLitter);
            }
        }
    }

    pub(super) fn mend_refs(&mut self, info: &RepoInfo) {
        let item = |kind, action, reason, path| Item::new(kind, action, reason, path).within(Some(info.repo()), None);
        if self.is_missing(info, &info.folder.snapshots()) {
            let missing = item(ItemKind::Other, Action::Create, Reason::Damaged, info.folder.snapshots());
            self.add(missing.with_detail("Python hides a repo without it"), Fix::CreateFolder);
        }
        for path in &info.damaged_refs {
            let damaged = item(ItemKind::Ref, Action::Remove, Reason::Damaged, path.clone());
            match refs::is_blank(path) {
                Ok(true) => {
                    let detail = "it is blank; the next download sets it again";
                    self.add(damaged.with_detail(detail), Fix::RemoveRef(None));
                }
                Ok(false) => {
                    let detail = "it cannot be read as a ref, and may be another client's";
                    self.items.push(damaged.kept(Reason::Unknown, detail));
                }
                Err(error) => self.skip(Some(info.repo()), path, error),
            }
        }
        for found in info.refs() {
            let (path, commit) = (info.folder.ref_file(&found.name), &found.commit);
            let may_be_elsewhere = info.has_unreadable_part || info.has_linked_snapshots || info.has_unknown_folder;
            let has_snapshot = may_be_elsewhere || !self.is_missing(info, &info.folder.snapshot(commit));
            if !has_snapshot && info.folder.absences(commit).is_dir() {
                let missing = item(ItemKind::Revision, Action::Create, Reason::Damaged, info.folder.snapshot(commit));
                self.add(missing.with_detail(format_args!("the ref {} needs it", found.name)), Fix::CreateFolder);
            } else if !has_snapshot {
                let dangling = item(ItemKind::Ref, Action::Remove, Reason::Dangling, path);
                if self.awaits_download(info, found) {
                    self.items.push(dangling.kept(Reason::Recent, "its download may be under way"));
                } else {
                    let detail = format!("commit {commit} has no snapshot");
                    self.add(dangling.with_detail(detail), Fix::RemoveRef(Some(commit.clone())));
                }
                continue;
            }
            if !found.is_tidy {
                let untidy = item(ItemKind::Ref, Action::Rewrite, Reason::Damaged, path);
                self.add(untidy.with_detail("Python reads only the bare commit"), Fix::TidyRef(commit.clone()));
            }
        }
    }

    /// What cannot be checked is reported, and counts as present.
    fn is_missing(&mut self, info: &RepoInfo, path: &Path) -> bool {
        matches!(fs::find_entry(path).inspect_err(|error| self.skip(Some(info.repo()), path, error)), Ok(None))
    }

    /// Python writes the ref first, then the tree, then the files.
    fn awaits_download(&self, info: &RepoInfo, found: &RefInfo) -> bool {
        let is_young = fs::stat(&info.folder.ref_file(&found.name)).is_ok_and(|stat| stat.age() < self.options.min_age);
        let mut blobs = std::fs::read_dir(info.folder.blobs()).into_iter().flatten().flatten();
        is_young
            && (info.folder.tree(&found.commit).is_file()
                || blobs.any(|blob| layout::is_partial(blob.file_name().as_encoded_bytes())))
    }
}
