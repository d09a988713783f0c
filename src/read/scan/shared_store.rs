//! Listing the shared store.

use std::collections::HashSet;

use super::findings::{Findings, WarningKind};
use crate::base::names::hash::XetHash;
use crate::base::parallel;
use crate::disk::layout::{self, Layout};
use crate::disk::shared::{self, StoreState};
use crate::fs::{self, Dir, Kind, Stat};

#[derive(Debug)]
pub(crate) struct SharedFile {
    pub hash: XetHash,
    pub stat: Stat,
}

#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<SharedFile>,
    pub orphan_manifests: Vec<XetHash>,
}

/// Whether the root has a shared store that may be read.
pub(super) fn exists(layout: &Layout, findings: &mut Findings) -> bool {
    let (kind, problem) = match shared::state(layout) {
        Ok(StoreState::Ours) => return true,
        Ok(StoreState::Unmade) => return false,
        Ok(StoreState::Foreign) if matches!(fs::find(&layout.store()), Ok(None)) => {
            findings.unplugged(None, layout.store());
            return false;
        }
        Ok(StoreState::Foreign) => (WarningKind::ForeignStore, "is not a shared store of a known version".to_owned()),
        Err(error) => (WarningKind::Unreadable, format!("cannot be used: {error}")),
    };
    findings.warn(kind, None, layout.store(), problem);
    false
}

pub(super) fn list(layout: &Layout, threads: usize, has_store: bool, findings: &mut Findings) -> Listing {
    let (store, mut listing) = (layout.store(), Listing::default());
    let listed = has_store.then(|| findings.list(Dir::open(&store), None, || store.clone()));
    let Some((dir, mut folders)) = listed.flatten() else { return listing };
    folders.retain(|entry| entry.kind == Kind::Folder && crate::base::names::text::is_hex(entry.name.as_str(), 2));
    for (part, found) in parallel::map(&folders, threads, |folder| list_folder(layout, &dir, folder)) {
        listing.files.extend(part.files);
        listing.orphan_manifests.extend(part.orphan_manifests);
        findings.absorb(found);
    }
    listing.files.sort_unstable_by(|a, b| a.hash.cmp(&b.hash));
    listing.orphan_manifests.sort_unstable();
    listing
}

fn list_folder(layout: &Layout, store: &Dir, folder: &fs::Entry) -> (Listing, Findings) {
    let (mut listing, mut findings) = (Listing::default(), Findings::default());
    let path = layout.store().join(folder.name.as_path());
    let hash_of = |name: &str| XetHash::from_file_name(name).filter(|hash| hash.prefix() == folder.name.as_str());
    if let Some((dir, entries)) = findings.list(store.open_real(&folder.name), None, || path.clone()) {
        let names: HashSet<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
        for fs::Entry { name, .. } in &entries {
            if let Some(hash) = hash_of(name.as_str()) {
                let stat = findings.read(dir.stat_entry(name), None, || layout.shared_file(&hash));
                listing.files.extend(stat.filter(Stat::is_file).map(|stat| SharedFile { hash, stat }));
            } else if let Some(file) = name.as_str().strip_suffix(layout::MANIFEST_ENDING) {
                listing.orphan_manifests.extend(Some(file).filter(|file| !names.contains(file)).and_then(hash_of));
            } else if layout::is_temporary(name.as_bytes()) {
                findings.partial(None, path.join(name.as_path()));
            }
        }
    }
    (listing, findings)
}
