//! Finding a model by name.

use std::path::Path;

use once_cell::unsync::OnceCell;

use super::description::{Model, some_of};
use super::inventory;
use super::revision::{Snapshot, as_name};
use super::select::fit;
use super::select::gguf::is_companion;
use super::select::part::ModelFormat;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::disk::refs;
use crate::disk::store::Store;
use crate::fs::{self, Dir, Kind, Name};
use crate::read::cache::Cache;
use crate::read::scan::findings::WarningKind;
use crate::read::scan::run::ScanOptions;

/// What the cache has of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelLookup {
    /// All its files are here.
    Complete(Model),
    /// Every revision lacks some of its files: see [`Model::missing_files`].
    Incomplete(Model),
    /// None of its weights is here.
    Miss {
        /// The name that was asked for.
        name: ModelName,
        /// The models of that repo that are cached, to offer instead.
        cached: Vec<ModelName>,
    },
}

impl From<Model> for ModelLookup {
    fn from(model: Model) -> Self {
        if model.is_complete() { Self::Complete(model) } else { Self::Incomplete(model) }
    }
}

impl ModelLookup {
    /// The model, if it can be loaded. The error names the missing files, or the tags that are cached.
    pub fn complete(self) -> Result<Model> {
        match self {
            Self::Complete(model) => Ok(model),
            Self::Incomplete(model) => Err(incomplete(&model)),
            Self::Miss { name, cached } => Err(miss(&name, &cached)),
        }
    }

    pub(crate) fn problem(&self) -> Option<Error> {
        match self {
            Self::Complete(_) => None,
            Self::Incomplete(model) => Some(incomplete(model)),
            Self::Miss { name, cached } => Some(miss(name, cached)),
        }
    }
}

fn incomplete(model: &Model) -> Error {
    let names = some_of(model.missing_files());
    let error = Error::new(ErrorKind::Incomplete, format!("{} is incomplete: it lacks {names}", model.name));
    error.with_path(&model.snapshot).with_missing_files(model.missing_files().cloned().collect())
}

fn miss(name: &ModelName, cached: &[ModelName]) -> Error {
    let others = some_of(cached.iter());
    let others = if others.is_empty() { others } else { format!("; the cache has {others}") };
    Error::new(ErrorKind::NotFound, format!("{name} is not cached{others}"))
}

impl Cache {
    /// Finds a model, without the network and without writing. All its files come from one commit.
    ///
    /// When the ref's revision does not hold it whole, the newest that does is used, and [`Model::is_fallback`] says so.
    /// A name with a commit gets that commit or nothing, and one with another ref than `main` needs that ref.
    ///
    /// With [layers](Self::layers), the first cache that has the ref gives the commit, and the first that holds the
    /// model whole at that commit gives the model. Failing that, the first that holds it whole at all does.
    pub fn find_model(&self, name: &ModelName) -> Result<ModelLookup> {
        if self.layer_stores().is_empty() {
            return self.find_own_model(name);
        }
        let commit = self.commit_to_read(name.repo(), &name.revision().cloned().unwrap_or_default())?;
        let whole_at_commit = self.first_found(|store| {
            let (repo, Some(commit)) = (store.repo_to_read(name.repo())?, &commit) else { return Ok(None) };
            Ok(self.find_at(store, &repo, name, commit))
        })?;
        if let Some(model) = whole_at_commit {
            return Ok(ModelLookup::Complete(model));
        }
        let mut best = self.find_own_model(name)?;
        for found in self.in_each_layer(|layer| self.find_in_store(layer, name)) {
            match (&mut best, found) {
                (ModelLookup::Complete(_), _) => break,
                (ModelLookup::Miss { cached, .. }, ModelLookup::Miss { cached: mut others, .. }) => {
                    others.retain(|other| !cached.contains(other));
                    cached.append(&mut others);
                }
                (ModelLookup::Miss { .. }, found) | (_, found @ ModelLookup::Complete(_)) => best = found,
                _ => {}
            }
        }
        if let ModelLookup::Complete(model) | ModelLookup::Incomplete(model) = &mut best {
            model.is_fallback = commit.is_none_or(|commit| commit.as_str() != model.commit);
        }
        Ok(best)
    }

    /// The same without the layers.
    pub(crate) fn find_own_model(&self, name: &ModelName) -> Result<ModelLookup> {
        self.find_in_store(self.own(), name)
    }

    fn find_in_store(&self, store: &Store, name: &ModelName) -> Result<ModelLookup> {
        let (repo, revision) = (store.repo_to_read(name.repo())?, name.revision().cloned().unwrap_or_default());
        let commit = refs::commit_of(&store.layout().repo(&repo), name.repo(), &revision)?;
        match commit.as_ref().and_then(|commit| self.find_at(store, &repo, name, commit)) {
            Some(model) => Ok(ModelLookup::Complete(model)),
            None => self.find_by_scan(store, repo, name, commit.as_ref()),
        }
    }

    /// The model if it is whole at `commit`, with the projector that a move of the ref may have left behind.
    fn find_at(&self, store: &Store, repo: &Repo, name: &ModelName, commit: &Commit) -> Option<Model> {
        let model = find_whole(store, repo, name.tag(), &store.layout().repo(repo).snapshot(commit))?;
        if model.format == ModelFormat::Gguf
            && model.weights().count() == model.files.len()
            && !matches!(name.revision(), Some(Revision::Commit(_)))
            && has_companion_beside(&model.snapshot)
            && let Ok(ModelLookup::Complete(best)) = self.find_by_scan(store, repo.clone(), name, Some(commit))
        {
            return Some(best);
        }
        Some(model)
    }

    fn find_by_scan(
        &self,
        store: &Store,
        repo: Repo,
        name: &ModelName,
        commit: Option<&Commit>,
    ) -> Result<ModelLookup> {
        let scan = self.scan_store(store, ScanOptions::new().repo(repo), &Control::new())?;
        let miss = |cached| Ok(ModelLookup::Miss { name: name.clone(), cached });
        let Some(info) = scan.repos().first() else { return miss(Vec::new()) };
        let wanted = commit.and_then(|commit| info.revision(commit.as_str()));
        let revisions = match name.revision() {
            Some(Revision::Commit(_)) => wanted.map_or(&[][..], std::slice::from_ref),
            // Nothing here is known to have come from another branch or tag.
            Some(other) if commit.is_none() && *other != Revision::default() => return miss(Vec::new()),
            _ => info.revisions(),
        };
        let models = inventory::preferring(store, info, wanted, revisions);
        let fitting = inventory::meant_in(store, info, &models, name.tag()).positions.into_iter();
        let is_current = |at: usize| wanted.is_some_and(|wanted| models[at].version_in(wanted.commit()).is_some());
        let rank = |&at: &usize| {
            (!models[at].best().is_whole(), !is_current(at), fit::preference(&models[at].best().listed, name.tag()))
        };
        let found = fitting.min_by_key(rank).map(|index| {
            let (cached, version) = (&models[index], models[index].best());
            let is_fallback = wanted.is_none_or(|wanted| wanted.commit() != version.revision.commit());
            Model { is_fallback, ..cached.describe(version) }
        });
        match (found, scan.warnings().iter().find(|warning| warning.kind == WarningKind::Unreadable)) {
            (Some(model), _) if model.is_complete() => Ok(ModelLookup::Complete(model)),
            // What cannot be read may be the model, and a miss would have the app download it again.
            (_, Some(warning)) => {
                let is_denied = fs::open_unnoticed(&warning.path)
                    .is_err_and(|cause| cause.kind() == std::io::ErrorKind::PermissionDenied);
                let kind = if is_denied { ErrorKind::PermissionDenied } else { ErrorKind::Io };
                Err(Error::new(kind, &warning.message).with_path(&warning.path))
            }
            (Some(model), None) => Ok(ModelLookup::Incomplete(model)),
            (None, None) => miss(models.into_iter().map(|model| model.name).collect()),
        }
    }
}

/// The usual case, from one listing of the snapshot and a `stat` for each file of the model.
fn find_whole(store: &Store, repo: &Repo, tag: Option<&str>, snapshot: &Path) -> Option<Model> {
    let (mut dir, mut names) = (Dir::open(snapshot).ok()?, Vec::new());
    list_below(&mut dir, None, 1, &mut names).ok()?;
    let mut paths: Vec<&str> = names.iter().filter_map(|name| as_name(name.as_path())).collect();
    paths.sort_unstable();
    let sizes: Vec<OnceCell<Option<u64>>> = vec![OnceCell::new(); paths.len()];
    let size_of = |name: &str| {
        let stat = || dir.stat(&Name::new(Path::new(name))).ok().filter(|stat| stat.is_file());
        *sizes[paths.binary_search(&name).ok()?].get_or_init(|| stat().map(|stat| stat.size))
    };
    let revision = Snapshot { store, repo, path: snapshot };
    let models = revision.models(&paths, &|name| size_of(name).unwrap_or(0));
    // Where the name is only guessed to mean one of these, another revision may have the one that it does mean.
    let meant = Some(inventory::meant(models.iter(), tag, &|_| revision)).filter(|meant| !meant.is_guess)?;
    let listed = match meant.positions[..] {
        [only] => &models[only],
        _ => meant.positions.iter().map(|&at| &models[at]).min_by_key(|model| fit::preference(model, tag))?,
    };
    let model = Model::new(repo, listed, snapshot, &|name| {
        size_of(&name.to_string_lossy()).map_or((0, false), |size| (size, true))
    });
    model.is_complete().then_some(model)
}

/// Whether another snapshot of the repo has a projector or a vocoder.
fn has_companion_beside(snapshot: &Path) -> bool {
    let list = || {
        let (mut snapshots, mut names) = (Dir::open(snapshot.parent()?).ok()?, Vec::new());
        for other in snapshots.entries().ok()?.iter().filter(|other| !snapshot.ends_with(other.name.as_path())) {
            // One that cannot be read has none to offer.
            let _ = snapshots.open_real(&other.name).and_then(|mut dir| list_below(&mut dir, None, 1, &mut names));
        }
        Some(names)
    };
    list().is_some_and(|names| names.iter().filter_map(|name| as_name(name.as_path())).any(is_companion))
}

fn list_below(dir: &mut Dir, prefix: Option<&Name>, depth: usize, names: &mut Vec<Name>) -> std::io::Result<()> {
    for fs::Entry { name, kind } in dir.entries()? {
        let full_name = |name: Name| prefix.map(|prefix| name.inside(prefix)).unwrap_or(name);
        match kind {
            Kind::File if fs::is_litter(name.as_bytes()) => {}
            Kind::Folder if depth + 1 < MAX_PATH_DEPTH => {
                list_below(&mut dir.open_real(&name)?, Some(&full_name(name)), depth + 1, names)?;
            }
            Kind::File | Kind::Link => names.push(full_name(name)),
            _ => {}
        }
    }
    Ok(())
}
