//! The locked destination of one file: finding content that is cached already, and checking new bytes.

use std::path::{Path, PathBuf};

use super::content::{Content, Destination};
use super::hold::OpenRepo;
use super::private_copy::Staged;
use super::publish::Publisher;
pub(crate) use super::sources::Existing;
use crate::base::control::{Control, Phase};
use crate::base::digest::{BATCH, Digests, Hasher, Wanted};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::{EtagKind, XetHash};
use crate::disk::layout;
use crate::disk::manifest::Manifest;
use crate::fs::{self, Lock, Stat, hashing};
use crate::read::cache::Cache;
use crate::read::lookup::CachedFile;

/// It holds the blob's lock, which protects the partial. It locks the repo only while it changes names there.
pub(crate) struct Slot {
    pub destination: Destination,
    pub content: Content,
    /// The path under `snapshots/`.
    pub path: PathBuf,
    uses_copies: bool,
    is_shareable: bool,
    pub etag_lock: Lock,
    pub repo: OpenRepo,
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
        let repo = cache.open_repo(&destination.repo)?;
        let path = repo.folder.file(&destination.commit, &destination.path);
        refuse_taken_path(&path)?;
        let lock_path = cache.layout().etag_lock(&destination.repo, &content.etag);
        let own_repo = || Some(destination.repo.clone());
        let etag_lock = cache.wait_for_writer(&lock_path, &own_repo, destination, content, control)?;
        let is_large = content.etag.kind() == EtagKind::Sha256 && content.size > 0;
        Ok(Self {
            path,
            is_shareable: is_large && cache.may_share(&destination.repo)?,
            destination: destination.clone(),
            content: content.clone(),
            uses_copies,
            etag_lock,
            repo,
        })
    }

    fn cache(&self) -> &Cache {
        &self.repo.cache
    }

    fn publisher<'a>(&'a self, control: &'a Control) -> Publisher<'a> {
        let Self { repo, destination, content, .. } = self;
        Publisher { repo, destination, content, as_copy: self.uses_copies, control }
    }

    pub fn wanted(&self) -> Wanted {
        Wanted { xet: self.is_shareable && !self.content.stays_in_repo, ..self.wanted_to_check() }
    }

    pub fn wanted_to_check(&self) -> Wanted {
        Wanted::to_check_at(&self.destination.commit, self.content.hash(), self.content.size)
    }

    pub fn hasher(&self) -> Hasher {
        Hasher::new(self.wanted(), self.content.size, self.cache().threads())
    }

    /// The first of the cache's sources that really has the content. It changes nothing.
    pub fn find_existing(&self, control: &Control) -> Result<Option<Existing>> {
        // A client that checks no hash may have left a blob. One that a snapshot links has been accepted before.
        let is_trusted = |blob: &Path| self.content.size >= BATCH as u64 && (blob.is_symlink() || self.is_linked());
        self.first_confirmed(self.cache().sources(&self.destination.repo, &self.content), &is_trusted, control)
    }

    /// For whoever hands over a whole file. That must not come to depend on a layer, and replaces a damaged blob.
    pub fn find_own(&self, control: &Control) -> Result<Option<Existing>> {
        let found =
            self.first_confirmed(self.cache().own_sources(&self.destination.repo, &self.content), &|_| false, control)?;
        Ok(match found {
            Some(Existing::Shared(hash)) if !self.is_sound(&self.cache().layout().shared_file(&hash), control)? => None,
            found => found,
        })
    }

    fn first_confirmed(
        &self,
        sources: impl Iterator<Item = (Existing, PathBuf)>,
        is_trusted_blob: &dyn Fn(&Path) -> bool,
        control: &Control,
    ) -> Result<Option<Existing>> {
        let fits = |stat: Stat| stat.is_file() && stat.size == self.content.size;
        if fs::find_entry(&self.path)?.is_some_and(fits) && self.has_content(&self.path, control)? {
            return Ok(Some(Existing::Copy));
        }
        for (source, path) in sources {
            let is_confirmed = match &source {
                Existing::Blob if self.uses_copies && !self.leads_to_blob(&self.path) => false,
                Existing::Blob if is_trusted_blob(&path) => true,
                Existing::Shared(..) if !self.is_shareable => false,
                // The caller may have given a wrong Xet hash, so the manifest or a hash must confirm it.
                Existing::Shared(hash) if self.is_in_manifest(hash) => true,
                _ => self.is_sound(&path, control)?,
            };
            if is_confirmed {
                return Ok(Some(source));
            }
        }
        Ok(None)
    }

    fn leads_to_blob(&self, link: &Path) -> bool {
        link.read_link().is_ok_and(|target| layout::etag_of_path(&target).as_ref() == Some(&self.content.etag))
    }

    /// Whether a snapshot links the blob. In a large repo it looks only for as long as hashing would cost more.
    fn is_linked(&self) -> bool {
        let entries = walkdir::WalkDir::new(self.repo.folder.snapshots()).into_iter().flatten();
        entries
            .take(self.content.search_budget())
            .any(|entry| entry.path_is_symlink() && self.leads_to_blob(entry.path()))
    }

    fn is_in_manifest(&self, hash: &XetHash) -> bool {
        let manifest = Manifest::read(&self.cache().layout().manifest(hash)).ok().flatten();
        manifest.is_some_and(|manifest| manifest.users.iter().any(|user| user.etag == self.content.etag))
    }

    fn has_content(&self, path: &Path, control: &Control) -> Result<bool> {
        let hashed = hashing::digest(path, self.wanted_to_check(), 1, &mut control.counter(self.content.size))?;
        Ok(hashed.digests.contradicting(self.content.hash()).is_none())
    }

    /// A file that cannot be read is not.
    fn is_sound(&self, path: &Path, control: &Control) -> Result<bool> {
        self.has_content(path, control).or_else(|_| control.cancel.check().map(|()| false))
    }

    /// `None` when what was found has gone or could not be linked, so that the bytes are needed after all.
    pub fn reuse(&self, existing: &Existing, control: &Control) -> Result<Option<CachedFile>> {
        let _lock = self.repo.lock(control)?;
        let publisher = self.publisher(control);
        // Another machine's prune may have taken the blob. Only a large one is worth listing a folder for.
        let is_large = self.content.size >= BATCH as u64;
        match existing {
            Existing::Blob if is_large && fs::find_fresh_within(&publisher.blob(), 512)?.is_none() => return Ok(None),
            Existing::Copy if fs::find_entry(&self.path)?.is_none() => return Ok(None),
            Existing::Blob if fs::find(&publisher.blob())?.is_none() => return Ok(None),
            Existing::Copy => return publisher.finish().map(Some),
            Existing::Blob => self.repo.create_repo()?,
            Existing::Layer(file) => {
                // ONNX Runtime needs a model and its data in one real folder.
                if self.uses_copies
                    || self.cache().switch(Switch::CopyFromLayers).value
                    || publisher.must_stay_in_repo()
                {
                    return self.copy_in(file, control).map(Some);
                }
                self.repo.create_repo()?;
                let folder = &self.repo.folder;
                folder.area().set_link(file, &folder.blob(&self.content.etag), folder.new_temporary())?;
            }
            Existing::Shared(hash) => {
                self.repo.create_repo()?;
                if !publisher.adopt_shared(hash).unwrap_or(false) {
                    return control.cancel.check().map(|()| None);
                }
            }
        }
        publisher.link().map(Some)
    }

    /// Publishes a private copy of `source`. One with other content is [`ErrorKind::Mismatch`].
    pub fn copy_in(&self, source: &Path, control: &Control) -> Result<CachedFile> {
        // No blob's lock covers the temporary file.
        let _lock = self.repo.lock(control)?;
        self.repo.create_repo()?;
        let advance = &mut control.counter_in(Phase::Checking, Some(&self.destination.path), self.content.size);
        let Staged { file, digests } = self.cache().stage(&self.repo.folder, source, self.wanted(), advance)?;
        if digests.size != self.content.size {
            return Err(self.mismatch("size", digests.size, self.content.size));
        }
        self.check(&digests)?;
        fs::sync_file(file.path()).at("sync", file.path())?;
        self.publish(file.path(), &digests, control)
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
        let _lock = self.repo.lock(control)?;
        self.publisher(control).publish(file, digests)
    }
}
