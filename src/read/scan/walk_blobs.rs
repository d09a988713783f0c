//! Reading a repo's `blobs/`: one `stat` for each, however many snapshots link it.

use super::blobs::{Blob, BlobLink, Blobs, prefix};
use super::findings::{Findings, WarningKind};
use super::walk::RepoWalk;
use crate::base::{encoding, parallel};
use crate::disk::layout;
use crate::fs::{self, Dir, Kind, Name, Stat};

impl RepoWalk<'_> {
    pub fn blobs(&self, repo_dir: &Dir, is_link: bool, findings: &mut Findings) -> Blobs {
        let path = self.folder.blobs();
        let mut blobs = Blobs { folder: Name::new(&path), ..Blobs::default() };
        let opened = repo_dir.open_child(&Name::new(layout::BLOBS));
        let Some((dir, entries)) = findings.list(opened, Some(self.repo), || path.clone()) else { return blobs };
        blobs.list.reserve_exact(entries.len());
        for fs::Entry { name, kind } in entries {
            let bytes = name.as_bytes();
            if matches!(kind, Kind::Folder | Kind::Other) {
                findings.warn(WarningKind::UnknownEntry, Some(self.repo), path.join(name.as_path()), "is not a file");
            } else if layout::is_partial(bytes) {
                findings.partial(Some(self.repo), path.join(name.as_path()));
            } else if !fs::is_litter(bytes) && !bytes.ends_with(b".lock") {
                blobs.list.push(Blob { name, stat: Stat { kind, ..Stat::NOTHING }, link: None });
            }
        }
        let reaches_store = self.walk.has_store && !self.is_link && !is_link;
        let found = parallel::for_runs(&mut blobs.list, self.walk.cache.threads(), |run| {
            let mut findings = Findings::default();
            for blob in run.iter_mut().take_while(|_| !self.walk.cancel.is_cancelled()) {
                let examined = self.examine_blob(&dir, blob, reaches_store);
                let stat = findings.read(examined, Some(self.repo), || path.join(blob.name.as_path()));
                if let Some(cause) = stat.and(blob.route()).and_then(|route| route.obstacle.as_ref()) {
                    findings.unreadable(Some(self.repo), path.join(blob.name.as_path()), cause);
                }
                blob.stat = stat.unwrap_or(Stat::NOTHING);
            }
            findings
        });
        found.into_iter().for_each(|found| findings.absorb(found));
        blobs.list.retain(|blob| matches!(blob.stat.kind, Kind::File | Kind::Link));
        blobs.list.sort_unstable_by(|a, b| a.name.as_bytes().cmp(b.name.as_bytes()));
        blobs.prefixes = blobs.list.iter().map(|blob| prefix(blob.name.as_bytes())).collect();
        blobs
    }

    fn examine_blob(&self, dir: &Dir, blob: &mut Blob, reaches_store: bool) -> std::io::Result<Stat> {
        if blob.stat.kind == Kind::File {
            // It may have been swapped for a link since it was listed.
            match dir.stat_entry(&blob.name)? {
                stat if stat.kind == Kind::Link => {}
                stat => return Ok(stat),
            }
        }
        let mut buffer = [0; layout::LINK_BUFFER];
        let target = match dir.read_link(&blob.name, &mut buffer) {
            Err(error) => {
                return dir.stat_entry(&blob.name).and_then(|stat| if stat.is_file() { Ok(stat) } else { Err(error) });
            }
            Ok(target) => target,
        };
        let target = encoding::path_from_bytes(target);
        let hash =
            layout::shared_of_path(target).filter(|hash| reaches_store && target == layout::link_to_shared(hash));
        let odd = || BlobLink::Odd(self.follow(&self.folder.blobs().join(blob.name.as_path())));
        blob.link = Some(Box::new(hash.map_or_else(odd, BlobLink::Shared)));
        fs::if_present(dir.stat(&blob.name))?.filter(Stat::is_file).map_or_else(|| dir.stat_entry(&blob.name), Ok)
    }
}
