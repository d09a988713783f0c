//! On Windows an entry inherits its access from its folder, so there is nothing to set.
//!
//! Nothing is made read-only either, as in Python: such a file could not be replaced or removed.

use std::fs::File;
use std::io;
use std::path::Path;

pub fn inherit_folder(_: &Path, _shares_mode: bool) {}

pub fn inherit_file(_: &File, _: &Path) {}

pub fn inherit_link(_: &Path) {}

pub fn create_inheriting(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn create_with_mode(path: &Path, _mode: u32) -> io::Result<File> {
    File::options().read(true).append(true).create_new(true).open(path)
}

pub fn keep_access(_: &Path, _replaced: &Path) {}

pub fn copy_access(_model: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

pub fn forbid_writes(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn seal(_: &Path, _root: &Path, _folder: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_as_readable(_new: &Path, _old: &Path) -> io::Result<bool> {
    Ok(true)
}

pub fn is_own(_: &Path) -> bool {
    true
}

pub fn require_writable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn require_removable(_: &Path) -> io::Result<()> {
    Ok(())
}
