//! A person's edit of a cached file. It fails its hash like damage does, but no download brings it back.

use std::io::Read;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::layout::{self, Layout};
use crate::base::control::{Control, NoticeKind};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_EDIT_BYTES;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::fs::{self, Stat};

/// As many bytes as git looks at to tell text from binary data.
const SAMPLE_BYTES: u64 = 8000;

/// Whether the file is text that somebody may have written: in UTF-16, or in any encoding that has no NUL.
pub(crate) fn may_be_edit(path: &Path) -> Result<bool> {
    if fs::find(path)?.is_none_or(|stat| !stat.is_file() || !(1..MAX_EDIT_BYTES).contains(&stat.size)) {
        return Ok(false);
    }
    let (mut start, (file, stat)) = (Vec::new(), fs::open_unnoticed(path).at("read", path)?);
    (&file).take(SAMPLE_BYTES).read_to_end(&mut start).at("read", path)?;
    fs::restore_access_time(&file, &stat);
    Ok(start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") || !start.contains(&0))
}

/// An edited file, and the place for its copy.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub original: PathBuf,
    /// The original, as it was when it was read.
    pub stat: Stat,
    /// Named by the content, so that one edit never takes the place of another, and a second run finds the first's.
    pub copy: PathBuf,
}

impl Edit {
    /// The edit in a file that has failed its hash, and that people know as `name`. This writes nothing.
    pub fn find(layout: &Layout, repo: Option<&Repo>, path: &Path, name: &Path) -> Result<Option<Self>> {
        let Some(stat) = fs::find(path)? else { return Ok(None) };
        if !may_be_edit(path)? {
            return Ok(None);
        }
        let Some(bytes) = fs::read_bounded_as(path, fs::Reading::Unnoticed, MAX_EDIT_BYTES)? else { return Ok(None) };
        let mut hash = Sha256::digest(&bytes);
        loop {
            let copy = layout.edits(repo).join(hex::encode(&hash[..4])).join(name.file_name().unwrap_or_default());
            let is_usable = match fs::find_entry(&copy)? {
                Some(found) if found.size == stat.size => {
                    fs::read_bounded(&copy, MAX_EDIT_BYTES)?.as_ref() == Some(&bytes)
                }
                found => found.is_none(),
            };
            if is_usable {
                return Ok(Some(Self { original: path.to_owned(), stat, copy }));
            }
            // Its owner has gone on working in the earlier copy.
            hash = Sha256::digest(hash);
        }
    }

    /// The edit that would be lost if the file `new` took the place of `old`. Text that was only cut short is none.
    pub fn replaced_by(layout: &Layout, repo: &Repo, (old, new): (&Path, &Path), name: &Path) -> Result<Option<Self>> {
        if !may_be_edit(old)? {
            return Ok(None);
        }
        let Some(text) = fs::read_bounded_as(old, fs::Reading::Unnoticed, MAX_EDIT_BYTES)? else { return Ok(None) };
        let (mut start, (file, _)) = (Vec::new(), fs::open_unnoticed(new).at("read", new)?);
        file.take(text.len() as u64).read_to_end(&mut start).at("read", new)?;
        if start == text { Ok(None) } else { Self::find(layout, Some(repo), old, name) }
    }

    /// Sets it aside, and tells where.
    pub fn set_aside_with_notice(
        &self,
        layout: &Layout,
        repo: &Repo,
        name: &RepoPath,
        control: &Control,
    ) -> Result<()> {
        let place = match self.set_aside(layout) {
            Err(error) if error.kind() == ErrorKind::NoSpace => self.link_aside(layout).map_err(|_| error)?,
            copied => copied.map(|()| self.copy.clone())?,
        };
        let message = format_args!("{name} of {repo} was edited; that version is now {}", place.display());
        control.notify(NoticeKind::SetAside, Some(name), message);
        Ok(())
    }

    /// For a full disk, where a copy or a new folder has no room.
    fn link_aside(&self, layout: &Layout) -> std::io::Result<PathBuf> {
        let mut name = std::ffi::OsString::from(format!(".hfcache.edited.{}.", fs::unique_suffix()));
        name.push(self.copy.file_name().unwrap_or_default());
        let place = layout.locks().join(name);
        std::fs::hard_link(self.original.canonicalize()?, &place).map(|()| place)
    }

    /// Makes the copy. Once this succeeds, the copy outlasts a power cut and the original may go.
    pub fn set_aside(&self, layout: &Layout) -> Result<()> {
        let (area, locks) = (layout.area(), layout.locks());
        let real = self.original.canonicalize().at("read", &self.original)?;
        let text = fs::read_bounded_as(&real, fs::Reading::Unnoticed, MAX_EDIT_BYTES)?.unwrap_or_default();
        let is_taken = fs::read_bounded(&self.copy, MAX_EDIT_BYTES)?.is_some_and(|there| there != text);
        if is_taken || fs::find(&real)?.is_none_or(|now| !now.is_unchanged_from(&self.stat)) {
            return Err(Error::cannot(ErrorKind::Busy, "set aside", &self.original, "it has changed meanwhile"));
        }
        let copy = area.create_temporary(layout::temporary_in(&locks), &|out| out.write_all(&text))?;
        fs::keep_access(copy.path(), &real);
        area.rename(copy.path(), &self.copy)?;
        let folders = self.copy.ancestors().skip(1).take_while(|folder| folder.starts_with(layout.root()));
        fs::sync_all(&Vec::from_iter(folders.map(Path::to_owned)))
    }
}
