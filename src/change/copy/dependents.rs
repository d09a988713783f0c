//! The destination's links into the source, which it has when the source is one of its layers.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::destination::DestinationCache;
use super::prepare::corrupt;
use super::selection::RepoToCopy;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::hash::EtagKind;
use crate::change::plan::item::Item;
use crate::fs::{self, hashing};
use crate::read::cache::Cache;
use crate::read::scan::run::ScanOptions;
use crate::write::unshare;

/// Gives content of its own to each blob of the destination whose link the `removal` from `source` would break.
pub(super) fn free_from_source(
    to: &DestinationCache,
    source: &Cache,
    repos: &[RepoToCopy],
    removal: &[Item],
    control: &Control,
) -> Result<()> {
    let real_root = fs::future_real_path(source.root());
    let inside = removal.iter().filter(|item| item.is_change()).flat_map(|item| item.path.strip_prefix(source.root()));
    let going: HashSet<PathBuf> = inside.map(|path| real_root.join(path)).collect();
    if going.is_empty() {
        return Ok(());
    }
    let goes = |path: &Path| path.ancestors().any(|above| going.contains(above));
    let mut copied = HashMap::new();
    for source_repo in repos {
        copied.extend(
            source_repo.contents.iter().filter_map(|content| Some((content.etag.as_ref()?, (source_repo, content)))),
        );
    }
    let scan = to.cache.scan(&ScanOptions::new(), &Control::new().with_cancel(&control.cancel))?;
    for info in scan.repos().iter().filter(|info| !info.is_alias) {
        for (etag, blob) in info.blobs.list.iter().filter_map(|blob| Some((blob.etag()?, blob))) {
            let Some(target) = blob.route().map(|route| route.target.as_path()) else { continue };
            let (Ok(entry), Ok(real)) = (fs::locate(target), target.canonicalize()) else { continue };
            if !goes(&entry) && !goes(&real) {
                continue;
            }
            // What has just arrived needs only a second name.
            let arrived = copied.get(&etag).and_then(|(source_repo, content)| {
                let folder = to.folder(&source_repo.repo);
                to.own_file(&folder, &folder.blob(&etag), content.size)
            });
            let is_copied = arrived.is_none() && !to.may_hard_link && etag.kind() != EtagKind::Opaque;
            if is_copied && !hashing::has_etag(&real, &etag, &mut |_| control.cancel.check())? {
                return Err(corrupt(&real));
            }
            let _hold = to.cache.hold(info.repo(), control)?;
            unshare::from_file(&info.folder, &arrived.unwrap_or(real), &etag)?;
        }
    }
    Ok(())
}
