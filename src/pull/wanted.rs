//! What a pull is asked for, and which files of a listing that means. Pulls differ in nothing else but where they land.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::call::Call;
use super::failure::Subject;
use super::listing::{Files, Lister, Listing};
use super::options::DownloadOptions;
use super::session::Session;
use crate::base::control::NoticeKind;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{PinSource, Revision};
use crate::base::repo_path::RepoPath;
use crate::change::update::compare::Update;
use crate::disk::layout;
use crate::disk::tree::Tree;
use crate::model::description::Model;
use crate::model::find::ModelLookup;
use crate::model::needs;
use crate::model::select::part::FileRole;
use crate::read::lookup::CachedFile;
use crate::read::snapshot::{Completeness, Snapshot};
use crate::write::download::{Download, DownloadFile, files_where};
use crate::write::offer::not_offered;

pub enum Wanted<'a> {
    File(&'a RepoPath),
    /// The files that the options' patterns select.
    Snapshot,
    Model(&'a ModelName),
    /// The new versions of rows of one ref.
    Update(&'a [Update]),
    /// What an estimate or a record lists.
    Resume(&'a Download),
}

/// What a pull ends with. An update and a resumed download end with their snapshot.
#[allow(clippy::large_enum_variant, reason = "a pull makes only one")]
pub enum Found {
    File(CachedFile),
    Snapshot(Snapshot),
    Model(Model),
}

impl Found {
    /// The name of its snapshot.
    pub fn commit(&self) -> &str {
        match self {
            Self::File(file) => file.commit().as_str(),
            Self::Snapshot(snapshot) => snapshot.commit.as_str(),
            Self::Model(model) => &model.commit,
        }
    }
}

pub struct Selection {
    pub files: Vec<DownloadFile>,
    pub model: Option<Model>,
}

pub struct Pull<'a> {
    pub call: &'a Call,
    pub subject: Subject<'a>,
    pub wanted: Wanted<'a>,
    pub options: &'a DownloadOptions,
    /// The repo as the cache spells it. A second folder in another letter case would hide the first.
    pub stored_as: Repo,
    /// The plain folder to fill, in place of the cache.
    pub folder: Option<PathBuf>,
    /// The cached ref, as it was before the Hub was asked. Nobody knows that for a pin that the caller brings.
    pub ref_was: Option<Commit>,
    /// The revision in which a wanted file was found with a wrong size, and which so is nothing to fall back on.
    pub damaged: OnceLock<Commit>,
}

impl<'a> Pull<'a> {
    pub fn new(
        call: &'a Call,
        repo: &'a Repo,
        revision: &'a Revision,
        wanted: Wanted<'a>,
        options: &'a DownloadOptions,
    ) -> Result<Self> {
        let path = if let Wanted::File(path) = wanted { Some(path) } else { None };
        path.map_or(Ok(()), RepoPath::require_storable)?;
        let (cache, stored_as) = (call.cache(), call.cache().own().repo_to_read(repo)?);
        let locate = |folder: &PathBuf| {
            // A shell leaves the `~` of `--local-dir=~/model` alone.
            let expanded = if folder.starts_with("~") { cache.environment().expand(folder)? } else { folder.clone() };
            let folder = std::path::absolute(expanded).at("download to", folder)?;
            cache.refuse_folder_in_cache("download to", &folder).map(|()| folder)
        };
        let unresolved = revision.ref_name().filter(|_| revision.commit_in(repo).is_none());
        Ok(Self {
            call,
            subject: Subject { verb: "download", repo, revision, path },
            wanted,
            options,
            folder: options.local_dir.as_ref().map(locate).transpose()?,
            ref_was: unresolved.and_then(|name| cache.own().read_ref(&stored_as, name).ok()?),
            stored_as,
            damaged: OnceLock::new(),
        })
    }

    pub fn lister<'s>(&'s self, session: &'s Session<'s>) -> Lister<'s> {
        Lister { session, stored_as: &self.stored_as, folder: self.folder.as_deref() }
    }

    /// A model's files may be other ones once an index or a graph is stored, so ask again after each transfer.
    pub fn select(&self, listing: &Listing) -> Result<Selection> {
        self.select_in(&[], listing)
    }

    /// The same, where the stored files lie in `folders` and not in the cache.
    pub fn select_in(&self, folders: &[&Path], listing: &Listing) -> Result<Selection> {
        let only_files = |files| Ok(Selection { files, model: None });
        let tree = match &listing.files {
            Files::Tree(tree) => tree,
            Files::Named(files) => return only_files(files.clone()),
            Files::Absent => return Err(self.subject.no_such_file()),
        };
        let (names, model): (BTreeSet<RepoPath>, _) = match self.wanted {
            Wanted::File(path) if !tree.contains_key(path) => return Err(self.subject.no_such_file()),
            Wanted::File(path) => ([path.clone()].into(), None),
            Wanted::Snapshot => return only_files(self.matching_files(tree)?),
            Wanted::Model(name) => {
                let model = self.choose_model(folders, name, listing.commit(), tree)?;
                let patterns = &self.options.patterns;
                let added = tree.keys().filter(|path| patterns.includes(path) && !patterns.excludes(path));
                (model.files.iter().map(|file| &file.name).chain(added).cloned().collect(), Some(model))
            }
            Wanted::Update(rows) => (self.files_of_rows(rows, listing.commit())?, None),
            Wanted::Resume(download) => {
                (download.files.iter().chain(&download.found_files).map(|file| file.path.clone()).collect(), None)
            }
        };
        Ok(Selection { files: files_where(tree, &|path| names.contains(path)), model })
    }

    fn matching_files(&self, tree: &Tree) -> Result<Vec<DownloadFile>> {
        let files = files_where(tree, &|path| self.options.patterns.selects(path));
        if files.is_empty() && !tree.is_empty() {
            let cause = format!("none of its {} files is selected; check the patterns", tree.len());
            return Err(self.subject.error(ErrorKind::EntryNotFound, cause));
        }
        Ok(files)
    }

    fn choose_model(&self, folders: &[&Path], name: &ModelName, commit: &Commit, tree: &Tree) -> Result<Model> {
        let first = self.call.cache().models_read_in(folders, name, commit, tree)?.into_iter().next();
        let (mut model, patterns) = (first.ok_or_else(|| not_offered(name, tree, &[]))?, &self.options.patterns);
        if let Some(weights) =
            model.files.iter().find(|file| file.role == FileRole::Weights && patterns.excludes(&file.name))
        {
            let message = format!("cannot download {}: the patterns exclude its weights, {}", model.name, weights.name);
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        model.files.retain(|file| !patterns.excludes(&file.name));
        if let Some(absent) = model.files.iter().find(|file| !tree.contains_key(&file.name)) {
            let message = format!("cannot download {}: the repo itself lacks {}", model.name, absent.name);
            return Err(Error::new(ErrorKind::EntryNotFound, message));
        }
        Ok(model)
    }

    /// Fails for a model of which upstream itself has only a placeholder. Its files lie in `folder`.
    pub fn require_real_files(&self, model: &Model, folder: &Path) -> Result<()> {
        let Some(name) = needs::placeholder_in(model, folder) else { return Ok(()) };
        let cause = format!("the repo's {name} is empty, or only a pointer of git-lfs");
        Err(self.subject.error(ErrorKind::Incomplete, cause))
    }

    /// The same for all that the pull has stored in the snapshot of `commit`.
    pub fn check_stored(&self, commit: &Commit, model: Option<&Model>) -> Result<()> {
        let snapshot = self.call.cache().layout().repo(&self.stored_as).snapshot(commit);
        let check = |new: &Model, old: Option<Model>| {
            self.require_real_files(new, &snapshot)?;
            old.iter().for_each(|old| self.tell_of_damage(new, old));
            Ok(())
        };
        match (&self.wanted, model) {
            (Wanted::Update(rows), _) => {
                self.successors(rows, commit)?.into_iter().try_for_each(|(old, new)| match new {
                    ModelLookup::Miss { .. } => Ok(()),
                    new => check(&new.complete()?, Some(old)),
                })
            }
            (Wanted::Model(name), Some(model)) => {
                let is_next = self.ref_was.as_ref().is_some_and(|was| was != commit);
                check(model, is_next.then(|| self.call.cache().find_own_model(name).ok()?.complete().ok()).flatten())
            }
            _ => Ok(()),
        }
    }

    /// A header that we cannot read stops no download, since the loader may know more than we do.
    fn tell_of_damage(&self, new: &Model, old: &Model) {
        if let Some(name) = needs::newly_damaged(&new.shards(), &old.shards()).and_then(|path| path.file_name()) {
            let (name, old_name, commit) = (name.display(), old.tagged_name(), &old.commit);
            let message = format_args!(
                "the repo's new {name} is cut short, or has no valid header; the old version stays as {old_name}@{commit}"
            );
            self.call.notify(NoticeKind::LeftBehind, message);
        }
    }

    /// A new index may name further files, and the tree a config or a tokenizer that is new.
    fn files_of_rows(&self, rows: &[Update], commit: &Commit) -> Result<BTreeSet<RepoPath>> {
        let mut names: BTreeSet<_> = rows.iter().flat_map(|row| &row.files).cloned().collect();
        for (_, successor) in self.successors(rows, commit)? {
            if let ModelLookup::Complete(model) | ModelLookup::Incomplete(model) = successor {
                names.extend(model.files.into_iter().map(|file| file.name));
            }
        }
        Ok(names)
    }

    /// Each model that was whole in its old revision, with what the new one has of it.
    fn successors(&self, rows: &[Update], commit: &Commit) -> Result<Vec<(Model, ModelLookup)>> {
        let (cache, mut found) = (self.call.cache(), Vec::new());
        for (name, old) in rows.iter().filter_map(|row| Some((row.model.as_ref()?, Commit::from_hex(&row.old_commit)?)))
        {
            if let ModelLookup::Complete(old) = cache.find_own_model(&name.at(old.into()))? {
                found.push((old, cache.find_own_model(&name.at(commit.clone().into()))?));
            }
        }
        Ok(found)
    }

    /// The selected files as a download, with those marked that the snapshot has.
    pub fn download(&self, listing: &Listing, files: Vec<DownloadFile>) -> Result<Download> {
        let (cache, pin) = (self.call.cache(), &listing.pin);
        let mut download = match self.wanted {
            Wanted::Resume(earlier) if listing.tree().is_none() => earlier.clone(),
            Wanted::Resume(earlier) => Download { files, found_files: Vec::new(), ..earlier.clone() },
            _ => {
                let ref_name = pin.requested().ref_name().filter(|_| pin.source() == PinSource::Hub);
                let download = cache.download_of(&self.stored_as, pin.commit(), ref_name, files)?;
                let (is_update, is_forced) = (matches!(self.wanted, Wanted::Update(_)), self.options.force);
                return Ok(Download { ref_was: self.ref_was.clone(), is_update, is_forced, ..download });
            }
        };
        cache.mark_stored(&mut download).map(|()| download)
    }

    /// What to give once all the selected `files` lie in `folder`.
    pub fn found(&self, folder: PathBuf, commit: &Commit, files: &[DownloadFile], model: Option<Model>) -> Found {
        match (model, &self.wanted, files) {
            (Some(mut model), ..) => {
                model.files.iter_mut().for_each(|file| file.is_cached = true);
                Found::Model(Model { snapshot: folder, download_bytes: 0, ..model })
            }
            (_, Wanted::File(path), [file]) => Found::File(CachedFile::new(
                layout::join(&folder, &[path.as_path()]),
                commit.clone(),
                file.content.size,
            )),
            _ => Found::Snapshot(Snapshot {
                path: folder,
                commit: commit.clone(),
                completeness: Completeness::Complete,
                missing_files: Vec::new(),
            }),
        }
    }
}
