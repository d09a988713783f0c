//! Comparing what is held with a newer commit, by content.

use std::collections::HashSet;
use std::path::PathBuf;

use once_cell::unsync::OnceCell;

use super::description::some_of;
use super::inventory::{self, CachedModel, Version};
use super::needs::{as_name, names_in};
use super::select;
use super::select::folder;
use super::select::gguf::is_gguf;
use super::select::part::{FileRole, Selection};
use super::select::shards::ShardSet;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::tree::{Tree, TreeEntry};
use crate::read::scan::revision::{FileInfo, RevisionInfo};
use crate::read::scan::run::ScanOptions;
use crate::write::set_ref::has_content;

/// How something that is held differs from upstream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UpdateState {
    /// Its content has changed, and an update fetches it.
    Changed,
    /// Only files beside a repo's models have changed, such as the README.
    Incidental,
    /// It is gone or renamed upstream. The old copy stays.
    Gone,
    /// The Hub has no such repo or ref, or does not show it to this user.
    Unavailable,
}

/// A model, or the other files of a repo, that upstream no longer has as they are held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Update {
    /// The repo.
    pub repo: Repo,
    /// The model. `None` for the files that belong to no model, as in a dataset.
    pub model: Option<ModelName>,
    /// How it differs.
    pub state: UpdateState,
    /// The ref that was compared.
    pub ref_name: RefName,
    /// The revision that holds it now.
    pub old_commit: String,
    /// The commit that the ref names upstream, unless that is [unavailable](UpdateState::Unavailable).
    pub new_commit: Option<Commit>,
    /// The files that the new revision needs for it, changed or not.
    pub files: Vec<RepoPath>,
    /// The held files that upstream no longer has.
    pub gone_files: Vec<RepoPath>,
    /// The bytes to fetch. A projector that several models use counts for the first of them.
    pub download_bytes: u64,
    /// What has changed, for people.
    pub detail: String,
    /// Those of `files` that are held as they are upstream, each with its path.
    pub(crate) unchanged: Vec<(RepoPath, PathBuf)>,
    /// The files of the old revision that the new one makes needless.
    pub(crate) replaced: Vec<RepoPath>,
}

impl Update {
    pub(crate) fn new(repo: &Repo, state: UpdateState, ref_name: &RefName, old_commit: &str, detail: String) -> Self {
        Self {
            repo: repo.clone(),
            model: None,
            state,
            ref_name: ref_name.clone(),
            old_commit: old_commit.to_owned(),
            new_commit: None,
            files: Vec::new(),
            gone_files: Vec::new(),
            download_bytes: 0,
            detail,
            unchanged: Vec::new(),
            replaced: Vec::new(),
        }
    }
}

impl Cache {
    /// Compares what a ref holds with the file list of the commit that it names upstream. It writes nothing.
    ///
    /// For `main`, that includes the models that only a revision with no ref holds. A file whose hash is not on record,
    /// as in copy mode, is read and hashed.
    ///
    /// To update with your own transport, store the [`files`](Update::files) of each row, then the tree, then
    /// [set the ref](Self::set_ref).
    pub fn updates_in_tree(
        &self,
        repo: &Repo,
        ref_name: &RefName,
        commit: &Commit,
        tree: &Tree,
        control: &Control,
    ) -> Result<Vec<Update>> {
        let scan = self.scan(ScanOptions::new().repo(repo.clone()), &Control::new().with_cancel(&control.cancel))?;
        let Some(info) = scan.repos().first() else { return Err(self.not_cached(repo)) };
        let (current, models) = (inventory::named_by(info, ref_name), inventory::of(self, info));
        let paths = names_in(tree);
        let upstream = Upstream {
            cache: self,
            repo: info.repo(),
            ref_name,
            commit,
            tree,
            control,
            models: select::models(info.repo(), &paths),
        };

        let mut updates = Vec::new();
        for model in &models {
            let version = version_to_compare(model, current, *ref_name == RefName::default());
            if let Some(version) = version.filter(|version| version.revision.commit() != commit.as_str()) {
                updates.extend(
                    upstream.compare_model(version)?.map(|update| Update { model: Some(model.name.clone()), ..update }),
                );
            }
        }
        if let Some(current) = current.filter(|current| current.commit() != commit.as_str()) {
            let mut in_models = HashSet::new();
            for version in models.iter().filter_map(|model| model.version_in(current.commit())) {
                in_models.extend(version.selection.listed().map(|part| &*part.name));
            }
            // A layer drops the old files when its keeper updates it.
            let dropped = current.dangling().filter(|file| file.route_into_layer().is_some_and(|it| !it.awaits_layer));
            let names = current.files().chain(dropped).filter_map(|file| as_name(file.name()));
            let others = names.filter(|name| !in_models.contains(name));
            if let Some(mut update) = upstream.compare(current, &others.collect::<Vec<_>>(), &[])? {
                let is_weights = |name: &RepoPath| {
                    let name = name.to_string_lossy();
                    is_gguf(&name) || folder::weights_format(&name).is_some()
                };
                if !in_models.is_empty() && !update.replaced.iter().any(is_weights) {
                    update.state = UpdateState::Incidental;
                }
                updates.push(update);
            }
        }
        let mut counted = HashSet::new();
        for update in &mut updates {
            let own: Vec<_> = update.replaced.iter().filter(|&name| counted.insert(name.clone())).cloned().collect();
            update.download_bytes = self.bytes_to_fetch(info.repo(), tree, &own)?;
        }
        Ok(updates)
    }
}

/// The ref's own version. For `main`, a whole one that a move of the ref left behind comes before one that lacks files
/// or the projector.
fn version_to_compare<'m, 'a>(
    model: &'m CachedModel<'a>,
    current: Option<&RevisionInfo>,
    is_main: bool,
) -> Option<&'m Version<'a>> {
    let own = current.and_then(|current| model.version_in(current.commit()));
    let has_ref = |version: &Version| version.selection.is_whole() && !version.revision.refs().is_empty();
    let is_stranded = is_main && model.best().selection.is_whole() && !model.versions.iter().any(has_ref);
    let has_lost_projector = is_main && own.is_some_and(|own| model.best().has_projector_of(own));
    if is_stranded || has_lost_projector { Some(model.best()) } else { own }
}

struct Upstream<'a> {
    cache: &'a Cache,
    repo: &'a Repo,
    ref_name: &'a RefName,
    commit: &'a Commit,
    tree: &'a Tree,
    models: Vec<Selection<'a>>,
    control: &'a Control<'a>,
}

impl Upstream<'_> {
    fn entry(&self, name: &str) -> Option<&TreeEntry> {
        self.tree.get(&name.parse().ok()?)
    }

    fn compare_model(&self, version: &Version) -> Result<Option<Update>> {
        let (held, stem) = (&version.selection, |model: &Selection| ShardSet::of(model.first_file()).0.stem.to_owned());
        let is_gone = |role| held.listed().any(|part| part.role == role && self.entry(&part.name).is_none());
        let successor = self.models.iter().find(|model| model.format == held.format && stem(model) == stem(held));
        let names: Vec<&str> = held.listed().map(|part| &*part.name).collect();
        let Some(successor) = successor.filter(|successor| held.is_whole() && successor.is_whole()) else {
            return if is_gone(FileRole::Weights) {
                self.gone(version).map(Some)
            } else {
                self.compare(version.revision, &names, &[])
            };
        };
        // Weights that are split in another way, or a projector of another name, take the place of those that are held.
        let is_resplit = is_gone(FileRole::Weights);
        let roles = [FileRole::Weights, FileRole::Projector, FileRole::Support].map(|role| (role, is_gone(role)));
        let is_successor = |part: &&select::part::Part| {
            roles.contains(&(part.role, true)) || (is_resplit && folder::is_index(&part.name))
        };
        let added: Vec<&str> = successor.listed().filter(is_successor).map(|part| &*part.name).collect();
        let mut update = self.compare(version.revision, &names, &added)?;
        if let Some(update) = update.as_mut().filter(|_| is_resplit) {
            let is_shard = |name: &mut RepoPath| {
                held.listed().any(|part| part.role == FileRole::Weights && part.name.as_bytes() == name.as_bytes())
            };
            update.replaced.extend(update.gone_files.extract_if(.., is_shard));
        }
        Ok(update)
    }

    fn gone(&self, version: &Version) -> Result<Update> {
        let lacking = || version.selection.listed().filter(|part| self.entry(&part.name).is_none());
        let mut detail = format!("upstream no longer has {}", some_of(lacking().map(|part| &*part.name)));
        if let Some(file) = lacking().find_map(|part| version.revision.entry(part.name.as_bytes()))
            && let Some((name, _)) = self.tree.iter().find(|(_, entry)| Some(entry.etag()) == file.etag().as_ref())
        {
            detail = format!("{} is renamed to {name}", file.name().display());
        }
        let update = Update::new(self.repo, UpdateState::Gone, self.ref_name, version.revision.commit(), detail);
        let gone_files = lacking().map(|part| part.name.parse()).collect::<Result<_>>()?;
        Ok(Update { new_commit: Some(self.commit.clone()), gone_files, ..update })
    }

    /// `None` when every held file is the same upstream. `added` are files to fetch besides.
    fn compare(&self, revision: &RevisionInfo, held: &[&str], added: &[&str]) -> Result<Option<Update>> {
        let mut update = Update::new(self.repo, UpdateState::Changed, self.ref_name, revision.commit(), String::new());
        let (old_tree, mut changed, mut seen) = (OnceCell::new(), Vec::new(), HashSet::new());
        let read_old_tree = || self.cache.read_tree(self.repo, &revision.commit().parse().ok()?).ok()?;
        for name in held.iter().chain(added).filter(|name| seen.insert(**name)) {
            let (path, file): (RepoPath, _) = (name.parse()?, revision.entry(name.as_bytes()));
            let Some(entry) = self.tree.get(&path) else {
                update.gone_files.push(path);
                continue;
            };
            let old_entry = || old_tree.get_or_init(read_old_tree).as_ref()?.get(&path).cloned();
            match file {
                Some(file) if self.is_same(file, entry, &old_entry)? => {
                    update.unchanged.push((path.clone(), file.path()))
                }
                _ => changed.push(path.clone()),
            }
            update.files.push(path);
        }
        let list = |names: &[RepoPath]| some_of(names.iter());
        (update.state, update.detail) = match (changed.is_empty(), update.gone_files.is_empty()) {
            (true, true) => return Ok(None),
            (true, false) => (UpdateState::Gone, format!("upstream no longer has {}", list(&update.gone_files))),
            (false, true) => (UpdateState::Changed, format!("new: {}", list(&changed))),
            (false, false) => {
                (UpdateState::Changed, format!("new: {}; gone: {}", list(&changed), list(&update.gone_files)))
            }
        };
        Ok(Some(Update { new_commit: Some(self.commit.clone()), replaced: changed, ..update }))
    }

    /// Clients name blobs in several ways, and a copy has no name, so only a hash of the same kind can differ.
    fn is_same(&self, file: FileInfo, entry: &TreeEntry, old_entry: &dyn Fn() -> Option<TreeEntry>) -> Result<bool> {
        let etag = file.etag();
        let xet_hash = entry.xet_hash.as_ref().map(|hash| hash.as_str());
        if file.size() != entry.size || !file.stat().is_file() {
            Ok(false)
        } else if etag.as_ref().is_some_and(|etag| etag == entry.etag() || Some(etag.as_str()) == xet_hash) {
            Ok(true)
        } else if let Some(old) = old_entry() {
            Ok(old.etag() == entry.etag())
        } else if etag.is_some_and(|etag| etag.kind() == entry.etag().kind()) {
            Ok(false)
        } else {
            has_content(&file.path(), entry, None, &Control::new().with_cancel(&self.control.cancel))
        }
    }
}
