//! The locked destination of one file: finding content that is cached already, and publishing checked bytes.

use std::path::{Path, PathBuf};

use super::content::{Content, Destination};
use super::hold::Hold;
use super::private_copy::{Advance, Staged};
use super::unshare;
use crate::base::control::Control;
use crate::base::digest::{Digests, Hasher, Wanted};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::{EtagKind, XetHash};
use crate::disk::cache::Cache;
use crate::disk::layout;
use crate::disk::manifest::{Manifest, User};
use crate::disk::onnx;
use crate::disk::shared::{self, StoreState};
use crate::disk::shared_file::{LastManifest, SharedEntry};
use crate::fs::{self, Lock, Stat, hashing};
use crate::read::lookup::CachedFile;

/// Where the content is already.
pub(crate) enum Existing {
    Copy,
    Blob,
    Shared(XetHash, Stat),
    /// A file of a layer, which has been hashed.
    Layer(PathBuf),
}

pub(crate) struct Slot {
    pub destination: Destination,
    pub content: Content,
    /// The path under `snapshots/`.
    pub path: PathBuf,
    uses_copies: bool,
    is_shareable: bool,
    pub etag_lock: Lock,
    pub hold: Hold,
}

/// Found out before any byte is fetched or moved.
fn refuse_taken_path(path: &Path) -> Result<()> {
    let cause = match fs::stat_entry(path) {
        Ok(stat) if stat.kind == fs::Kind::Folder => "the revision has a folder of that name",
        Err(error) if error.kind() == std::io::ErrorKind::NotADirectory => "a file has the name of one of its folders",
        _ => return Ok(()),
    };
    Err(Error::cannot(ErrorKind::AlreadyExists, "store", path, cause))
}

impl Slot {
    pub fn lock(cache: &Cache, destination: &Destination, content: &Content, control: &Control) -> Result<Self> {
        destination.path.require_storable()?;
        let uses_copies = cache.uses_copies()?;
        let hold = cache.hold(&destination.repo, control)?;
        let path = hold.folder.file(&destination.commit, &destination.path);
        refuse_taken_path(&path)?;
        let lock_path = cache.layout().etag_lock(&destination.repo, &content.etag);
        let own_repo = || Some(destination.repo.clone());
        let etag_lock = cache.wait_for_writer(&lock_path, &own_repo, destination, content, control)?;
        let is_large = content.etag.kind() == EtagKind::Sha256 && content.size > 0;
        Ok(Self {
            path,
            is_shareable: is_large && shared::admits(cache, &destination.repo)?,
            destination: destination.clone(),
            content: content.clone(),
            uses_copies,
            etag_lock,
            hold,
        })
    }

    fn cache(&self) -> &Cache {
        &self.hold.cache
    }

    fn user(&self) -> User {
        User { repo: self.destination.repo.clone(), etag: self.content.etag.clone() }
    }

    pub fn wanted(&self) -> Wanted {
        Wanted { xet: self.is_shareable && !self.content.stays_in_repo, ..self.wanted_to_check() }
    }

    pub fn wanted_to_check(&self) -> Wanted {
        Wanted::to_check_at(&self.destination.commit, self.content.hash(), self.content.size)
    }

    fn must_stay_in_repo(&self) -> bool {
        let Destination { commit, path, .. } = &self.destination;
        self.content.stays_in_repo
            || onnx::must_stay(&self.hold.folder.snapshot(commit), path.as_path(), self.content.search_budget())
    }

    pub fn hasher(&self) -> Hasher {
        Hasher::new(self.wanted(), self.content.size, self.cache().threads())
    }

    /// Looks for the content, and changes nothing.
    pub fn find_existing(&self, control: &Control) -> Result<Option<Existing>> {
        if let Some(own) = self.find_own(control)? {
            return Ok(Some(own));
        }
        // A layer is somebody else's to keep sound, so its names prove nothing.
        let mut candidates = self.cache().in_layers(&self.destination.repo, &self.content);
        let found = candidates.find(|path| self.has_content(path, control).unwrap_or(false));
        control.cancel.check().map(|()| found.map(Existing::Layer))
    }

    /// The same without the layers. Whoever hands over a whole file must not come to depend on one.
    pub fn find_own(&self, control: &Control) -> Result<Option<Existing>> {
        let fits = |stat: &Stat| stat.is_file() && stat.size == self.content.size;
        if fs::find_entry(&self.path)?.is_some_and(|stat| fits(&stat)) && self.has_content(&self.path, control)? {
            return Ok(Some(Existing::Copy));
        }
        let has_blob = fs::find(&self.hold.folder.blob(&self.content.etag))?.is_some_and(|stat| fits(&stat));
        if has_blob && (!self.uses_copies || self.path.read_link().is_ok_and(|target| target == self.link_target())) {
            return Ok(Some(Existing::Blob));
        }
        if !self.is_shareable {
            return Ok(None);
        }
        self.find_shared(control).or_else(|_| control.cancel.check().map(|()| None))
    }

    fn has_content(&self, path: &Path, control: &Control) -> Result<bool> {
        let hashed = hashing::digest(path, self.wanted_to_check(), 1, &mut control.counter(self.content.size))?;
        Ok(hashed.digests.contradicting(self.content.hash()).is_none())
    }

    /// Whether what was found still has its bytes. For a caller who has the whole file, and so can replace it.
    pub fn is_sound(&self, existing: &Existing, control: &Control) -> Result<bool> {
        let path = match existing {
            Existing::Copy | Existing::Layer(_) => return Ok(true),
            Existing::Blob => self.hold.folder.blob(&self.content.etag),
            Existing::Shared(hash, _) => self.cache().layout().shared_file(hash),
        };
        self.has_content(&path, control).or_else(|_| control.cancel.check().map(|()| false))
    }

    fn find_shared(&self, control: &Control) -> Result<Option<Existing>> {
        let (layout, Content { etag, size, xet_hash, .. }) = (self.cache().layout(), &self.content);
        if shared::state(layout)? != StoreState::Ours {
            return Ok(None);
        }
        let hash = xet_hash.clone().or_else(|| shared::find_by_etag(layout, etag, self.content.search_budget()));
        let Some(hash) = hash else { return Ok(None) };
        let path = layout.shared_file(&hash);
        let Some(stat) = fs::find_entry(&path)?.filter(|stat| stat.is_file() && stat.size == *size) else {
            return Ok(None);
        };
        // The caller may have given a wrong Xet hash, so the manifest or a hash must confirm it.
        let users = Manifest::read(&layout.manifest(&hash))?.unwrap_or_default().users;
        let is_same = users.iter().any(|user| user.etag == *etag) || self.has_content(&path, control)?;
        Ok(is_same.then_some(Existing::Shared(hash, stat)))
    }

    /// `None` when the shared file could not be linked, so that the bytes are needed after all.
    pub fn reuse(&self, existing: &Existing, control: &Control) -> Result<Option<CachedFile>> {
        match existing {
            Existing::Copy => return self.finish().map(Some),
            Existing::Blob => self.hold.create_repo()?,
            Existing::Layer(file) => {
                // ONNX Runtime needs a model and its data in one real folder.
                if self.uses_copies || self.cache().switch(Switch::CopyFromLayers).value || self.must_stay_in_repo() {
                    return self.copy_in(file, control, &mut control.counter(self.content.size)).map(Some);
                }
                self.hold.create_repo()?;
                let folder = &self.hold.folder;
                folder.area().set_link(file, &folder.blob(&self.content.etag), folder.new_temporary())?;
            }
            Existing::Shared(hash, found) => {
                self.hold.create_repo()?;
                if !self.link_shared(hash, found, control).unwrap_or(false) {
                    return control.cancel.check().map(|()| None);
                }
            }
        }
        self.link().map(Some)
    }

    /// Publishes a private copy of `source`. One with other content is [`ErrorKind::Mismatch`].
    pub fn copy_in(&self, source: &Path, control: &Control, advance: Advance) -> Result<CachedFile> {
        self.hold.create_repo()?;
        let Staged { file, digests } = self.cache().stage(&self.hold.folder, source, self.wanted(), advance)?;
        if digests.size != self.content.size {
            return Err(self.mismatch("size", digests.size, self.content.size));
        }
        self.check(&digests)?;
        fs::sync_file(file.path()).at("sync", file.path())?;
        self.publish(file.path(), &digests, control)
    }

    fn link_shared(&self, hash: &XetHash, found: &Stat, control: &Control) -> Result<bool> {
        let entry = SharedEntry::lock(self.cache().layout(), hash, control)?;
        if entry.stat()?.is_none_or(|now| now.size != found.size) {
            return Ok(false);
        }
        if self.must_stay_in_repo() {
            unshare::from_file(&self.hold.folder, &self.cache().layout().shared_file(hash), &self.content.etag)?;
            return Ok(true);
        }
        entry.link(&self.user(), &mut LastManifest::default()).map(|()| true)
    }

    pub fn mismatch(&self, what: &str, actual: impl std::fmt::Display, declared: impl std::fmt::Display) -> Error {
        let name = &self.destination.path;
        let message =
            format!("cannot store {name}: its {what} is {actual}, but {declared} was declared; fetch it again");
        Error::new(ErrorKind::Mismatch, message).with_path(&self.path)
    }

    pub fn check(&self, digests: &Digests) -> Result<()> {
        match digests.contradicting(self.content.hash()) {
            Some(actual) => Err(self.mismatch("hash", actual, self.content.hash())),
            None => Ok(()),
        }
    }

    /// Gives a checked and synced file its names.
    pub fn publish(&self, file: &Path, digests: &Digests, control: &Control) -> Result<CachedFile> {
        let (area, blob) = (self.hold.folder.area(), self.hold.folder.blob(&self.content.etag));
        if self.uses_copies {
            area.put_file(file, &self.path)?;
            return self.finish();
        }
        // An ONNX model of another revision may need the blob that this one replaces where it is.
        let was_in_repo = fs::find_entry(&blob)?.is_some_and(|stat| stat.is_file());
        area.put_file(file, &blob)?;
        // The etag of a small file in a SHA-256 repo looks like that of a large one.
        let is_large = digests.sha256.as_ref() == Some(&self.content.etag);
        if let Some(hash) = digests.xet.as_ref().filter(|_| is_large && !was_in_repo && !self.must_stay_in_repo()) {
            // Any failure to share leaves an ordinary blob.
            let layout = self.cache().layout();
            let _ = shared::prepare(layout, hash, control)
                .and_then(|()| SharedEntry::lock(layout, hash, control)?.publish(&self.user(), &self.content.etag));
        }
        self.link()
    }

    fn link_target(&self) -> PathBuf {
        layout::link_to_blob(self.destination.path.depth(), &self.content.etag)
    }

    fn link(&self) -> Result<CachedFile> {
        // Before the link, so that a crash leaves no model that cannot load. After it, in case of a concurrent writer.
        self.keep_onnx_loadable()?;
        self.hold.folder.area().set_link(&self.link_target(), &self.path, self.hold.folder.new_temporary())?;
        self.keep_onnx_loadable()?;
        self.finish()
    }

    fn keep_onnx_loadable(&self) -> Result<()> {
        let (layout, folder, etag) = (self.cache().layout(), &self.hold.folder, &self.content.etag);
        if onnx::is_model(&self.path) {
            unshare::below(layout, folder, self.path.parent().unwrap_or(&self.path))?;
        }
        let is_elsewhere = folder.blob(etag).is_symlink();
        if is_elsewhere && self.must_stay_in_repo() { unshare::blob(layout, folder, etag) } else { Ok(()) }
    }

    fn finish(&self) -> Result<CachedFile> {
        let Destination { commit, path, .. } = &self.destination;
        // Python believes a marker rather than the file.
        let marker = self.hold.folder.absence(commit, path);
        if fs::find_entry(&marker)?.is_some_and(|stat| stat.is_file()) {
            fs::remove_beneath(self.hold.folder.path(), &marker)?;
        }
        if !fs::find(&self.path)?.is_some_and(|stat| stat.is_file() && stat.size == self.content.size) {
            let cause = "another client removed it meanwhile, or one of its folders is a link";
            return Err(Error::cannot(ErrorKind::NotFound, "store", &self.path, cause));
        }
        self.cache().note_use(&self.destination.repo, commit, &self.path);
        Ok(CachedFile::new(self.path.clone(), commit.clone(), self.content.size))
    }
}
