//! An index of links across repos: those to each shared file, and the paths that non-standard links pass through.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::result::Scan;
use super::route::Route;
use crate::base::names::hash::XetHash;

#[derive(Debug, Default)]
pub(crate) struct Users {
    of_shared: HashMap<XetHash, Vec<PathBuf>>,
    of_stops: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl Users {
    pub fn new(scan: &Scan) -> Self {
        let mut users = Self::default();
        for info in scan.repos.iter().filter(|info| !info.is_alias) {
            for blob in info.blobs.list.iter().filter(|blob| blob.link.is_some()) {
                users.add(info.blobs.path(blob), blob.shared(), blob.route());
            }
            for revision in &info.revisions {
                if let Some(route) = &revision.route {
                    users.add(revision.path().to_owned(), None, Some(route));
                }
                for file in revision.entries().filter(|file| file.route().is_some()) {
                    users.add(file.path(), file.xet_hash(), file.route());
                }
            }
        }
        for link in &scan.unknown_links {
            users.add(link.path.clone(), link.route.shared.as_ref(), Some(&link.route));
        }
        users
    }

    fn add(&mut self, link: PathBuf, shared: Option<&XetHash>, route: Option<&Route>) {
        for stop in route.iter().flat_map(|route| &route.stops) {
            self.of_stops.entry(stop.clone()).or_default().push(link.clone());
        }
        if let Some(hash) = shared {
            self.of_shared.entry(hash.clone()).or_default().push(link);
        }
    }

    /// Every link that led to the shared file, listed in its manifest or not.
    pub fn of_shared(&self, hash: &XetHash) -> &[PathBuf] {
        self.of_shared.get(hash).map_or(&[], Vec::as_slice)
    }

    /// A link from elsewhere that still `exists`, and that removing `path` would break.
    pub fn broken_by_removing(&self, path: &Path, exists: impl Fn(&Path) -> bool) -> Option<&Path> {
        if self.of_stops.is_empty() {
            return None;
        }
        let from_here = self.of_stops.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        let within = from_here.take_while(|(stop, _)| stop.starts_with(path)).map(|(_, links)| links);
        let above = path.ancestors().skip(1).filter_map(|folder| self.of_stops.get(folder));
        within.chain(above).flatten().map(PathBuf::as_path).find(|link| !link.starts_with(path) && exists(link))
    }
}
