//! Putting a file and its note into a plain folder, for an export and for a download alike.

use std::path::{Path, PathBuf};

use crate::base::control::{Control, NoticeKind};
use crate::base::digest::Wanted;
use crate::base::encoding;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::EtagKind;
use crate::base::parallel::Meter;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::disk::local_dir::{self, Origin};
use crate::fs::{self, Area, Way, hashing};

/// A larger file that is older than its note is taken for unedited, without reading it.
const LARGEST_ALWAYS_HASHED: u64 = 50_000_000;

/// What becomes of a file that is in the way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Replacing {
    Nothing,
    /// One that is not as it was downloaded is set aside first.
    KeepEdits,
    Anything,
}

#[derive(Clone, Copy)]
pub(super) struct PlainFolder<'a>(pub &'a Path);

pub(super) fn in_the_way(target: &Path) -> Error {
    let cause = "something else is there; choose another folder, or ask to overwrite";
    Error::cannot(ErrorKind::AlreadyExists, "export to", target, cause)
}

fn has_hash(path: &Path, origin: &Origin, size: u64, advance: &mut dyn FnMut(u64) -> Result<()>) -> Result<bool> {
    let hash = origin.sha256.as_ref().unwrap_or(&origin.etag);
    Ok(hashing::digest(path, Wanted::to_check_at(&origin.commit, hash, size), 1, advance)?.digests.confirms(hash))
}

impl PlainFolder<'_> {
    pub fn path_of(self, name: &Path) -> PathBuf {
        layout::join(self.0, &[name])
    }

    /// Whether it has a real file of this name and content.
    pub fn has(self, name: &Path, origin: &Origin, size: u64, meter: &Meter) -> Result<bool> {
        let path = self.path_of(name);
        let fits = fs::find_entry(&path)?.is_some_and(|there| there.is_file() && there.size == size);
        Ok(fits && has_hash(&path, origin, size, &mut |bytes| meter.advance(bytes))?)
    }

    /// Renames `ready` into place, and notes what it is. No note ever describes another file than the one beside it.
    pub fn put(
        self,
        ready: &Path,
        name: &Path,
        origin: Option<&Origin>,
        replacing: Replacing,
        control: &Control,
    ) -> Result<()> {
        let target = self.path_of(name);
        let mut there = fs::find_entry(&target)?;
        if there.is_some() && replacing == Replacing::Nothing {
            return Err(in_the_way(&target));
        }
        if let Some(stat) = there.filter(|stat| stat.is_file() && replacing == Replacing::KeepEdits) {
            let name = RepoPath::listed(&encoding::with_slashes(name))?;
            if self.is_edited(&name, &stat, origin, control)? {
                self.set_aside(&name, control)?;
                there = None;
            }
        }
        local_dir::remove_origin(self.0, name)?;
        // A link shares its mode with the cache's file, so it must not take that of the file that it replaces.
        let is_own_file = fs::find_entry(ready)?.is_some_and(|stat| stat.is_file() && stat.hard_links <= 1);
        match there.is_some_and(|stat| stat.is_file()) && is_own_file {
            true => Area::PLAIN.put_file(ready, &target)?,
            false => Area::PLAIN.rename(ready, &target)?,
        }
        origin.map_or(Ok(()), |origin| local_dir::write_origin(self.0, name, origin))
    }

    /// Whether the file is neither what its note says nor what is to replace it, and so may exist nowhere else.
    fn is_edited(self, name: &RepoPath, stat: &fs::Stat, new: Option<&Origin>, control: &Control) -> Result<bool> {
        let note = local_dir::read_note(self.0, name)?;
        if let Some((noted, Some(written))) = &note
            && stat.modified as f64 / 1e9 <= *written
            && (stat.size > LARGEST_ALWAYS_HASHED || noted.etag.kind() == EtagKind::Opaque)
        {
            return Ok(false);
        }
        for origin in note.as_ref().map(|(noted, _)| noted).into_iter().chain(new) {
            if has_hash(&self.path_of(name.as_path()), origin, stat.size, &mut |_| control.cancel.check())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn set_aside(self, name: &RepoPath, control: &Control) -> Result<()> {
        let (path, aside) = (self.path_of(name.as_path()), local_dir::new_place_for_edit(self.0, name));
        if matches!(fs::way(self.0, &aside)?, Way::ThroughLink) {
            let cause = "one of its folders is a link, which may lead elsewhere; make that a real folder";
            return Err(Error::cannot(ErrorKind::AlreadyExists, "keep an edited file as", &aside, cause));
        }
        Area::PLAIN.rename(&path, &aside)?;
        let message = format_args!("{} was edited; that version is now {}", path.display(), aside.display());
        control.notify(NoticeKind::SetAside, Some(name), message);
        Ok(())
    }
}
