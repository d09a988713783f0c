//! The two folders beside the cache: libraries' assets, and what `hf_xet` keeps.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::base::control::Control;
use crate::base::encoding;
use crate::base::error::{Context, Error, Result};
use crate::base::limits::MAX_REMOVAL_DEPTH;
use crate::base::location::Folder;
use crate::base::repo_path::RepoPath;
use crate::fs;
use crate::read::cache::Cache;

/// What `hf_xet` can make again. The Xet folder may be any folder that the user named, so nothing else is touched.
const XET_CONTENTS: [&str; 3] = ["shard-cache", "staging", "chunk-cache"];
const ASSET_DEPTH: usize = 3;

/// A folder, and what it holds. Links are not followed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FolderUsage {
    /// `library/namespace/subfolder` for assets, and the environment for Xet.
    pub name: String,
    /// The folder.
    pub path: PathBuf,
    /// The bytes of its files.
    pub size: u64,
    /// How many files it holds.
    pub file_count: usize,
    /// When any of its files was last written. With no file, when it was itself.
    pub last_modified: SystemTime,
}

/// Spells one part as Python's `cached_assets_path` does.
fn asset_part(what: &str, name: &str) -> Result<String> {
    let part = name.replace([' ', '/', '\\'], "--");
    match RepoPath::new(&part) {
        Ok(_) => Ok(part),
        Err(_) => Err(Error::invalid(what, name, "it must be usable as one folder's name")),
    }
}

/// The entries down to `depth` below `top`, without what vanishes meanwhile.
fn walk(top: &Path, depth: usize, follows_top: bool) -> impl Iterator<Item = Result<walkdir::DirEntry>> {
    let entries = WalkDir::new(top).follow_root_links(follows_top).max_depth(depth).sort_by_file_name().into_iter();
    let present =
        entries.filter(|entry| !entry.as_ref().is_err_and(|error| error.io_error().is_some_and(fs::is_missing)));
    present.map(|entry| entry.at("list", top))
}

fn usage(top: &Path, folder: &Path, parts: &[PathBuf], control: &Control) -> Result<FolderUsage> {
    let (mut size, mut file_count, mut modified) = (0, 0, None);
    for entry in parts.iter().flat_map(|part| walk(part, MAX_REMOVAL_DEPTH, false)) {
        control.cancel.check()?;
        let entry = entry?;
        if entry.file_type().is_file()
            && !fs::is_litter(entry.file_name().as_encoded_bytes())
            && let Some(stat) = fs::find_entry(entry.path())?
        {
            (size, file_count, modified) = (size + stat.size, file_count + 1, modified.max(Some(stat.modified)));
        }
    }
    let modified = modified.or(fs::find_entry(folder)?.map(|stat| stat.modified)).unwrap_or_default();
    let name =
        String::from_utf8_lossy(&encoding::with_slashes(folder.strip_prefix(top).unwrap_or(folder))).into_owned();
    Ok(FolderUsage { name, path: folder.to_owned(), size, file_count, last_modified: fs::system_time(modified) })
}

fn remove(top: &Path, path: &Path, control: &Control) -> Result<u64> {
    let fs::Way::Open(entry) = fs::way(top, path)? else { return Ok(0) };
    let freed = entry.remove_until(&control.cancel)?.unwrap_or(0);
    fs::remove_empty_parents(top, path);
    Ok(freed)
}

impl Cache {
    /// The folder in which a library keeps files of its own, as Python's `cached_assets_path` gives it. It is created.
    ///
    /// The namespace and the subfolder default to `default`.
    pub fn asset_path(&self, library: &str, namespace: Option<&str>, subfolder: Option<&str>) -> Result<PathBuf> {
        let path = self.assets_below(library, namespace.or(Some("default")), subfolder.or(Some("default")))?;
        fs::Area::new(&path).create_folders(&path)?;
        Ok(path)
    }

    fn assets_below(&self, library: &str, namespace: Option<&str>, subfolder: Option<&str>) -> Result<PathBuf> {
        let mut path = self.folder(Folder::Assets)?.value.join(asset_part("library", library)?);
        match (namespace, subfolder) {
            (None, Some(name)) => return Err(Error::invalid("subfolder", name, "it needs a namespace")),
            _ => path.extend(namespace.map(|name| asset_part("namespace", name)).transpose()?),
        }
        path.extend(subfolder.map(|name| asset_part("subfolder", name)).transpose()?);
        Ok(path)
    }

    /// Every `library/namespace/subfolder` of the assets, sorted.
    pub fn list_assets(&self, control: &Control) -> Result<Vec<FolderUsage>> {
        let (top, mut found) = (&self.folder(Folder::Assets)?.value, Vec::new());
        for entry in walk(top, ASSET_DEPTH, true) {
            let entry = entry?;
            // A file or a link higher up is listed too, so that the sizes add up.
            let is_leaf = entry.depth() == ASSET_DEPTH || (entry.depth() > 0 && !entry.file_type().is_dir());
            if is_leaf && !fs::is_litter(entry.file_name().as_encoded_bytes()) {
                found.push(usage(top, entry.path(), &[entry.path().to_owned()], control)?);
            }
        }
        Ok(found)
    }

    /// Removes a library's assets: all, those of one namespace, or one subfolder. Gives the bytes freed.
    ///
    /// What does not exist, or lies behind a link, frees nothing. A cancel leaves the files that were not reached.
    pub fn remove_assets(
        &self,
        library: &str,
        namespace: Option<&str>,
        subfolder: Option<&str>,
        control: &Control,
    ) -> Result<u64> {
        remove(&self.folder(Folder::Assets)?.value, &self.assets_below(library, namespace, subfolder)?, control)
    }

    /// What [`clear_xet`](Self::clear_xet) would free in each environment of the Xet folder, sorted.
    pub fn list_xet(&self, control: &Control) -> Result<Vec<FolderUsage>> {
        let (top, mut found) = (&self.folder(Folder::Xet)?.value, Vec::new());
        for entry in walk(top, 1, true) {
            let entry = entry?;
            let parts = XET_CONTENTS.map(|name| entry.path().join(name));
            if entry.depth() == 1 && entry.file_type().is_dir() && parts.iter().any(|part| part.is_dir()) {
                found.push(usage(top, entry.path(), &parts, control)?);
            }
        }
        Ok(found)
    }

    /// Removes what `hf_xet` keeps to speed up uploads, for one environment or for all. Gives the bytes freed.
    pub fn clear_xet(&self, environment: Option<&str>, control: &Control) -> Result<u64> {
        let (top, mut freed) = (&self.folder(Folder::Xet)?.value, 0);
        for found in self.list_xet(control)?.iter().filter(|found| environment.is_none_or(|name| name == found.name)) {
            for part in XET_CONTENTS {
                freed += remove(top, &found.path.join(part), control)?;
            }
        }
        Ok(freed)
    }
}
