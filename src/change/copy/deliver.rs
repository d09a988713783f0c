//! Writing one repo's cargo into the other cache: content, then names, then refs, and all of it synced.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::cargo::{Cargo, Parcel};
use super::destination::OtherCache;
use crate::base::control::Control;
use crate::base::digest::{Digests, Wanted};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_TREE_BYTES;
use crate::base::names::hash::{Commit, Etag, EtagKind};
use crate::base::parallel::{self, Meter};
use crate::base::repo_path::RepoPath;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::onnx;
use crate::disk::{refs, shared};
use crate::fs::{self, Temporary, hashing};
use crate::write::content::{Content, Destination};
use crate::write::hold::Hold;
use crate::write::private_copy::Staged;
use crate::write::set_ref::held_files;
use crate::write::slot::{Existing, Slot};
use crate::write::unshare;

struct Delivery<'a> {
    to: &'a OtherCache,
    cargo: &'a Cargo,
    folder: RepoFolder,
    uses_copies: bool,
}

/// A parcel whose content is in the destination, and checked.
struct Arrived<'a> {
    parcel: &'a Parcel,
    /// The file with the bytes.
    file: PathBuf,
    /// The same, while it has no name yet.
    staged: Option<Temporary>,
    /// The blob that its names link. With none, they are the file itself.
    blob: Option<Etag>,
}

/// Once this succeeds, the cargo outlasts a power cut.
pub(super) fn deliver(to: &OtherCache, cargo: &Cargo, control: &Control) -> Result<()> {
    let (cache, repo) = (&to.cache, &cargo.repo);
    if let Ok(_alone) = cache.claim_repo(repo) {
        to.abandoned(repo).iter().for_each(|path| drop(std::fs::remove_file(path)));
    }
    let hold = cache.hold(repo, control)?;
    let delivery = Delivery { to, cargo, folder: to.folder(repo), uses_copies: cache.uses_copies()? };
    let folder = &delivery.folder;
    hold.create_repo()?;
    if to.is_self_contained {
        unshare::below(cache.layout(), folder, &folder.snapshots())?;
    }
    let total = cargo.parcels.iter().map(|parcel| parcel.size).sum();
    let mut arrived = parallel::try_map(&cargo.parcels, cache.threads(), total, control, |parcel, meter| {
        delivery.bring(parcel, meter)
    })?;
    fs::sync_all(&Vec::from_iter(arrived.iter().map(|arrived| arrived.file.clone())))?;

    let mut written = Vec::new();
    for arrived in &mut arrived {
        control.cancel.check()?;
        delivery.give_names(arrived, &mut written)?;
    }
    for commit in &cargo.commits {
        delivery.copy_records(&hold, commit, &mut written)?;
    }
    // A ref must not reach the disk before the snapshot that it names.
    sync_folders_above(cache.root(), &written)?;
    written.clear();
    for carried in &cargo.refs {
        let path = folder.ref_file(&carried.name);
        let current = refs::read_at(&path)?.map(|content| content.commit);
        if current != carried.previous && current.as_ref() != Some(&carried.commit) {
            return Err(Error::cannot(ErrorKind::Busy, "set", &path, "it has moved since the plan was made"));
        }
        cache.set_ref(repo, &carried.name, &carried.commit, control)?;
        written.push(path);
    }
    sync_folders_above(cache.root(), &written)
}

/// Syncs every folder from those of `paths` up to the one that holds `root`.
fn sync_folders_above(root: &Path, paths: &[PathBuf]) -> Result<()> {
    let (mut seen, mut folders) = (HashSet::new(), Vec::new());
    for path in paths {
        let above = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root) && seen.insert(*folder));
        folders.extend(above.map(Path::to_owned));
    }
    fs::sync_all(&folders)?;
    // The root may be new. Its own folder may be closed to this user, and then it is not.
    root.parent().iter().for_each(|above| drop(fs::sync_folder(above)));
    Ok(())
}

pub(super) fn corrupt(source: &Path) -> Error {
    Error::cannot(ErrorKind::Mismatch, "copy", source, "it is corrupt; repair the cache, and download it again")
}

impl Delivery<'_> {
    fn bring<'p>(&self, parcel: &'p Parcel, meter: &Meter) -> Result<Arrived<'p>> {
        let (commit, name) = &parcel.names[0];
        parcel.names.iter().try_for_each(|(_, name)| name.require_storable())?;
        let paths = parcel.names.iter().map(|(commit, name)| self.folder.file(commit, name));
        let rivals = Vec::from_iter(paths.filter(|path| path.is_file() && !fs::is_same_file(path, &parcel.source)));
        if parcel.etag.is_none() {
            rivals.iter().try_for_each(|rival| self.require_replaceable(parcel, rival, meter))?;
        }
        // A hard link is not read, so it must not take the place of a file that may be sound.
        let may_rename = self.to.may_rename && parcel.is_own && rivals.is_empty();
        let as_copy = self.uses_copies || (may_rename && parcel.is_copy);
        let etag = match &parcel.etag {
            _ if as_copy => None,
            Some(etag) => Some(etag.clone()),
            None => Some(self.digest(&parcel.source, Wanted::to_name(commit, parcel.size), meter)?.name(Some(commit))?),
        };
        let home = etag.as_ref().map_or_else(|| self.folder.file(commit, name), |etag| self.folder.blob(etag));
        let arrived = |file, staged| Ok(Arrived { parcel, file, staged, blob: etag.clone() });
        if let Some(file) = self.to.own_file(&self.folder, &home, parcel.size)
            && (etag.is_some() || !home.is_symlink())
            && self.is_sound(parcel, &file, meter)?
        {
            return meter.advance(parcel.size).and_then(|()| arrived(file, None));
        }
        let Some(etag) = etag.as_ref().filter(|_| !parcel.is_small()) else {
            let staged = self.stage(parcel, may_rename, Wanted::NONE, meter)?.file;
            return arrived(staged.path().to_owned(), Some(staged));
        };

        // A large file is published at once, so that it need not be sent again after an interruption.
        let (cache, control) = (&self.to.cache, &meter.control());
        let content = Content {
            xet_hash: parcel.shared_as.clone(),
            stays_in_repo: parcel.is_onnx,
            ..Content::new(etag.clone(), parcel.size)
        };
        let slot = Slot::lock(cache, &Destination::new(&self.cargo.repo, commit, name), &content, control)?;
        let is_shared = !parcel.is_onnx && shared::admits(cache, &self.cargo.repo)?;
        let is_linked = match self.to.shared_file(parcel, etag).filter(|_| is_shared) {
            Some(file)
                if let Some(hash) = layout::shared_of_path(&file)
                    && self.is_sound(parcel, &file, meter)? =>
            {
                slot.reuse(&Existing::Shared(hash, fs::stat(&file).at("read", &file)?), control)?.is_some()
            }
            _ => false,
        };
        if is_linked {
            meter.advance(parcel.size)?;
        } else {
            let wanted = Wanted { xet: is_shared && etag.kind() == EtagKind::Sha256, ..Wanted::NONE };
            let Staged { file, mut digests } = self.stage(parcel, may_rename, wanted, meter)?;
            digests.xet = digests.xet.filter(|_| is_shared);
            fs::sync_file(file.path()).at("sync", file.path())?;
            slot.publish(file.path(), &digests, control)?;
        }
        arrived(home.canonicalize().at("read", &home)?, None)
    }

    /// With no etag, nothing vouches for the source. It replaces other bytes only when those fail their own hash.
    fn require_replaceable(&self, parcel: &Parcel, rival: &Path, meter: &Meter) -> Result<()> {
        if self.is_sound(parcel, rival, meter)? {
            return Ok(());
        }
        let etag = rival.read_link().ok().and_then(|target| layout::etag_of_path(&target));
        match etag.filter(|etag| etag.kind() != EtagKind::Opaque) {
            Some(etag) if !hashing::has_etag(rival, &etag, &mut |_| meter.advance(0))? => Ok(()),
            _ => {
                let cause = format_args!("{} has other bytes, and no hash vouches for these", rival.display());
                Err(Error::cannot(ErrorKind::Mismatch, "copy", &parcel.source, cause))
            }
        }
    }

    fn digest(&self, path: &Path, wanted: Wanted, meter: &Meter) -> Result<Digests> {
        Ok(hashing::digest(path, wanted, 1, &mut |_| meter.advance(0))?.digests)
    }

    /// Whether a file that the destination has already holds the parcel's bytes. A move relies on it.
    fn is_sound(&self, parcel: &Parcel, file: &Path, meter: &Meter) -> Result<bool> {
        if fs::is_same_file(&parcel.source, file) {
            return Ok(true);
        }
        match parcel.etag.as_ref().filter(|etag| etag.kind() != EtagKind::Opaque) {
            Some(etag) => hashing::has_etag(file, etag, &mut |_| meter.advance(0)),
            None => {
                Ok(self.digest(file, Wanted::SHA256, meter)? == self.digest(&parcel.source, Wanted::SHA256, meter)?)
            }
        }
    }

    /// The parcel's bytes under a temporary name: as a second name for the same file, or else as a checked copy.
    fn stage(&self, parcel: &Parcel, may_rename: bool, also: Wanted, meter: &Meter) -> Result<Staged> {
        let link = || Temporary::hard_link(self.folder.new_temporary(), &parcel.source.canonicalize().ok()?).ok();
        // Unlike a rename, it leaves the source whole until the destination is.
        if let Some(file) = may_rename.then(link).flatten() {
            let digests = Digests { sha256: parcel.etag.clone(), xet: parcel.shared_as.clone(), ..Digests::default() };
            return meter.advance(parcel.size).map(|()| Staged { file, digests });
        }
        let wanted = match &parcel.etag {
            Some(etag) => Wanted::to_check_at(&parcel.names[0].0, etag, parcel.size),
            None => Wanted::SHA256,
        };
        let staged =
            self.to.cache.stage(&self.folder, &parcel.source, wanted.and(also), &mut |bytes| meter.advance(bytes))?;
        let is_denied = parcel.etag.as_ref().is_some_and(|etag| staged.digests.contradicting(etag).is_some());
        // Some mirrors name a file by another of its hashes, so every one is tried before it counts as corrupt.
        if staged.digests.size != parcel.size || (is_denied && !self.is_sound(parcel, staged.file.path(), meter)?) {
            return Err(corrupt(&parcel.source));
        }
        Ok(staged)
    }

    fn give_names(&self, arrived: &mut Arrived, written: &mut Vec<PathBuf>) -> Result<()> {
        let (folder, area, Arrived { parcel, file, staged, blob }) = (&self.folder, self.folder.area(), arrived);
        let path_of = |(commit, name): &(Commit, RepoPath)| folder.file(commit, name);
        let home = blob.as_ref().map_or_else(|| path_of(&parcel.names[0]), |etag| folder.blob(etag));
        if let Some(staged) = staged.take() {
            area.put_file(staged.path(), &home)?;
        } else if let Ok(inside) = file.strip_prefix(fs::future_real_path(self.to.cache.root())) {
            written.push(self.to.cache.root().join(inside));
        }
        for name in &parcel.names {
            let path = path_of(name);
            match blob {
                Some(etag) => {
                    area.set_link(&layout::link_to_blob(name.1.depth(), etag), &path, folder.new_temporary())?
                }
                None if path == home || (!path.is_symlink() && fs::is_same_file(&path, &home)) => {}
                None => area.rename(area.duplicate(&home, folder.new_temporary())?.path(), &path)?,
            }
            // A file system that folds letter case, or a link in place of a folder, could make it another file's name.
            if fs::find(&path)?.is_none_or(|stat| stat.size != parcel.size) {
                return Err(Error::cannot(ErrorKind::Io, "write", &path, "it does not lead to what was copied"));
            }
            written.push(path);
        }
        written.push(home);
        Ok(())
    }

    /// The tree and the absence markers, which let clients work offline.
    fn copy_records(&self, hold: &Hold, commit: &Commit, written: &mut Vec<PathBuf>) -> Result<()> {
        let (source, folder) = (&self.cargo.folder, &self.folder);
        folder.area().create_folders(&folder.snapshot(commit))?;
        written.push(folder.snapshot(commit));
        if let Some(tree) = fs::read_bounded(&source.tree(commit), MAX_TREE_BYTES)?
            && fs::read_bounded(&folder.tree(commit), MAX_TREE_BYTES)?.as_ref() != Some(&tree)
        {
            hold.write_file(&folder.tree(commit), &|out| out.write_all(&tree))?;
            written.push(folder.tree(commit));
        }
        for name in held_files(&source.absences(commit))?.iter().filter(|name| !folder.file(commit, name).exists()) {
            self.to.cache.mark_absent(&Destination::new(&self.cargo.repo, commit, name), &Control::new())?;
            written.push(folder.absence(commit, name));
        }
        // Python believes a marker rather than the file.
        for name in held_files(&folder.absences(commit))?.iter().filter(|name| folder.file(commit, name).is_file()) {
            fs::remove_beneath(folder.path(), &folder.absence(commit, name))?;
        }
        let names = self.cargo.parcels.iter().filter(|parcel| parcel.is_onnx).flat_map(|parcel| &parcel.names);
        for (_, model) in names.filter(|(at, name)| at == commit && onnx::is_model(name.as_path())) {
            let model = folder.file(commit, model);
            unshare::below(self.to.cache.layout(), folder, model.parent().unwrap_or(&model))?;
        }
        Ok(())
    }
}
