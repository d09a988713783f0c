//! Putting a file or a link in place, so that a reader sees the old one or the new one.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Result;
use crate::error::Context;

/// A name that is removed unless it is moved into place.
pub struct Temporary {
    path: PathBuf,
}

impl Temporary {
    pub fn at(path: PathBuf) -> Self {
        Self { path }
    }

    /// A new file that holds `bytes`, on disk.
    pub fn holding(path: PathBuf, bytes: &[u8]) -> Result<Self> {
        let mut file = super::with_parent(&path, || File::create_new(&path)).at("create", &path)?;
        let temporary = Self::at(path);
        file.write_all(bytes).and_then(|()| super::sync(&file)).at("write", &temporary.path)?;
        Ok(temporary)
    }

    /// A second name for the file at `original`.
    pub fn hard_link(path: PathBuf, original: &Path) -> Result<Self> {
        std::fs::hard_link(original, &path).at("make a hard link to", original)?;
        Ok(Self::at(path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn replace(self, destination: &Path) -> Result<()> {
        rename(&self.path, destination)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // Also after a rename, which does nothing when both names are one file.
        let _ = std::fs::remove_file(&self.path);
    }
}

/// Renames, making the destination's folder if need be.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    super::with_parent(to, || super::rename_over(from, to)).at("write", to)
}

/// Makes `link` point at `target`, through `temporary` if something has that name already.
pub fn set_link(target: &Path, link: &Path, temporary: PathBuf) -> Result<()> {
    match super::with_parent(link, || super::symlink(target, link)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        result => return result.at("link", link),
    }
    if std::fs::read_link(link).is_ok_and(|current| current == target) {
        return Ok(());
    }
    super::symlink(target, &temporary).at("link", link)?;
    Temporary::at(temporary).replace(link)
}
