//! Writing a revision out as a plain folder.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::plain_folder::{PlainFolder, Replacing, in_the_way};
use crate::base::control::Control;
use crate::base::digest::Wanted;
use crate::base::encoding;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::{Commit, EtagKind};
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::parallel::{self, Meter};
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::disk::local_dir::{self, Origin};
use crate::disk::tree::Tree;
use crate::fs::hashing::{self, each_batch};
use crate::fs::{self, Area, Lock, Temporary};
use crate::read::cache::Cache;
use crate::read::scan::revision::FileInfo;

/// What the files of an exported folder are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportMode {
    /// Files of their own, which may be edited, and outlast the cache.
    #[default]
    Copy,
    /// Symlinks. They lead nowhere once the revision is removed or moved, and a write through one corrupts the cache.
    Symlink,
    /// Hard links, on the cache's own disk. They outlast a removal, which then frees nothing, and a write in place
    /// corrupts the cache.
    HardLink,
}

/// How to export.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    patterns: Patterns,
    overwrite: bool,
    mode: ExportMode,
}

impl ExportOptions {
    /// The defaults: every cached file, and nothing is overwritten.
    pub fn new() -> Self {
        Self::default()
    }

    /// Exports only the selected files.
    pub fn patterns(&mut self, patterns: Patterns) -> &mut Self {
        self.patterns = patterns;
        self
    }

    /// Makes links in place of copies, which takes no space.
    pub fn mode(&mut self, mode: ExportMode) -> &mut Self {
        self.mode = mode;
        self
    }

    /// Replaces files that have other content.
    pub fn overwrite(&mut self, on: bool) -> &mut Self {
        self.overwrite = on;
        self
    }
}

/// What an export did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The revision's commit.
    pub commit: Commit,
    /// How many of its files the folder now has.
    pub file_count: usize,
    /// Their size in bytes.
    pub size: u64,
    /// Selected files that the revision should have, and that are not cached.
    pub missing_files: Vec<RepoPath>,
}

impl Cache {
    /// Writes a revision's cached files into `folder`, as clones where the file system can make them.
    ///
    /// The commit and the etags are noted in `.cache/huggingface`, as `hf download --local-dir` notes them, so that an
    /// import gives the same revision back.
    ///
    /// A file that is there with the same content is left alone, so an interrupted export can be run again. One with
    /// other content is [`ErrorKind::AlreadyExists`], before anything is written, unless the options overwrite.
    pub fn export(
        &self,
        repo: &Repo,
        revision: &Revision,
        folder: &Path,
        options: &ExportOptions,
        control: &Control,
    ) -> Result<Exported> {
        let folder = &std::path::absolute(folder).at("export to", folder)?;
        self.refuse_folder_in_cache("export to", folder)?;
        let revision = &self.pin(repo, revision)?.map_or_else(|| revision.clone(), Revision::from);
        let snapshot = self.snapshot(repo, revision, &options.patterns)?;
        let holder = snapshot.as_ref().map_or(self.own(), |snapshot| self.store_of(&snapshot.path));
        let (scan, commit) = self.scan_revision(holder, repo, revision, control)?;
        let selected = |name: &Path| {
            RepoPath::listed(&encoding::with_slashes(name)).is_ok_and(|name| options.patterns.selects(&name))
        };
        let revisions = || scan.repos().iter().filter_map(|repo| repo.revision(commit.as_str()));
        let is_in_revision = |path: &Path| revisions().any(|found| path.starts_with(found.path()));
        if let Some(unseen) =
            scan.warnings().iter().find(|found| found.kind.hides_content() && is_in_revision(&found.path))
        {
            return Err(Error::cannot(ErrorKind::Io, "export to", folder, &unseen.message).with_path(&unseen.path));
        }
        let files: Vec<FileInfo> =
            revisions().flat_map(|found| found.files()).filter(|file| selected(file.name())).collect();
        let mut missing_files = snapshot.map(|snapshot| snapshot.missing_files).unwrap_or_default();
        let dangling = revisions().flat_map(|found| found.dangling()).filter(|file| selected(file.name()));
        missing_files.extend(dangling.filter_map(|file| file.repo_path()));
        missing_files.sort_unstable();
        missing_files.dedup();

        let size = files.iter().map(FileInfo::size).sum();
        let plain = PlainFolder(folder);
        let is_due = parallel::try_map(&files, self.threads(), size, control, |file, meter| {
            needs_writing(file, &plain.path_of(file.name()), options, meter)
        })?;
        let tree = self.read_tree(repo, &commit)?;
        let origins = origins_of(&files, &commit, tree.as_ref(), control)?;
        let all =
            files.iter().zip(is_due).enumerate().map(|(index, (file, is_due))| (file, origins.get(index), is_due));
        let (pending, present): (Vec<_>, Vec<_>) = all.partition(|(.., is_due)| *is_due);
        Area::PLAIN.create_folders(folder)?;
        if let Some(info) = scan.repos().first().filter(|_| options.mode == ExportMode::Symlink && self.is_own(holder))
        {
            self.record_export(info.repo(), &commit, folder)?;
        }
        let parents: HashSet<PathBuf> =
            pending.iter().filter_map(|(file, ..)| Some(plain.path_of(file.name().parent()?))).collect();
        parents.iter().for_each(|parent| remove_abandoned_copies(parent));
        let pending_size = pending.iter().map(|(file, ..)| file.size()).sum();
        let replacing = if options.overwrite { Replacing::Anything } else { Replacing::Nothing };
        parallel::try_map(&pending, self.threads(), pending_size, control, |(file, origin, _), meter| {
            let target = plain.path_of(file.name());
            let ready = match options.mode {
                ExportMode::Copy => copy_beside(self, &file.path(), &target, meter)?,
                mode => link_beside(self, &file.path(), &target, mode)?,
            };
            plain.put(ready.path(), file.name(), *origin, replacing, &meter.control())
        })?;
        for (file, origin) in present.into_iter().filter_map(|(file, origin, _)| Some((file, origin?))) {
            local_dir::write_origin(folder, file.name(), origin)?;
        }
        if !origins.is_empty() {
            local_dir::write_folder_notes(folder, &commit, tree.as_ref())?;
        }
        Ok(Exported { commit, file_count: files.len(), size, missing_files })
    }

    pub(crate) fn refuse_folder_in_cache(&self, verb: &str, folder: &Path) -> Result<()> {
        let existing = folder.ancestors().find_map(|above| above.canonicalize().ok());
        if self.root().canonicalize().is_ok_and(|root| existing.is_some_and(|real| real.starts_with(root))) {
            return Err(Error::cannot(ErrorKind::InvalidArgument, verb, folder, "it is inside the cache"));
        }
        if self.leads_into_layer(folder) {
            return Err(Error::cannot(ErrorKind::InvalidArgument, verb, folder, "it is inside a layer"));
        }
        Ok(())
    }
}

/// What to note of each file, as `hf download --local-dir` does, so that an import gives the same revision back.
///
/// A folder that was imported as it is needs no notes: its files give the same commit again.
fn origins_of(files: &[FileInfo], commit: &Commit, tree: Option<&Tree>, control: &Control) -> Result<Vec<Origin>> {
    let mut origins = Vec::new();
    for file in files {
        let hash = |wanted| hashing::digest(&file.path(), wanted, 1, &mut |_| control.cancel.check());
        let listed = || Some(tree?.get(&file.repo_path()?)?.etag().clone());
        let by_hash = || hash(Wanted::to_name(commit, file.size()))?.digests.name(Some(commit));
        let etag = file.etag().or_else(listed).map_or_else(by_hash, Ok)?;
        let sha256 = if etag.kind() == EtagKind::Opaque { hash(Wanted::SHA256)?.digests.sha256 } else { None };
        origins.push(Origin { commit: commit.clone(), etag, sha256 });
    }
    let listing = files.iter().zip(&origins).map(|(file, origin)| (file.entry.name.as_bytes(), &origin.etag));
    Ok(if local_dir::derived_commit(listing)? == *commit { Vec::new() } else { origins })
}

fn needs_writing(file: &FileInfo, target: &Path, options: &ExportOptions, meter: &Meter) -> Result<bool> {
    let Some(there) = fs::find_entry(target)? else { return Ok(true) };
    let overwrite = options.overwrite;
    let form = match there.kind {
        _ if !fs::is_same_file(&file.path(), target) => ExportMode::Copy,
        fs::Kind::Link => ExportMode::Symlink,
        _ => ExportMode::HardLink,
    };
    if form != ExportMode::Copy && form == options.mode {
        return Ok(false);
    }
    // Told to overwrite, it trades a copy for a link. A hard link never passes for a copy.
    let may_stay = form == ExportMode::Copy && (options.mode == form || !overwrite);
    if may_stay && there.is_file() && there.size == file.size() {
        let hash = |path: &Path| {
            let hashed = hashing::digest(path, Wanted::SHA256, 1, &mut |bytes| meter.advance(bytes / 2));
            hashed.map(|hashed| hashed.digests.sha256)
        };
        if hash(target)? == hash(&file.path())? {
            return Ok(false);
        }
    }
    if overwrite && there.kind != fs::Kind::Folder { Ok(true) } else { Err(in_the_way(target)) }
}

/// Removes what a killed export left.
fn remove_abandoned_copies(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if layout::is_own_temporary(entry.file_name().as_encoded_bytes())
            && matches!(Lock::attempt_existing(&entry.path()), Ok(Some(_)))
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// A synced copy of `source`, under a temporary name in the folder of `target`.
fn copy_beside(cache: &Cache, source: &Path, target: &Path, meter: &Meter) -> Result<Temporary> {
    let folder = target.parent().unwrap_or(target);
    let (input, stat) = fs::open_regular(source).at("read", source)?;
    let path = layout::temporary_in(folder);
    let mut output = Area::PLAIN.create_file(&path).at("write", target)?;
    let copy = Temporary::at(path);
    // It tells another export that this file is not abandoned.
    let _ = fs2::FileExt::try_lock_exclusive(&output);

    let clone = Temporary::at(layout::temporary_in(folder));
    // A clone of a shared file would be read-only.
    let cloned = source.canonicalize().and_then(|real| reflink_copy::reflink(real, clone.path()));
    if cloned.and_then(|()| fs::copy_access(&output, clone.path())).is_ok() {
        fs::sync_file(clone.path()).at("write", target)?;
        return meter.advance(stat.size).map(|()| clone);
    }
    cache.require_space(folder, stat.size, &format_args!("write {}", target.display()))?;
    each_batch(&input, source, stat.size, |batch| {
        output.write_all(batch).at("write", target)?;
        meter.advance(batch.len() as u64)
    })?;
    fs::sync(&output).at("write", target)?;
    Ok(copy)
}

/// A link to `source`, under a temporary name in the folder of `target`. It never falls back to a copy.
fn link_beside(cache: &Cache, source: &Path, target: &Path, mode: ExportMode) -> Result<Temporary> {
    let folder = target.parent().unwrap_or(target);
    let refuse = |cause| Err(Error::cannot(ErrorKind::Unsupported, "link", target, cause));
    Area::PLAIN.create_folders(folder)?;
    let link = Temporary::at(layout::temporary_in(folder));
    if mode == ExportMode::Symlink {
        // The snapshot's name stays when a dedupe or a repair moves the bytes.
        return match fs::symlink(source, link.path()) {
            Ok(()) if link.path().is_symlink() => Ok(link),
            Err(error) if !fs::refuses_symlinks(&error) => Err(error).at("link", target),
            _ => refuse("its file system has no symlinks; export copies"),
        };
    }
    let real = source.canonicalize().at("read", source)?;
    if cache.leads_into_layer(&real) {
        return refuse("the file lies in a layer, which a hard link would change; export symlinks or copies");
    } else if !fs::is_same_disk(&real, folder) {
        return refuse("a hard link cannot reach another disk; export symlinks or copies");
    }
    std::fs::hard_link(&real, link.path()).at("link", target).map(|()| link)
}
