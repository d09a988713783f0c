//! Names that are removed unless they are moved into place.

use std::hash::BuildHasher;
use std::hash::RandomState;

use std::path::{Path, PathBuf};

use crate::base::error::{Context, Result};

/// A name that is removed unless it is moved into place.
pub struct Temporary {
    path: PathBuf,
}

impl Temporary {
    pub fn at(path: PathBuf) -> Self {
        Self { path }
    }

    /// A second name for the file at `original`.
    pub fn hard_link(path: PathBuf, original: &Path) -> Result<Self> {
        std::fs::hard_link(original, &path).at("make a hard link to", original)?;
        Ok(Self::at(path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // Also after a rename, which does nothing when both names are one file.
        let _ = std::fs::remove_file(&self.path);
    }
}

/// Eight random hex digits, which also differ between a process and its fork.
pub fn unique_suffix() -> String {
    format!("{:08x}", RandomState::new().hash_one(std::process::id()) as u32)
}
