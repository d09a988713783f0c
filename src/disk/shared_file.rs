//! One shared file, under its lock. Its last holder may have been another machine, so each look is a fresh one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::layout::{self, Layout};
use super::manifest::{Manifest, User};
use super::shared;
use crate::base::control::Control;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::{Etag, XetHash};
use crate::fs::{self, Kind, Lock, Stat, Temporary};

/// What became of a shared file that lost a user.
pub enum Release {
    Removed { freed: u64 },
    Missing,
    UsedBy(PathBuf),
    NoManifest,
}

/// Spares a caller who links many users to one file from reading its manifest again for each.
#[derive(Default)]
pub struct LastManifest(Option<(Stat, Manifest)>);

pub struct SharedEntry<'a> {
    layout: &'a Layout,
    hash: &'a XetHash,
    path: PathBuf,
    lock: Lock,
}

impl<'a> SharedEntry<'a> {
    pub fn lock(layout: &'a Layout, hash: &'a XetHash, control: &Control) -> Result<Self> {
        let folder = layout.shared_folder(hash);
        if fs::stat_entry(&folder).at("open", &folder)?.kind != Kind::Folder {
            return Err(Error::cannot(ErrorKind::Unsupported, "use", &folder, "it is not a real folder"));
        }
        let lock = match shared::lock(layout, &layout.shared_lock(hash), control) {
            // Nobody holds a lock whose file cannot be made, and a full disk must not prevent freeing it.
            Err(error) if error.kind() == ErrorKind::NoSpace => Lock::nothing(),
            lock => lock?,
        };
        Ok(Self { layout, hash, path: layout.shared_file(hash), lock })
    }

    pub fn stat(&self) -> Result<Option<Stat>> {
        Ok(fs::find_fresh(&self.path)?.filter(Stat::is_file))
    }

    fn read_manifest(&self) -> Result<Option<Manifest>> {
        let path = self.manifest_path();
        if fs::find_fresh(&path)?.is_some() { Manifest::read(&path) } else { Ok(None) }
    }

    fn manifest_path(&self) -> PathBuf {
        self.layout.manifest(self.hash)
    }

    /// Lists `user` before its link exists, so that no deleter can overlook the link.
    fn add_to_manifest(&self, user: &User, last_seen: &mut LastManifest) -> Result<()> {
        let path = self.manifest_path();
        let is_current =
            |(seen, _): &(Stat, Manifest)| fs::stat_entry(&path).is_ok_and(|now| now.is_unchanged_from(seen));
        let current = match last_seen.0.take().filter(is_current) {
            Some((_, manifest)) => Some(manifest),
            None => self.read_manifest()?,
        };
        // A new manifest would make this user look like the only one.
        if current.is_none() && self.stat()?.is_some() {
            let cause = "it has no manifest; repair the cache";
            return Err(Error::cannot(ErrorKind::NotFound, "share", &self.path, cause));
        }
        Manifest::append(&path, current.as_ref(), user)?;
        if let Some(mut manifest) = current {
            manifest.note(user);
            last_seen.0 = fs::stat_entry(&path).ok().map(|stat| (stat, manifest));
        }
        Ok(())
    }

    /// Links `user` to the shared file, which the caller has found good.
    pub fn link(&self, user: &User, last_seen: &mut LastManifest) -> Result<()> {
        self.add_to_manifest(user, last_seen)?;
        self.swap_in_link(user)
    }

    fn swap_in_link(&self, user: &User) -> Result<()> {
        let folder = self.layout.repo(&user.repo);
        let temporary = folder.blobs().join(format!(".{}.{}.shared", user.etag, fs::unique_suffix()));
        folder.area().set_link(&layout::link_to_shared(self.hash), &user.link(self.layout), temporary)
    }

    /// Makes `file`, which the caller has hashed, the shared file, and links `user` to it. It replaces one that was not
    /// hashed. A hard link, unlike a move, leaves `file` in place for whoever reads it or resumes after a crash.
    pub fn publish(&self, file: &Path, user: &User, sha256: &Etag) -> Result<()> {
        let listed = self.read_manifest()?.unwrap_or_default().users;
        let is_other_content = |etag: &Etag| etag != sha256 && etag.as_str() != self.hash.as_str();
        // Another client may have stored other bytes under this name, and its repo must keep them.
        if listed.iter().any(|other| is_other_content(&other.etag) && self.is_reached_from(&other.link(self.layout))) {
            return Err(Error::cannot(ErrorKind::AlreadyExists, "share", &self.path, "it holds another blob's bytes"));
        }
        let folder = self.layout.shared_folder(self.hash);
        let temporary = Temporary::hard_link(self.layout.new_shared_temporary(self.hash), file)?;
        if !fs::stat_entry(temporary.path()).at("share", file)?.is_file() {
            return Err(Error::cannot(ErrorKind::Busy, "share", file, "another client has shared it meanwhile"));
        }
        self.add_to_manifest(user, &mut LastManifest::default())?;
        fs::seal(temporary.path(), self.layout.root(), &folder).at("share", file)?;
        self.layout.area().rename(temporary.path(), &self.path)?;
        fs::sync_folder(&folder).at("sync", &folder)?;
        self.swap_in_link(user)
    }

    /// A link that cannot be examined counts as one that leads here.
    fn is_reached_from(&self, link: &Path) -> bool {
        // A blob that another machine has just turned into a link still looks like a file here.
        if fs::refresh_link(link).is_err() {
            return true;
        }
        match (fs::if_present(link.canonicalize()), self.path.canonicalize()) {
            (Ok(None), _) => false,
            (Ok(Some(end)), Ok(own)) => end == own,
            _ => true,
        }
    }

    /// Removes the file and its manifest, unless a listed link or one of `other_links` still leads to it.
    pub fn release(&self, other_links: &[PathBuf]) -> Result<Release> {
        if self.stat()?.is_none() {
            fs::remove_beneath(self.layout.root(), &self.manifest_path())?;
            return Ok(Release::Missing);
        }
        // Users go in order, so the last is the likeliest to be left. Finding it spares reading a long manifest.
        if let Some(link) = other_links.iter().rev().find(|link| self.is_reached_from(link)) {
            return Ok(Release::UsedBy(link.clone()));
        }
        let manifest = match self.read_manifest() {
            Ok(Some(manifest)) if !manifest.is_damaged => manifest,
            Err(error) if error.os_error().is_some() && error.kind() == ErrorKind::Io => return Err(error),
            _ => return Ok(Release::NoManifest),
        };
        if let Some(link) = manifest.links(self.layout).find(|link| self.is_reached_from(link)) {
            return Ok(Release::UsedBy(link));
        }
        let freed = fs::remove_beneath(self.layout.root(), &self.path)?;
        // A manifest that stays behind is harmless.
        let _ = fs::remove_beneath(self.layout.root(), &self.manifest_path());
        Ok(Release::Removed { freed })
    }

    /// Drops the lines of users that are gone, unless that could lose a line that is added meanwhile.
    pub fn forget_gone_users(&self) -> Result<()> {
        match self.read_manifest()? {
            Some(manifest) if !manifest.is_damaged && self.lock.is_trustworthy() => self.list_only(manifest),
            _ => Ok(()),
        }
    }

    /// Lists exactly those of the listed users and of `found` that lead here.
    pub fn rewrite_manifest(&self, found: &BTreeSet<User>) -> Result<()> {
        let mut manifest = match self.read_manifest() {
            Err(error) if error.os_error().is_some() && error.kind() == ErrorKind::Io => return Err(error),
            listed => listed.ok().flatten().unwrap_or_default(),
        };
        manifest.users.extend(found.iter().cloned());
        self.list_only(manifest)
    }

    fn list_only(&self, mut manifest: Manifest) -> Result<()> {
        manifest.users.retain(|user| self.is_reached_from(&user.link(self.layout)));
        manifest.unknown_entries.retain(|line| self.is_reached_from(&self.layout.root().join(line)));
        manifest.replace(&self.manifest_path())
    }
}
