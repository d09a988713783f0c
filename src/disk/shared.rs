//! The shared store: one copy of each large file, linked from every repo that has it.

use std::path::Path;
use std::time::Duration;

use super::layout::{self, Layout};
use crate::base::control::Control;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::{Etag, XetHash};
use crate::fs::{self, Kind, Lock, LockMode};

const MARKER: &[u8] = b"1\n";
/// The shared store's locks guard a few renames, and sharing is never worth a long wait.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// What the root's `blobs/` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreState {
    /// Missing or empty: a shared store can be made.
    Unmade,
    Ours,
    /// Somebody else's: never read, never changed.
    Foreign,
}

pub fn state(layout: &Layout) -> Result<StoreState> {
    let store = layout.store();
    match fs::find_entry(&store)?.map(|stat| stat.kind) {
        None => return Ok(StoreState::Unmade),
        Some(Kind::Folder) => {}
        Some(_) => return Ok(StoreState::Foreign),
    }
    let marker = layout.store_marker();
    if let Some(stat) = fs::find_entry(&marker)? {
        let is_ours = stat.is_file()
            && stat.size == MARKER.len() as u64
            && fs::read_bounded(&marker, stat.size)?.as_deref() == Some(MARKER);
        return Ok(if is_ours { StoreState::Ours } else { StoreState::Foreign });
    }
    let entries = fs::Dir::open(&store).and_then(|mut dir| dir.entries()).at("list", &store)?;
    if entries.iter().any(|entry| entry.name.as_str() == layout::STORE_MARKER) {
        // Another client made it just now.
        return state(layout);
    }
    let is_harmless = |name| fs::is_litter(name) || layout::is_temporary(name);
    let is_empty = entries.iter().all(|entry| is_harmless(entry.name.as_bytes()));
    Ok(if is_empty { StoreState::Unmade } else { StoreState::Foreign })
}

pub(super) fn lock(layout: &Layout, path: &Path, control: &Control) -> Result<Lock> {
    // A caller who does not wait for a download still waits a moment for a rename.
    let timeout = control.lock_timeout.clamp(Duration::from_secs(1), LONGEST_WAIT);
    Lock::acquire(layout.area(), path, LockMode::Store, timeout, &control.cancel)
}

/// Makes a folder that whoever may write to the root may write to.
fn create_like_root(layout: &Layout, folder: &Path) -> Result<()> {
    layout.area().create_folders(folder)?;
    // Its maker may have been killed before it set the mode. Only the owner can make up for that.
    fs::inherit_folder(folder, true);
    Ok(())
}

/// Makes sure that the shared store, and the folder of `hash` in it, exist.
pub fn prepare(layout: &Layout, hash: &XetHash, control: &Control) -> Result<()> {
    if state(layout)? != StoreState::Ours {
        let _lock = lock(layout, &layout.store_lock(), control)?;
        match state(layout)? {
            StoreState::Ours => {}
            StoreState::Foreign => return Err(foreign(layout)),
            StoreState::Unmade => {
                create_like_root(layout, &layout.store())?;
                let marker = layout
                    .area()
                    .create_temporary(layout::temporary_in(&layout.locks()), &|out| out.write_all(MARKER))?;
                fs::seal(marker.path(), layout.root(), &layout.store()).at("write", marker.path())?;
                layout.area().rename(marker.path(), &layout.store_marker())?;
            }
        }
    }
    create_like_root(layout, &layout.shared_folder(hash))
}

pub fn foreign(layout: &Layout) -> Error {
    let cause = "it is not a shared store of a version that this library knows";
    Error::cannot(ErrorKind::Unsupported, "share files in", &layout.store(), cause)
}

/// The shared file that some repo links under `etag`, looking at no more than `budget` repos.
pub fn find_by_etag(layout: &Layout, etag: &Etag, budget: usize) -> Option<XetHash> {
    let folders = std::fs::read_dir(layout.root()).ok()?.take(budget).flatten();
    folders
        .filter_map(|folder| std::fs::read_link(folder.path().join(layout::BLOBS).join(etag.as_str())).ok())
        .find_map(|target| layout::shared_of_path(&target))
}
