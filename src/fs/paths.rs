//! Queries about a path: what is there, where it really lies, and how much space is free.

use std::io::{self};
use std::path::{Component, Path, PathBuf};

use super::entry::{Kind, Stat, if_present};
use super::platform::{stat, stat_entry};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::size::human_size;

/// What `path` leads to, if anything.
pub fn find(path: &Path) -> Result<Option<Stat>> {
    if_present(stat(path)).at("read", path)
}

/// What `path` itself is, if anything.
pub fn find_entry(path: &Path) -> Result<Option<Stat>> {
    if_present(stat_entry(path)).at("read", path)
}

pub fn is_folder(path: &Path) -> Result<bool> {
    Ok(find(path)?.is_some_and(|stat| stat.kind == Kind::Folder))
}

/// The real path of the entry itself: links on the way to it are resolved, and one at the end is not.
pub fn locate(path: &Path) -> io::Result<PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(parent.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

/// Fails when the disk that holds, or will hold, `folder` is known to lack `needed` bytes.
pub fn require_space(folder: &Path, needed: u64, doing: &dyn std::fmt::Display) -> Result<()> {
    let Some(free) = free_space(folder).filter(|free| needed > *free) else { return Ok(()) };
    let (needed, free) = (human_size(needed), human_size(free));
    let message = format!("cannot {doing}: {needed} needed, {free} free on {}", folder.display());
    Err(Error::new(ErrorKind::NoSpace, message).with_path(folder))
}

/// The path that the link at `link` spells with `target`, without asking the file system.
pub fn beside(link: &Path, target: &Path) -> PathBuf {
    let mut path = link.parent().unwrap_or(link).to_owned();
    for part in target.components() {
        match part {
            Component::ParentDir => drop(path.pop()),
            Component::CurDir => {}
            part => path.push(part),
        }
    }
    path
}

/// The bytes that this user may still write to the disk on which `folder` is or will be.
pub fn free_space(folder: &Path) -> Option<u64> {
    let space = folder.ancestors().find_map(|above| fs2::statvfs(above).ok())?;
    // Some network file systems report no sizes at all.
    (space.total_space() > 0).then(|| space.available_space())
}

/// The real path that `path` has, or will have once its missing folders are made.
pub fn future_real_path(path: &Path) -> PathBuf {
    let real = |above: &Path| Some((above.canonicalize().ok()?, path.strip_prefix(above).ok()?));
    path.ancestors().find_map(real).map_or_else(|| path.to_owned(), |(real, rest)| beside(&real.join("-"), rest))
}

/// Whether two paths are, or will be, on one file system.
pub fn is_same_disk(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    let disk = |path: &Path| {
        path.ancestors().find_map(|above| above.metadata().ok()).map(|it| std::os::unix::fs::MetadataExt::dev(&it))
    };
    #[cfg(windows)]
    let disk = |path: &Path| future_real_path(path).components().next().map(|drive| drive.as_os_str().to_owned());
    disk(first) == disk(second)
}

/// Whether two paths lead to one file or folder, be it through links, hard links or mounts.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    match (stat(first), stat(second)) {
        (Ok(_), Ok(_)) if cfg!(windows) => future_real_path(first) == future_real_path(second),
        (Ok(one), Ok(other)) => one.inode == other.inode && is_same_disk(first, second),
        _ => false,
    }
}
