//! Reading one repo's folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::findings::{Findings, LeftoverKind, WarningKind};
use super::info::RepoInfo;
use super::revision::{RevisionInfo, Totals};
use super::walk::{RepoWalk, Walk};
use super::walk_refs::RefListing;
use super::walk_snapshot::SnapshotsFolder;
use crate::base::names::hash::XetHash;
use crate::base::names::repo::Repo;
use crate::base::parallel;
use crate::disk::{layout, refs};
use crate::fs::{self, Dir, Kind, Name};

/// With this many snapshots, a repo is worth threads of its own even while other repos are read.
const MANY_SNAPSHOTS: usize = 32;

impl Walk<'_> {
    /// `None` when the folder has vanished, or the scan is cancelled.
    pub fn repo(&self, repo: &Repo, kind: Kind) -> Option<(RepoInfo, Findings)> {
        if self.cancel.is_cancelled() {
            return None;
        }
        let (folder, is_link) = (self.store.layout().repo(repo), kind == Kind::Link);
        let mut info = RepoInfo::bare(repo, folder.clone());
        let walk = RepoWalk { walk: self, repo, folder, is_link, real_folder: OnceCell::new() };
        let mut findings = Findings::default();
        info.is_link = is_link;
        info.is_alias =
            is_link && walk.real_folder().and_then(Path::parent).is_some_and(|up| Some(up) == self.real_root());
        match findings.list(Dir::open(info.path()), Some(repo), || info.path().to_owned()) {
            Some((dir, entries)) => walk.read(&dir, &entries, &mut info, &mut findings),
            None if findings.has_unreadable_part() => {}
            None if is_link => {
                findings.warn(WarningKind::DanglingLink, Some(repo), info.path().to_owned(), "leads nowhere")
            }
            None => return None,
        }
        info.has_unreadable_part = findings.has_unreadable_part();
        Some((info, findings))
    }
}

impl RepoWalk<'_> {
    /// Reads in the order that writers publish, so that a file stored meanwhile is never seen without its content.
    fn read(&self, dir: &Dir, entries: &[fs::Entry], info: &mut RepoInfo, findings: &mut Findings) {
        let kind_of = |name: &str| entries.iter().find(|entry| entry.name.as_str() == name).map(|entry| entry.kind);
        info.has_linked_blobs = kind_of(layout::BLOBS) == Some(Kind::Link);
        info.has_linked_snapshots = kind_of(layout::SNAPSHOTS) == Some(Kind::Link);
        info.blobs = Arc::new(self.blobs(dir, info.has_linked_blobs, findings));
        let has_snapshots = self.read_snapshots(dir, info, findings);
        let opened = dir.open_child(&Name::new(layout::REFS));
        if kind_of(layout::REFS) == Some(Kind::Link) && opened.as_ref().is_err_and(fs::is_missing) {
            findings.unplugged(Some(self.repo), self.folder.refs());
        }
        let refs = RefListing::read(opened, self.folder.refs(), Some(self.repo), findings);
        (info.refs, info.damaged_refs) = (refs.refs, refs.damaged);
        self.attach_refs(info, has_snapshots, findings);
        if kind_of(layout::TRASH) == Some(Kind::Folder) {
            self.read_trash(dir, info, findings);
        }
        self.find_unknown(entries, info, findings);
        if kind_of(layout::TREES) == Some(Kind::Folder)
            && let Ok(trees) = dir.open_real(&Name::new(layout::TREES)).and_then(|mut trees| trees.entries())
        {
            self.find_temporaries(&self.folder.path().join(layout::TREES), &trees, findings);
        }
        self.find_unlinked(info, findings);
        info.totals = Totals::of(info.revisions.iter().flat_map(RevisionInfo::files));
        if info.revisions.is_empty() {
            info.blobs.list.iter().filter(|blob| blob.stat.is_file()).for_each(|blob| info.totals.add(&blob.stat));
        }
        info.totals = info.totals.or_times_of(info.path());
    }

    /// Whether `snapshots/` exists.
    fn read_snapshots(&self, repo_dir: &Dir, info: &mut RepoInfo, findings: &mut Findings) -> bool {
        let (path, opened) = (self.folder.snapshots(), repo_dir.open_child(&Name::new(layout::SNAPSHOTS)));
        if opened.as_ref().is_err_and(fs::is_missing) {
            findings.warn(WarningKind::NoSnapshots, Some(self.repo), path, "is missing");
            return false;
        }
        let Some((dir, mut entries)) = findings.list(opened, Some(self.repo), || path.clone()) else { return false };
        for litter in entries.extract_if(.., |entry| fs::is_litter(entry.name.as_bytes())) {
            findings.litter(path.join(litter.name.as_path()), litter.kind);
        }
        let parent = SnapshotsFolder { dir: &dir, path: &path, is_link: info.has_linked_snapshots, blobs: &info.blobs };
        let threads = self.walk.cache.threads();
        let is_worth_threads = self.walk.repo_count < threads || entries.len() >= MANY_SNAPSHOTS;
        let read = parallel::map(&entries, if is_worth_threads { threads } else { 1 }, |entry| {
            let mut findings = Findings::default();
            (self.snapshot(&parent, entry, &mut findings), findings)
        });
        for (revision, found) in read {
            info.revisions.extend(revision);
            findings.absorb(found);
        }
        info.revisions.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        true
    }

    fn attach_refs(&self, info: &mut RepoInfo, has_snapshots: bool, findings: &mut Findings) {
        for found in &info.refs {
            match info.revisions.binary_search_by(|revision| revision.commit().cmp(found.commit.as_str())) {
                Ok(index) => info.revisions[index].refs.push(found.name.clone()),
                // A snapshot that was made after the listing is no damage.
                Err(_) if !has_snapshots || self.folder.snapshot(&found.commit).is_dir() => {}
                Err(_) => {
                    let problem = format_args!("names commit {}, which has no snapshot", found.commit);
                    findings.warn(
                        WarningKind::RefWithoutSnapshot,
                        Some(self.repo),
                        self.folder.ref_file(&found.name),
                        problem,
                    );
                }
            }
        }
    }

    fn read_trash(&self, repo_dir: &Dir, info: &mut RepoInfo, findings: &mut Findings) {
        // Half-removed snapshots are damaged by design.
        let (path, mut ignored) = (self.folder.trash(), Findings::default());
        info.has_trash = true;
        if let Some((dir, entries)) = ignored.list(repo_dir.open_real(&Name::new(layout::TRASH)), None, PathBuf::new) {
            let parent = SnapshotsFolder { dir: &dir, path: &path, is_link: false, blobs: &info.blobs };
            for entry in &entries {
                match entry.kind {
                    Kind::Folder => info.trash.extend(self.snapshot(&parent, entry, &mut ignored)),
                    Kind::File if let Some(name) = layout::ref_of_trashed(entry.name.as_str()) => {
                        let content = refs::read(fs::Place::In(&dir, &entry.name)).ok().flatten();
                        info.trashed_refs.extend(content.map(|content| (name, content.commit)));
                    }
                    _ => info.trashed_links.extend(XetHash::from_file_name(entry.name.as_str())),
                }
            }
        }
        findings.warn(WarningKind::InterruptedRemoval, Some(self.repo), path, "holds an unfinished removal");
    }

    /// A plain file beside the layout's folders is somebody's note. A folder or a link may be a newer layout.
    fn find_unknown(&self, entries: &[fs::Entry], info: &mut RepoInfo, findings: &mut Findings) {
        for fs::Entry { name, kind } in entries.iter().filter(|entry| !layout::belongs_in_repo(entry.name.as_str())) {
            let path = self.folder.path().join(name.as_path());
            if layout::is_own_temporary(name.as_bytes()) {
                findings.partial(Some(self.repo), path);
            } else if matches!(kind, Kind::Folder | Kind::Link) {
                info.has_unknown_folder |= path.is_dir();
                findings.warn(WarningKind::UnknownEntry, Some(self.repo), path, "is not part of the layout");
            }
        }
        findings.unknown_entries().iter().for_each(|top| self.walk.follow_unknown(top, Some(self.repo), findings));
    }

    fn find_temporaries(&self, folder: &Path, entries: &[fs::Entry], findings: &mut Findings) {
        for entry in entries.iter().filter(|entry| layout::is_temporary(entry.name.as_bytes())) {
            findings.partial(Some(self.repo), folder.join(entry.name.as_path()));
        }
    }

    fn find_unlinked(&self, info: &RepoInfo, findings: &mut Findings) {
        let uses = info.blob_uses();
        let unlinked: Vec<_> =
            info.blobs.list.iter().zip(uses).filter(|(_, uses)| *uses == 0).map(|(blob, _)| blob).collect();
        if unlinked.is_empty() || findings.has_unreadable_part() || info.has_unknown_layout() {
            return;
        }
        let routes = info.blobs.list.iter().filter_map(|blob| blob.route());
        let passed: HashSet<&PathBuf> = routes.flat_map(|route| &route.stops).collect();
        for blob in unlinked {
            let path = info.blobs.path(blob);
            if !blob.stat.is_file() {
                findings.warn(WarningKind::DanglingLink, Some(self.repo), path, "leads nowhere");
            } else if blob.etag().is_none() {
                findings.warn(WarningKind::UnknownEntry, Some(self.repo), path, "is not named as a blob is");
            } else if !passed.contains(&path) {
                findings.leftover(LeftoverKind::UnlinkedBlob, Some(self.repo), path, blob.stat);
            }
        }
    }
}
