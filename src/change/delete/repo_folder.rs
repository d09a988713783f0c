//! Removing a repo's folder, once its revisions and blobs are gone.

use std::path::{Path, PathBuf};

use crate::base::error::{Context, Result};
use crate::base::limits::MAX_REMOVAL_DEPTH;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::Reason;
use crate::disk::layout::{self, RepoFolder};
use crate::fs::{self, Dir, Kind, Stat};
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;

fn entries(folder: &Path) -> Result<Vec<fs::Entry>> {
    if fs::find_entry(folder)?.is_none_or(|stat| stat.kind != Kind::Folder) {
        return Ok(Vec::new());
    }
    Ok(fs::if_present(Dir::open(folder).and_then(|mut dir| dir.entries())).at("list", folder)?.unwrap_or_default())
}

fn is_worthless(entry: &fs::Entry) -> bool {
    entry.kind == Kind::File && (fs::is_litter(entry.name.as_bytes()) || entry.name.as_bytes().ends_with(b".lock"))
}

/// What the layout has no place for, and links that stand for its folders. These go only with a repo that is named.
pub(crate) fn unknown_entries(info: &RepoInfo) -> Result<Vec<PathBuf>> {
    let mut unknown_entries = Vec::new();
    let mut search = |folder: &Path, is_known: &dyn Fn(&fs::Entry) -> bool| {
        let unknown = entries(folder)?.into_iter().filter(|entry| !is_worthless(entry) && !is_known(entry));
        unknown_entries.extend(unknown.map(|entry| folder.join(entry.name.as_path())));
        Ok::<_, crate::base::error::Error>(())
    };
    search(info.path(), &|entry| match entry.kind {
        Kind::Folder => layout::belongs_in_repo(entry.name.as_str()),
        _ => layout::is_own_temporary(entry.name.as_bytes()),
    })?;
    search(&info.folder.blobs(), &|entry| matches!(entry.kind, Kind::File | Kind::Link))?;
    let is_revision = |entry: &fs::Entry| info.revision(&entry.name.as_path().to_string_lossy()).is_some();
    search(&info.folder.snapshots(), &|entry| entry.kind == Kind::Folder || is_revision(entry))?;
    unknown_entries.sort_unstable();
    Ok(unknown_entries)
}

pub(super) fn files_below(top: &Path) -> impl Iterator<Item = Stat> {
    let entries =
        walkdir::WalkDir::new(top).follow_root_links(false).max_depth(MAX_REMOVAL_DEPTH).into_iter().flatten();
    let content = entries.filter(|entry| !fs::is_litter(entry.file_name().as_encoded_bytes()));
    content.filter_map(|entry| fs::stat_entry(entry.path()).ok())
}

/// Removes the folder's bookkeeping, unless it has gained content.
pub(super) fn clear(cache: &Cache, folder: &RepoFolder) -> Outcome<()> {
    let mut worthless = Vec::new();
    for content in [folder.blobs(), folder.snapshots()] {
        for entry in entries(&content)? {
            let path = content.join(entry.name.as_path());
            if !is_worthless(&entry) {
                return Err(Spared::because(Reason::Changed, format_args!("it still holds {}", path.display())));
            }
            worthless.push(path);
        }
    }
    for entry in entries(folder.path())? {
        if is_worthless(&entry) || (entry.kind == Kind::Folder && layout::is_bookkeeping(entry.name.as_str())) {
            worthless.push(folder.path().join(entry.name.as_path()));
        }
    }
    worthless.iter().try_for_each(|path| Ok(fs::remove_beneath(cache.root(), path).map(drop)?))
}

/// Removes only empty folders, so that whatever a client without locks has put there meanwhile stays.
pub(super) fn remove_empty(folder: &RepoFolder) -> Outcome {
    for path in [&folder.blobs(), &folder.snapshots(), folder.path()] {
        let Err(error) = fs::if_present(fs::remove_empty_folder(path)) else { continue };
        // Python hides a repo that has no `snapshots/`.
        let _ = folder.area().create_folders(&folder.snapshots());
        if error.kind() == std::io::ErrorKind::DirectoryNotEmpty {
            return Err(Spared::because(Reason::Changed, format_args!("{} is not empty", path.display())));
        }
        return Err(crate::base::error::Error::io("remove", path, &error).into());
    }
    Ok(0)
}
