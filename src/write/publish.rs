//! The one place where checked bytes become visible: the blob or the shared file, then the snapshot's entry.

use std::path::{Path, PathBuf};

use super::content::{Content, Destination};
use super::hold::OpenRepo;
use super::unshare;
use crate::base::control::Control;
use crate::base::digest::Digests;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::XetHash;
use crate::disk::edits::Edit;
use crate::disk::manifest::User;
use crate::disk::shared_file::{LastManifest, SharedEntry};
use crate::disk::{layout, onnx, shared};
use crate::fs;
use crate::read::lookup::CachedFile;

/// One file of a snapshot. The caller keeps deleters out of the repo.
pub(super) struct Publisher<'a> {
    pub repo: &'a OpenRepo,
    pub destination: &'a Destination,
    pub content: &'a Content,
    /// Whether the snapshot gets the file itself, in place of a link to a blob.
    pub as_copy: bool,
    pub control: &'a Control<'a>,
}

impl Publisher<'_> {
    /// The path under `snapshots/`.
    pub fn path(&self) -> PathBuf {
        self.repo.folder.file(&self.destination.commit, &self.destination.path)
    }

    pub fn blob(&self) -> PathBuf {
        self.repo.folder.blob(&self.content.etag)
    }

    fn user(&self) -> User {
        User { repo: self.destination.repo.clone(), etag: self.content.etag.clone() }
    }

    pub fn must_stay_in_repo(&self) -> bool {
        let Destination { commit, path, .. } = self.destination;
        self.content.stays_in_repo
            || onnx::must_stay(&self.repo.folder.snapshot(commit), path.as_path(), self.content.search_budget())
    }

    /// Gives a checked and synced file its names. With a Xet hash among its digests, it may enter the shared store.
    pub fn publish(&self, file: &Path, digests: &Digests) -> Result<CachedFile> {
        let (area, home) = (self.repo.folder.area(), if self.as_copy { self.path() } else { self.blob() });
        let replaced = fs::find_entry(&home)?;
        if replaced.is_some() {
            self.set_edit_aside(&home, file)?;
        }
        if self.as_copy {
            area.put_file(file, &home)?;
            return self.finish();
        }
        // An ONNX model of another revision may need the blob that this one replaces where it is.
        let was_in_repo = replaced.is_some_and(|stat| stat.is_file());
        // The etag of a small file in a SHA-256 repo looks like that of a large one.
        let is_large = digests.sha256.as_ref() == Some(&self.content.etag);
        let hash = digests.xet.as_ref().filter(|_| is_large && !was_in_repo && !self.must_stay_in_repo());
        // A blob is a link or a file from the start: a machine that saw it as one cannot read it as the other.
        match hash.map(|hash| self.share(file, hash)) {
            Some(Ok(())) => drop(std::fs::remove_file(file)),
            // Any failure to share leaves an ordinary blob.
            _ => area.put_file(file, &home)?,
        }
        self.link()
    }

    fn share(&self, file: &Path, hash: &XetHash) -> Result<()> {
        let layout = self.repo.cache.layout();
        shared::prepare(layout, hash, self.control)?;
        let entry = SharedEntry::lock(layout, hash, self.control)?;
        self.set_edit_aside(&layout.shared_file(hash), file)?;
        entry.publish(file, &self.user(), &self.content.etag)
    }

    /// Gives the repo a blob for a shared file that the caller has found good. False when that file has gone.
    pub fn adopt_shared(&self, hash: &XetHash) -> Result<bool> {
        let layout = self.repo.cache.layout();
        let entry = SharedEntry::lock(layout, hash, self.control)?;
        if entry.stat()?.is_none_or(|now| now.size != self.content.size) {
            return Ok(false);
        }
        self.set_edit_aside(&self.blob(), &layout.shared_file(hash))?;
        if self.must_stay_in_repo() {
            unshare::from_file(&self.repo.folder, &layout.shared_file(hash), &self.content.etag)?;
            return Ok(true);
        }
        entry.link(&self.user(), &mut LastManifest::default()).map(|()| true)
    }

    /// Links the snapshot's entry to the blob, which is there.
    pub fn link(&self) -> Result<CachedFile> {
        let (folder, path) = (&self.repo.folder, self.path());
        if fs::find_entry(&path)?.is_some_and(|stat| stat.is_file()) {
            self.set_edit_aside(&path, &self.blob())?;
        }
        // Before the link, so that a crash leaves no model that cannot load. After it, in case of a concurrent writer.
        self.keep_onnx_loadable(&path)?;
        let target = layout::link_to_blob(self.destination.path.depth(), &self.content.etag);
        folder.area().set_link(&target, &path, folder.new_temporary())?;
        self.keep_onnx_loadable(&path)?;
        self.finish()
    }

    /// Keeps what a person may have written in `old`, before `new` takes its place.
    fn set_edit_aside(&self, old: &Path, new: &Path) -> Result<()> {
        let (layout, Destination { repo, path: name, .. }) = (self.repo.cache.layout(), self.destination);
        let Some(edit) = Edit::replaced_by(layout, repo, (old, new), name.as_path())? else { return Ok(()) };
        edit.set_aside_with_notice(layout, repo, name, self.control)
    }

    fn keep_onnx_loadable(&self, path: &Path) -> Result<()> {
        let (layout, folder) = (self.repo.cache.layout(), &self.repo.folder);
        if onnx::is_model(path) {
            unshare::below(layout, folder, path.parent().unwrap_or(path))?;
        }
        let must_come_back = self.blob().is_symlink() && self.must_stay_in_repo();
        if must_come_back { unshare::blob(layout, folder, &self.content.etag) } else { Ok(()) }
    }

    /// Ends the write of a file that has its name.
    pub fn finish(&self) -> Result<CachedFile> {
        let (folder, path, commit) = (&self.repo.folder, self.path(), &self.destination.commit);
        // Python believes a marker rather than the file.
        let marker = folder.absence(commit, &self.destination.path);
        if fs::find_entry(&marker)?.is_some_and(|stat| stat.is_file()) {
            fs::remove_beneath(folder.path(), &marker)?;
        }
        if !fs::find(&path)?.is_some_and(|stat| stat.is_file() && stat.size == self.content.size) {
            let cause = "another client removed it meanwhile, or one of its folders is a link";
            return Err(Error::cannot(ErrorKind::NotFound, "store", &path, cause));
        }
        self.repo.cache.note_use(&self.destination.repo, commit, &path);
        Ok(CachedFile::new(path, commit.clone(), self.content.size))
    }
}
