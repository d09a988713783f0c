//! Removal that never follows a link. Each folder below the root is opened from its parent, so a link that is swapped
//! in meanwhile is not followed either.

use std::io;
use std::path::{Component, Path};

use super::entry::{Kind, Name, if_present, is_litter};
use super::platform::Dir;
use crate::base::control::Cancel;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_REMOVAL_DEPTH;

/// A path below a root, reached through real folders only.
pub struct Beneath<'a> {
    parent: Dir,
    name: Name,
    path: &'a Path,
}

/// What lies on the way from a root to a path.
pub enum Way<'a> {
    Open(Beneath<'a>),
    Missing,
    ThroughLink,
}

pub fn way<'a>(root: &Path, path: &'a Path) -> Result<Way<'a>> {
    let below = path.strip_prefix(root).unwrap_or(path);
    let names: Option<Vec<Name>> =
        below.components().map(|part| matches!(part, Component::Normal(_)).then(|| Name::new(part))).collect();
    let Some((name, folders)) = names.as_deref().and_then(<[Name]>::split_last) else {
        return Err(Error::cannot(ErrorKind::Internal, "change", path, "it is not inside the cache"));
    };
    let Some(mut parent) = if_present(Dir::open(root)).at("open", root)? else { return Ok(Way::Missing) };
    for folder in folders {
        parent = match if_present(parent.open_real(folder)).at("open the folder of", path)? {
            Some(child) => child,
            None if parent.stat_entry(folder).is_ok_and(|stat| stat.kind == Kind::Link) => return Ok(Way::ThroughLink),
            None => return Ok(Way::Missing),
        };
    }
    Ok(Way::Open(Beneath { parent, name: name.clone(), path }))
}

impl Beneath<'_> {
    /// Removes a file, a link, or a folder with all in it. Gives the bytes freed, or `None` if it was gone.
    pub fn remove(&self) -> Result<Option<u64>> {
        self.remove_until(&Cancel::new())
    }

    /// Like [`remove`](Self::remove), but a cancel stops it partway.
    pub fn remove_until(&self, cancel: &Cancel) -> Result<Option<u64>> {
        let removed = remove_entry(&self.parent, &self.name, 0, cancel);
        removed.at("remove", self.path).or_else(|error| cancel.check().and(Err(error)))
    }
}

/// Removes whatever `path` is, unless it lies behind a link. Gives the bytes freed.
pub fn remove_beneath(root: &Path, path: &Path) -> Result<u64> {
    match way(root, path)? {
        Way::Open(entry) => Ok(entry.remove()?.unwrap_or(0)),
        Way::Missing | Way::ThroughLink => Ok(0),
    }
}

/// Removes the folders above `path` that are now empty, up to but not including `top`.
pub fn remove_empty_parents(top: &Path, path: &Path) {
    for folder in path.ancestors().skip(1).take_while(|folder| *folder != top && folder.starts_with(top)) {
        if std::fs::remove_dir(folder).is_err() {
            break;
        }
    }
}

fn remove_entry(parent: &Dir, name: &Name, depth: usize, cancel: &Cancel) -> io::Result<Option<u64>> {
    if cancel.is_cancelled() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    let Some(stat) = if_present(parent.stat_entry(name))? else { return Ok(None) };
    if stat.kind != Kind::Folder {
        // Litter is in no size, so it is in no freed size.
        let freed = if is_litter(name.as_bytes()) { 0 } else { stat.freed_by_removal() };
        return Ok(if_present(parent.remove_file(name))?.map(|()| freed));
    }
    if depth >= MAX_REMOVAL_DEPTH {
        let cause = format!("its folders nest more than {MAX_REMOVAL_DEPTH} deep");
        return Err(io::Error::new(io::ErrorKind::InvalidFilename, cause));
    }
    let Some(mut folder) = if_present(parent.open_real(name))? else { return Ok(None) };
    let mut freed = 0;
    for entry in folder.entries()? {
        freed += remove_entry(&folder, &entry.name, depth + 1, cancel)?.unwrap_or(0);
    }
    if_present(parent.remove_folder(name))?;
    Ok(Some(freed))
}
