//! Finding out, before anything moves, whether this user may finish a removal.

use std::path::Path;

use crate::base::error::{Context, Result};
use crate::base::limits::MAX_REMOVAL_DEPTH;
use crate::base::names::hash::Commit;
use crate::change::plan::execution::Outcome;
use crate::change::plan::item::{Item, ItemKind};
use crate::disk::layout::RepoFolder;
use crate::fs;

/// Fails when the system would refuse to remove `top` with all in it.
fn require_removable(top: &Path) -> Result<()> {
    let Some(stat) = fs::find_entry(top)? else { return Ok(()) };
    fs::require_removable(top).at("remove", top)?;
    let entries = walkdir::WalkDir::new(top).max_depth(MAX_REMOVAL_DEPTH).into_iter().flatten();
    for folder in entries.take_while(|_| stat.kind == fs::Kind::Folder).filter(|entry| entry.file_type().is_dir()) {
        fs::if_present(fs::require_writable(folder.path())).at("remove", folder.path())?;
    }
    Ok(())
}

/// Fails when the system would refuse this step.
pub(super) fn check(folder: &RepoFolder, item: &Item) -> Outcome<()> {
    match item.kind {
        ItemKind::Repo => {
            fs::if_present(fs::require_writable(&item.path)).at("remove", &item.path)?;
        }
        ItemKind::Revision | ItemKind::File | ItemKind::Ref | ItemKind::Blob => require_removable(&item.path)?,
        _ => {}
    }
    if let Some(commit) = item.commit.as_deref().and_then(Commit::from_hex).filter(|_| item.kind == ItemKind::Revision)
    {
        require_removable(&folder.tree(&commit))?;
        require_removable(&folder.absences(&commit))?;
    }
    Ok(())
}
