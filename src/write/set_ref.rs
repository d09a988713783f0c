//! Moving a ref. The files that it led to come along, so that a new README does not cost a model.

use std::path::Path;
use std::time::Duration;

use super::hold::Hold;
use super::unshare;
use crate::base::control::{Control, NoticeKind};
use crate::base::encoding;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::hash::{Commit, Etag};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::onnx;
use crate::disk::refs;
use crate::disk::tree::{Tree, TreeEntry, cached_entries};
use crate::fs::{self, Lock, LockMode, hashing};
use crate::read::cache::Cache;

/// The lock of the refs is held for one small write, which even a caller that waits for nobody sits out.
const REF_LOCK_TIMEOUT: Duration = Duration::from_secs(30);

/// Gives what a commit has under these names. A name that it lacks is not in the result.
pub(crate) type Describe<'a> = &'a dyn Fn(&[RepoPath]) -> Result<Tree>;

pub(super) fn refuse_reserved_ref(name: &RefName) -> Result<()> {
    let is_reserved = |part: &str| layout::is_temporary(part.as_bytes()) || fs::is_litter(part.as_bytes());
    if name.as_str().split('/').any(is_reserved) {
        return Err(Error::invalid("ref", name.as_str(), "clients would take it for a temporary file"));
    }
    Ok(())
}

/// The names of a snapshot's files, sorted.
pub(crate) fn held_files(snapshot: &Path) -> Result<Vec<RepoPath>> {
    names_where(snapshot, &|path| Ok(fs::find(path)?.is_some_and(|stat| stat.is_file())))
}

fn names_where(snapshot: &Path, is_wanted: &dyn Fn(&Path) -> Result<bool>) -> Result<Vec<RepoPath>> {
    let mut names = Vec::new();
    for entry in walkdir::WalkDir::new(snapshot).min_depth(1).max_depth(MAX_PATH_DEPTH) {
        if entry.as_ref().is_err_and(|error| error.io_error().is_some_and(fs::is_missing)) {
            continue;
        }
        let entry = entry.at("list", snapshot)?;
        let is_litter = entry.file_type().is_file() && fs::is_litter(entry.file_name().as_encoded_bytes());
        if !is_litter && is_wanted(entry.path())? {
            names.extend(RepoPath::listed(&encoding::with_slashes(
                entry.path().strip_prefix(snapshot).unwrap_or(snapshot),
            )));
        }
    }
    names.sort_unstable();
    Ok(names)
}

/// The etag of an entry whose blob is a link to a missing place outside the cache, such as an unplugged layer.
fn etag_if_away(cache: &Cache, folder: &RepoFolder, entry: &Path) -> Option<Etag> {
    let etag = layout::etag_of_path(&entry.read_link().ok().filter(|_| !entry.exists())?)?;
    let target = folder.blob(&etag).read_link().ok()?;
    (target.is_absolute() && !target.starts_with(cache.root())).then_some(etag)
}

impl Hold {
    /// Links into the snapshot of `to` each file of `from` that is the same in both. Gives those that are not.
    pub(super) fn carry(
        &self,
        from: &Commit,
        to: &Commit,
        describe: Describe,
        control: &Control,
    ) -> Result<Vec<RepoPath>> {
        let (folder, mut lacking) = (&self.folder, Vec::new());
        let away = |entry: &Path| etag_if_away(&self.cache, folder, entry);
        let is_held = |path: &Path| Ok(fs::find(path)?.map_or_else(|| away(path).is_some(), |stat| stat.is_file()));
        for name in names_where(&folder.snapshot(from), &is_held)? {
            if !fs::find(&folder.file(to, &name))?.is_some_and(|stat| stat.is_file()) {
                lacking.push(name);
            }
        }
        if lacking.is_empty() {
            return Ok(lacking);
        }
        let (new, old) = (describe(&lacking)?, cached_entries(folder, from, &lacking)?.unwrap_or_default());
        let (mut left_behind, mut has_carried) = (Vec::new(), false);
        for name in lacking {
            control.cancel.check()?;
            let (source, target) = (folder.file(from, &name), folder.file(to, &name));
            match (new.get(&name), away(&source)) {
                (Some(entry), Some(etag)) if *entry.etag() == etag => {
                    let link = layout::link_to_blob(name.depth(), &etag);
                    folder.area().set_link(&link, &target, folder.new_temporary())?;
                }
                (Some(entry), None) if has_content(&source, entry, old.get(&name), control)? => {
                    self.carry_file(&source, &target)?;
                }
                _ => {
                    left_behind.push(name);
                    continue;
                }
            }
            fs::remove_beneath(folder.path(), &folder.absence(to, &name))?;
            has_carried = true;
        }
        if has_carried {
            // A model that was carried may have met data that was stored without it, or the other way round.
            let mut tops: Vec<_> = held_files(&folder.snapshot(to))?;
            tops.retain(|name| onnx::is_model(name.as_path()));
            tops.dedup_by(|a, b| a.as_path().parent() == b.as_path().parent());
            for model in tops.iter().map(|name| folder.file(to, name)) {
                unshare::below(self.cache.layout(), folder, model.parent().unwrap_or(&model))?;
            }
        }
        Ok(left_behind)
    }

    fn require_snapshot(&self, commit: &Commit, ref_file: &Path) -> Result<()> {
        let snapshot = self.folder.snapshot(commit);
        if fs::is_folder(&snapshot)? {
            return Ok(());
        } else if !fs::is_folder(&self.folder.absences(commit))? {
            let cause = format!("commit {commit} is not cached; store its files first");
            return Err(Error::cannot(ErrorKind::NotFound, "set", ref_file, cause));
        }
        // Python hides a repo whose ref names no snapshot.
        self.folder.area().create_folders(&snapshot)
    }

    fn carry_file(&self, source: &Path, target: &Path) -> Result<()> {
        let (area, real) = (self.folder.area(), source.canonicalize().at("read", source)?);
        if fs::stat_entry(source).at("read", source)?.kind == fs::Kind::Link {
            // Both lie equally deep, so the same spelling serves, unless it leads to a neighbour in the snapshot.
            let spelling = source.read_link().at("read", source)?;
            let leads_to = fs::beside(target, &spelling);
            if fs::if_present(leads_to.canonicalize()).at("read", &leads_to)?.is_some_and(|end| end == real) {
                return area.set_link(&spelling, target, self.folder.new_temporary());
            }
        }
        let ready = area.duplicate(&real, self.folder.new_temporary())?;
        let _lock = self.cache.layout().lock_rename(target);
        area.rename(ready.path(), target)
    }
}

/// Whether the file at `path` is what `entry` lists. It is read only when no name tells.
pub(crate) fn has_content(
    path: &Path,
    entry: &TreeEntry,
    as_listed_before: Option<&TreeEntry>,
    control: &Control,
) -> Result<bool> {
    if fs::stat(path).at("read", path)?.size != entry.size {
        return Ok(false);
    }
    let etag = path.read_link().ok().and_then(|target| layout::etag_of_path(&target));
    match (etag, as_listed_before) {
        (Some(etag), _) if [entry.etag(), &entry.blob_id].contains(&&etag) => Ok(true),
        (_, Some(before)) => Ok(before.etag() == entry.etag()),
        _ => hashing::has_etag(path, entry.etag(), &mut control.counter(entry.size)),
    }
}

impl Cache {
    /// Points a ref at a commit. Do this last: it fails unless a file of the commit is stored or marked absent.
    ///
    /// When the commit's tree is cached, each file that the ref led to and that is the same in the new commit is linked
    /// into the new snapshot first. Every other file stays behind, and is told as a [`NoticeKind::LeftBehind`]. So
    /// [`write_tree`](Self::write_tree) before you move a ref: without a tree, all stay behind.
    pub fn set_ref(&self, repo: &Repo, name: &RefName, commit: &Commit, control: &Control) -> Result<()> {
        self.set_ref_from(repo, name, commit, &|_| true, control).map(drop)
    }

    /// The same, but gives false and leaves the ref when it names another commit that `may_leave` objects to.
    pub(crate) fn set_ref_from(
        &self,
        repo: &Repo,
        name: &RefName,
        commit: &Commit,
        may_leave: &dyn Fn(&Commit) -> bool,
        control: &Control,
    ) -> Result<bool> {
        let from_tree =
            |names: &[RepoPath]| Ok(cached_entries(&self.layout().repo(repo), commit, names)?.unwrap_or_default());
        Ok(self.set_ref_if(repo, name, commit, may_leave, &from_tree, control)?.is_none())
    }

    /// Sets the ref, unless it names another commit that `may_leave` objects to. That one is then given.
    pub(super) fn set_ref_if(
        &self,
        repo: &Repo,
        name: &RefName,
        commit: &Commit,
        may_leave: &dyn Fn(&Commit) -> bool,
        describe: Describe,
        control: &Control,
    ) -> Result<Option<Commit>> {
        refuse_reserved_ref(name)?;
        let hold = self.hold(repo, control)?;
        let path = hold.folder.ref_file(name);
        loop {
            let current = refs::read_at(&path)?;
            let previous = current.as_ref().map(|current| &current.commit).filter(|previous| *previous != commit);
            if previous.is_some_and(|previous| !may_leave(previous)) {
                return Ok(previous.cloned());
            }
            let left_behind = previous.map(|previous| hold.carry(previous, commit, describe, control)).transpose()?;
            hold.require_snapshot(commit, &path)?;
            if previous.is_some() || !current.as_ref().is_some_and(|current| current.is_tidy) {
                let (lock, timeout) = (self.layout().refs_lock(repo), control.lock_timeout.max(REF_LOCK_TIMEOUT));
                let _lock = Lock::acquire(self.layout().area(), &lock, LockMode::Exclusive, timeout, &control.cancel)?;
                if refs::read_at(&path)?.map(|now| now.commit).as_ref() != current.as_ref().map(|then| &then.commit) {
                    continue;
                }
                hold.write_file(&path, &|out| out.write_all(commit.as_str().as_bytes()))?;
            }
            for (previous, file) in left_behind.iter().flatten().filter_map(|file| Some((previous?, file))) {
                let message = format_args!("{repo}@{name} has moved, and {file} stays behind in {previous}");
                control.notify(NoticeKind::LeftBehind, Some(file), message);
            }
            return Ok(None);
        }
    }
}
