//! Following a link that does not have the layout's own form.

use std::path::{Path, PathBuf};

use super::repo::RepoWalk;
use crate::fs::{self, Name};
use crate::{XetHash, layout, lookup};

/// As many links in a row as systems follow.
const MAX_HOPS: usize = 40;
/// A snapshot, a blob and a shared file all lie this deep in the root. A link to anything higher uses nothing in it.
const CONTENT_DEPTH: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Route {
    /// What the link spells, made absolute.
    pub target: Name,
    /// The entries of the cache that it passes through, spelled from the root. Removing one would break it.
    pub stops: Vec<PathBuf>,
    /// Whether the last stop is where it ends.
    pub ends_inside: bool,
    /// The shared file where it ends.
    pub shared: Option<XetHash>,
}

impl RepoWalk<'_> {
    pub fn follow(&self, link: &Path) -> Route {
        let mut route = Route::default();
        let mut current = link.to_owned();
        for hop in 0..MAX_HOPS {
            let Ok(target) = current.read_link() else { break };
            if hop == 0 {
                route.target = Name::new(lookup::beside(link, &target));
            }
            route.ends_inside = false;
            let Ok(next) = fs::locate(&current.parent().unwrap_or(&current).join(target)) else { break };
            if let Some(stop) = self.spell_from_root(&next) {
                route.stops.push(stop);
                route.ends_inside = true;
            }
            current = next;
        }
        let end = route.stops.last().filter(|_| route.ends_inside && self.walk.has_store);
        let is_in_store = |hash: &XetHash| end == Some(&self.walk.cache.layout().shared_file(hash));
        route.shared = end.and_then(|end| layout::shared_of_path(end)).filter(is_in_store);
        route
    }

    fn spell_from_root(&self, real: &Path) -> Option<PathBuf> {
        let root = self.walk.cache.root();
        let below = |real_base: Option<&Path>, base: &Path| Some(base.join(real.strip_prefix(real_base?).ok()?));
        let spelled = below(self.walk.real_root(), root).or_else(|| below(self.real_folder(), self.folder.path()))?;
        (spelled.strip_prefix(root).ok()?.components().count() >= CONTENT_DEPTH).then_some(spelled)
    }
}
