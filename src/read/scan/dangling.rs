//! Telling a link that is broken for good from one that only leads nowhere just now.

use super::blobs::Blob;
use super::findings::WarningKind;
use super::result::Scan;
use super::revision::FileInfo;
use super::route::Route;
use crate::disk::layout;
use crate::fs;

impl Scan {
    /// Whether a dangling link may work again: when its disk is plugged back in, or after a repair.
    pub(crate) fn may_return(&self, route: &Route) -> bool {
        if route.awaits_layer || route.shared.as_ref().is_some_and(|hash| self.shared_file(hash).is_some()) {
            return true;
        }
        let (layout, target) = (self.cache.layout(), route.target.as_path());
        let existing = target.ancestors().find_map(|above| Some((above, fs::stat_entry(above).ok()?)));
        let Some((nearest, stat)) = existing else { return true };
        let is_behind_dead_link = stat.kind == fs::Kind::Link && nearest != target;
        if route.is_into_layer {
            // The layer is there, and has dropped the file, unless that repo of it is on another disk.
            return is_behind_dead_link;
        }
        if target.starts_with(layout.root()) {
            let is_in_foreign_store = target.starts_with(layout.store())
                && self.warnings().iter().any(|warning| warning.kind == WarningKind::ForeignStore);
            return is_in_foreign_store || is_behind_dead_link;
        }
        // A link to a blob under a top folder that this machine does not have came along from another machine.
        !(nearest.parent().is_none() && layout::etag_of_path(target).is_some())
    }

    /// The same for a dangling entry of a snapshot, by its own link or its blob's.
    pub(crate) fn may_file_return(&self, file: FileInfo) -> bool {
        file.blob().and_then(Blob::route).into_iter().chain(file.route()).any(|route| self.may_return(route))
    }
}
