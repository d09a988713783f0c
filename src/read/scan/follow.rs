//! Following a link that does not have the layout's own form.

use std::io;
use std::path::{Path, PathBuf};

use super::route::Route;
use super::walk::{RepoWalk, Walk};
use crate::base::names::hash::XetHash;
use crate::disk::layout;
use crate::fs::{self, Name};

/// As many links in a row as systems follow.
const MAX_HOPS: usize = 40;
/// A snapshot, a blob and a shared file all lie this deep in the root. A link to anything higher uses nothing in it.
const CONTENT_DEPTH: usize = 3;

/// Spells a real path from the cache's root, when it lies in a repo that is kept elsewhere.
type Respell<'a> = &'a dyn Fn(&Path) -> Option<PathBuf>;

impl RepoWalk<'_> {
    pub fn follow(&self, link: &Path) -> Route {
        self.walk.follow(link, &|real| Some(self.folder.path().join(real.strip_prefix(self.real_folder()?).ok()?)))
    }
}

impl Walk<'_> {
    pub fn follow(&self, link: &Path, respell: Respell) -> Route {
        let mut route = Route::default();
        // A link that has just become a file gives `InvalidInput`.
        let is_obstacle = |error: &io::Error| !fs::is_missing(error) && error.kind() != io::ErrorKind::InvalidInput;
        let failure = self.trace(link, &mut route, respell).err();
        let is_dangling = failure.as_ref().is_some_and(fs::is_missing);
        route.obstacle = failure.filter(is_obstacle);
        if let Some(layer) = self.cache.layer_of(route.target.as_path()).filter(|_| self.cache.is_own(self.store)) {
            // An unplugged disk leaves its mount point behind, empty.
            let is_away = || layer.read_dir().map_or(true, |mut entries| entries.next().is_none());
            (route.is_into_layer, route.awaits_layer) = (true, is_dangling && is_away());
        }
        let end = route.stops.last().filter(|_| route.ends_inside && self.has_store);
        let is_in_store = |hash: &XetHash| end == Some(&self.store.layout().shared_file(hash));
        route.shared = end.and_then(|end| layout::shared_of_path(end)).filter(is_in_store);
        if is_dangling && self.has_store && route.shared.is_none() {
            // A cache that has moved must not look unused.
            let is_stored = |hash: &XetHash| self.store.layout().shared_file(hash).is_file();
            route.shared = layout::shared_of_path(&route.portable_spelling()).filter(is_stored);
        }
        route
    }

    fn trace(&self, link: &Path, route: &mut Route, respell: Respell) -> io::Result<()> {
        let mut current = link.to_owned();
        for hop in 0..MAX_HOPS {
            if hop > 0 && fs::stat_entry(&current)?.kind != fs::Kind::Link {
                break;
            }
            let target = current.read_link()?;
            if hop == 0 {
                (route.spelling, route.target) = (target.clone(), Name::new(fs::beside(link, &target)));
            }
            route.ends_inside = false;
            current = fs::locate(&current.parent().unwrap_or(&current).join(target))?;
            self.real_root().ok_or_else(|| io::Error::other("the root's real path is not known"))?;
            if let Some(stop) = self.spell_from_root(&current, respell) {
                route.stops.push(stop);
                route.ends_inside = true;
            }
        }
        Ok(())
    }

    fn spell_from_root(&self, real: &Path, respell: Respell) -> Option<PathBuf> {
        let root = self.store.root();
        let below_root = || Some(root.join(real.strip_prefix(self.real_root()?).ok()?));
        let spelled = below_root().or_else(|| respell(real))?;
        (spelled.strip_prefix(root).ok()?.components().count() >= CONTENT_DEPTH).then_some(spelled)
    }
}
