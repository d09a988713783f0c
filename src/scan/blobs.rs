//! A repo's `blobs/`: one `stat` for each, however many snapshots link it.

use std::path::PathBuf;

use super::findings::Findings;
use super::repo::RepoWalk;
use super::route::Route;
use crate::fs::{self, Dir, Kind, Name, Stat};
use crate::sort::{self, Sort};
use crate::{Etag, WarningKind, XetHash, layout, parallel};

#[derive(Debug)]
pub(crate) struct Blob {
    pub name: Name,
    /// Of the content. For a link that leads to no file, of the link.
    pub stat: Stat,
    pub link: Option<Box<BlobLink>>,
}

#[derive(Debug)]
pub(crate) enum BlobLink {
    /// The layout's own link into the store.
    Shared(XetHash),
    Odd(Route),
}

impl Blob {
    pub fn etag(&self) -> Option<Etag> {
        Etag::from_file_name(self.name.as_str())
    }

    pub fn has_etag(&self) -> bool {
        crate::names::is_etag(self.name.as_bytes())
    }

    pub fn route(&self) -> Option<&Route> {
        if let BlobLink::Odd(route) = self.link.as_deref()? { Some(route) } else { None }
    }

    pub fn shared(&self) -> Option<&XetHash> {
        match self.link.as_deref()? {
            BlobLink::Shared(hash) => Some(hash),
            BlobLink::Odd(route) => route.shared.as_ref(),
        }
    }

    pub fn size(&self) -> u64 {
        if self.stat.is_file() { self.stat.size } else { 0 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Blobs {
    pub folder: Name,
    /// Sorted by name.
    pub list: Vec<Blob>,
    /// The start of each name, so that a search among many touches little memory.
    prefixes: Vec<u64>,
}

impl Blobs {
    pub fn index_of(&self, name: &[u8]) -> Option<usize> {
        let prefix = sort::prefix(name);
        let first = self.prefixes.partition_point(|&other| other < prefix);
        // Hashes differ within their prefix. A mirror's etags may not.
        let is_unique = self.prefixes.get(first + 1) != Some(&prefix);
        let candidates = self.list.get(first..if is_unique { first + 1 } else { self.list.len() })?;
        Some(first + candidates.binary_search_by(|blob| blob.name.as_bytes().cmp(name)).ok()?)
    }

    pub fn path(&self, blob: &Blob) -> PathBuf {
        layout::join(self.folder.as_path(), &[blob.name.as_path()])
    }
}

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
            } else if !layout::is_litter(bytes) && !bytes.ends_with(b".lock") {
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
        blobs.list.order_by_name(|blob| blob.name.as_bytes());
        blobs.prefixes = blobs.list.iter().map(|blob| sort::prefix(blob.name.as_bytes())).collect();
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
        let target = fs::path_from_bytes(target);
        let hash =
            layout::shared_of_path(target).filter(|hash| reaches_store && target == layout::link_to_shared(hash));
        let odd = || BlobLink::Odd(self.follow(&self.folder.blobs().join(blob.name.as_path())));
        blob.link = Some(Box::new(hash.map_or_else(odd, BlobLink::Shared)));
        fs::if_present(dir.stat(&blob.name))?.filter(Stat::is_file).map_or_else(|| dir.stat_entry(&blob.name), Ok)
    }
}
