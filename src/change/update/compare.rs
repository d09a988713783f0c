//! Comparing what is held with a newer commit, by content.

use std::collections::HashSet;
use std::path::Path;

use once_cell::unsync::OnceCell;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::disk::tree::{Tree, TreeEntry};
use crate::model::description::some_of;
use crate::model::inventory::{self, CachedModel, Version};
use crate::model::needs;
use crate::model::revision::{Snapshot, as_name, offered, sizes_in};
use crate::model::select::fit::ModelKey;
use crate::model::select::kind::{Kind, kind_of};
use crate::model::select::tags::Listed;
use crate::model::update::additions;
use crate::read::cache::Cache;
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
    /// Upstream no longer has it. The old copy stays.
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
    /// After [`Hub::outdated`](crate::Hub::outdated), the part of `download_bytes` that old versions seem to have.
    pub reusable_bytes: u64,
    /// What has changed, for people.
    pub detail: String,
    /// The files of the old revision that the new one makes needless.
    pub(crate) replaced: Vec<RepoPath>,
}

impl Update {
    /// The bytes that are expected to come over the network.
    pub fn expected_bytes(&self) -> u64 {
        self.download_bytes.saturating_sub(self.reusable_bytes)
    }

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
            reusable_bytes: 0,
            detail,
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
    /// Each model is selected again by its name, so a row has the files that are new upstream too, and follows a tag to a
    /// new file. What the old commit had and the user left out stays out.
    pub fn updates_in_tree(
        &self,
        repo: &Repo,
        ref_name: &RefName,
        commit: &Commit,
        tree: &Tree,
        control: &Control,
    ) -> Result<Vec<Update>> {
        self.updates_asking(repo, ref_name, commit, tree, &|_| None, control)
    }

    /// The same, where `ask_old_tree` gives the list of a held commit that has none in the cache.
    pub(crate) fn updates_asking(
        &self,
        repo: &Repo,
        ref_name: &RefName,
        commit: &Commit,
        tree: &Tree,
        ask_old_tree: &dyn Fn(&Commit) -> Option<Tree>,
        control: &Control,
    ) -> Result<Vec<Update>> {
        let scan = self.scan(ScanOptions::new().repo(repo.clone()), &Control::new().with_cancel(&control.cancel))?;
        let Some(info) = scan.repos().first() else { return Err(self.not_cached(repo)) };
        let (current, models) = (inventory::named_by(info, ref_name), inventory::of(self.own(), info));
        // An index of the new commit is not here yet, and that of the old one tells the most.
        let (files, new) = (sizes_in(tree), info.folder.snapshot(commit));
        let snapshots: Vec<&Path> = [&*new].into_iter().chain(current.map(RevisionInfo::path)).collect();
        let upstream = Upstream {
            cache: self,
            repo: info.repo(),
            ref_name,
            commit,
            tree,
            ask_old_tree,
            control,
            models: offered(info.repo(), &files, &snapshots),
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
                in_models.extend(version.selection().listed().map(|part| &*part.name));
            }
            // A layer drops the old files when its keeper updates it.
            let dropped = current.dangling().filter(|file| file.route_into_layer().is_some_and(|it| !it.awaits_layer));
            let names = current.files().chain(dropped).filter_map(|file| as_name(file.name()));
            let others = names.filter(|name| !in_models.contains(name));
            if let Some(mut update) = upstream.compare(current, &others.collect::<Vec<_>>(), &[])? {
                let is_weights =
                    |name: &RepoPath| matches!(kind_of(&name.to_string_lossy()), Kind::Gguf | Kind::Weights(_));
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
    let has_ref = |version: &Version| version.is_whole() && !version.revision.refs().is_empty();
    let is_stranded = is_main && model.best().is_whole() && !model.versions.iter().any(has_ref);
    let has_lost_projector = is_main && own.is_some_and(|own| model.best().has_companion_of(own));
    if is_stranded || has_lost_projector { Some(model.best()) } else { own }
}

struct Upstream<'a> {
    cache: &'a Cache,
    repo: &'a Repo,
    ref_name: &'a RefName,
    commit: &'a Commit,
    tree: &'a Tree,
    ask_old_tree: &'a dyn Fn(&Commit) -> Option<Tree>,
    models: Vec<Listed<'a>>,
    control: &'a Control<'a>,
}

impl Upstream<'_> {
    fn entry(&self, name: &str) -> Option<&TreeEntry> {
        self.tree.get(&name.parse().ok()?)
    }

    fn compare_model(&self, version: &Version) -> Result<Option<Update>> {
        let (held, is_upstream) = (version.selection(), |name: &str| self.entry(name).is_some());
        let names: Vec<&str> = held.listed().map(|part| &*part.name).collect();
        let successor =
            ModelKey::of(&version.listed).successor(self.models.iter()).map(|at| &self.models[at].selection);
        let Some(successor) = successor.filter(|successor| held.is_whole() && successor.is_whole()) else {
            return match held.weights().all(|part| !part.is_listed || is_upstream(&part.name)) {
                true => self.compare(version.revision, &names, &[]),
                false => self.gone(version).map(Some),
            };
        };
        let old_list = Snapshot { store: self.cache.own(), repo: self.repo, path: version.revision.path() }
            .upstream_files(&|_| true);
        // The held model's tag may have passed to a sibling that was there all along.
        let was_sibling = || match &old_list {
            Some(list) => Some(list.iter().any(|(name, _)| name == successor.first_file())),
            None => {
                let old_tree = (self.ask_old_tree)(&Commit::from_hex(version.revision.commit())?)?;
                Some(old_tree.contains_key(&successor.first_file().parse().ok()?))
            }
        };
        let is_renamed = successor.identity() != held.identity() && !successor.is_named_like(held);
        if !needs::has_support_of(successor, held) || (is_renamed && was_sibling() == Some(true)) {
            return self.gone(version).map(Some);
        }
        let mut added = additions(held, successor, old_list.as_ref(), &is_upstream);
        let compare = |added: &[String]| {
            self.compare(version.revision, &names, &Vec::from_iter(added.iter().map(String::as_str)))
        };
        let mut update = compare(&added.wanted)?;
        if !added.unsure.is_empty() && update.as_ref().is_some_and(|update| update.state == UpdateState::Changed) {
            added.wanted.append(&mut added.unsure);
            update = compare(&added.wanted)?;
        }
        // Weights that are split or named in another way take the place of those that are held.
        let own: HashSet<&[u8]> =
            held.parts.iter().filter(|it| it.is_required).map(|part| part.name.as_bytes()).collect();
        if let Some(update) = update.as_mut().filter(|update| update.state == UpdateState::Changed) {
            update.replaced.extend(update.gone_files.extract_if(.., |name| own.contains(name.as_bytes())));
        }
        Ok(update)
    }

    fn gone(&self, version: &Version) -> Result<Update> {
        let lacking = || version.selection().listed().filter(|part| self.entry(&part.name).is_none());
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
            if !file.map_or(Ok(false), |file| self.is_same(file, entry, &old_entry))? {
                changed.push(path.clone());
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
