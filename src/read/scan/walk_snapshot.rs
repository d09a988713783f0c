//! Reading one snapshot: one `readlinkat` for each link, and no `stat` where the blob is known.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::blobs::Blobs;
use super::entry::{Content, Entry, OddLink};
use super::findings::{Findings, WarningKind};
use super::revision::{FileInfo, RevisionInfo, Totals};
use super::walk::RepoWalk;
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::parallel;
use crate::disk::layout;
use crate::fs::{self, Dir, Kind, Name, Stat};

/// The folder that holds snapshots: `snapshots/` or the trash.
pub(super) struct SnapshotsFolder<'a> {
    pub dir: &'a Dir,
    pub path: &'a Path,
    pub is_link: bool,
    pub blobs: &'a Arc<Blobs>,
}

impl RepoWalk<'_> {
    pub fn snapshot(
        &self,
        parent: &SnapshotsFolder,
        listed: &fs::Entry,
        findings: &mut Findings,
    ) -> Option<RevisionInfo> {
        let path = layout::join(parent.path, &[listed.name.as_path()]);
        let mut revision = RevisionInfo {
            name: listed.name.as_path().to_string_lossy().into_owned(),
            folder: Name::new(&path),
            refs: Vec::new(),
            files: Vec::new(),
            strays: Vec::new(),
            blobs: parent.blobs.clone(),
            route: (listed.kind == Kind::Link).then(|| Box::new(self.follow(&path))),
            is_behind_link: parent.is_link || listed.kind == Kind::Link,
            totals: Totals::default(),
        };
        let mut dir = match parent.dir.open_child(&listed.name) {
            Ok(dir) => dir,
            Err(error) if fs::is_missing(&error) && listed.kind == Kind::Folder => return None,
            Err(error) if fs::is_missing(&error) => {
                findings.warn(WarningKind::UnknownEntry, Some(self.repo), path, "is not a snapshot's folder");
                return None;
            }
            Err(error) => {
                findings.unreadable(Some(self.repo), path, &error);
                return Some(revision);
            }
        };
        if let Some(cause) = revision.route.as_ref().and_then(|route| route.obstacle.as_ref()) {
            findings.unreadable(Some(self.repo), path.clone(), cause);
        }
        let mut entries = Vec::new();
        self.list_below(&mut dir, None, &path, &mut entries, findings);
        let found = parallel::for_runs(&mut entries, self.walk.cache.threads(), |run| {
            let mut findings = Findings::default();
            for entry in run.iter_mut().take_while(|_| !self.walk.cancel.is_cancelled()) {
                let examined = self.examine_entry(&dir, &revision, entry, &mut findings);
                if let Some(content) = findings.read(examined, Some(self.repo), || path.join(entry.name.as_path())) {
                    entry.content = content;
                }
            }
            findings
        });
        found.into_iter().for_each(|found| findings.absorb(found));
        entries.retain(|entry| !matches!(entry.content, Content::Listed(_)));
        entries.sort_unstable_by(|a, b| a.name.as_bytes().cmp(b.name.as_bytes()));
        let strays =
            entries.extract_if(.., |entry| !FileInfo { revision: &revision, entry }.stat().is_file()).collect();
        entries.shrink_to_fit();
        (revision.files, revision.strays) = (entries, strays);
        for stray in revision.entries().skip(revision.files.len()) {
            match (stray.stat().kind, stray.is_copy()) {
                (Kind::Link, _) if stray.route_into_layer().is_some_and(|route| route.awaits_layer) => {}
                (Kind::Link, _) => {
                    findings.warn(WarningKind::DanglingLink, Some(self.repo), stray.path(), "leads nowhere")
                }
                (_, true) => findings.warn(WarningKind::UnknownEntry, Some(self.repo), stray.path(), "is not a file"),
                _ => {}
            }
        }
        revision.totals = Totals::of(revision.files()).or_times_of(&path);
        Some(revision)
    }

    /// Lists a folder and its real subfolders, with names from the snapshot down.
    fn list_below(
        &self,
        dir: &mut Dir,
        prefix: Option<&Name>,
        top: &Path,
        into: &mut Vec<Entry>,
        findings: &mut Findings,
    ) {
        let path_of = |name: Option<&Name>| name.map_or_else(|| top.to_owned(), |name| top.join(name.as_path()));
        let Some(entries) = findings.read(dir.entries(), Some(self.repo), || path_of(prefix)) else { return };
        into.reserve(entries.len());
        for fs::Entry { name, kind } in entries {
            let full_name = |name: Name| prefix.map(|prefix| name.inside(prefix)).unwrap_or(name);
            match kind {
                // A link of such a name is a file that the repo really has.
                Kind::File if fs::is_litter(name.as_bytes()) => {}
                Kind::Folder => {
                    let opened = dir.open_real(&name);
                    let name = full_name(name);
                    if depth(&name) + 1 == MAX_PATH_DEPTH {
                        findings.too_deep(Some(self.repo), path_of(Some(&name)));
                    } else if let Some(mut child) = findings.read(opened, Some(self.repo), || path_of(Some(&name))) {
                        self.list_below(&mut child, Some(&name), top, into, findings);
                    }
                }
                _ => into.push(Entry { name: full_name(name), content: Content::Listed(kind) }),
            }
        }
    }

    fn examine_entry(
        &self,
        dir: &Dir,
        revision: &RevisionInfo,
        entry: &Entry,
        findings: &mut Findings,
    ) -> io::Result<Content> {
        let name = &entry.name;
        if !matches!(entry.content, Content::Listed(Kind::Link)) {
            // It may have been swapped for a link since it was listed.
            match dir.stat_entry(name)? {
                stat if stat.kind == Kind::Link => {}
                stat => return Ok(Content::Copy(Box::new(stat))),
            }
        }
        let mut buffer = [0; layout::LINK_BUFFER];
        let target = dir.read_link(name, &mut buffer)?;
        let blobs = &revision.blobs;
        let known = layout::blob_of_link(depth(name), target).and_then(|blob| blobs.index_of(blob));
        if let Some(index) = known.filter(|_| !revision.is_behind_link) {
            return Ok(Content::Blob(index));
        }
        let path = revision.path().join(name.as_path());
        let mut route = self.follow(&path);
        let stat = match fs::if_present(dir.stat(name)) {
            Ok(Some(stat)) => stat,
            Ok(None) => Stat { kind: Kind::Link, ..dir.stat_entry(name)? },
            Err(error) => {
                route.obstacle = Some(error);
                Stat::NOTHING
            }
        };
        route.obstacle.iter().for_each(|cause| findings.unreadable(Some(self.repo), path.clone(), cause));
        let own_blobs = route.stops.iter().filter(|stop| stop.parent() == Some(blobs.folder.as_path()));
        let blob =
            own_blobs.filter_map(|stop| stop.file_name()).find_map(|name| blobs.index_of(name.as_encoded_bytes()));
        // A cache that has moved must not look unused.
        let spelled = || blobs.index_of(layout::etag_of_path(&route.portable_spelling())?.as_str().as_bytes());
        let blob = blob.or_else(|| spelled().filter(|_| stat.kind == Kind::Link));
        Ok(Content::Odd(Box::new(OddLink { route, stat, blob })))
    }
}

fn depth(name: &Name) -> usize {
    name.as_bytes().iter().filter(|&&byte| byte == b'/').count()
}
