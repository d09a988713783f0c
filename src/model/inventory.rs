//! The models that a scan found in one repo, each with the revisions that hold it.

use std::collections::{HashMap, HashSet};

use once_cell::unsync::OnceCell;

use super::description::Model;
use super::needs;
use super::revision::{Snapshot, as_name};
use super::select::fit::{self, Fit, ModelKey};
use super::select::part::{FileRole, Selection};
use super::select::tags::{self, Listed};
use crate::base::names::model::ModelName;
use crate::base::names::repo::RepoType;
use crate::base::names::revision::{RefName, Revision};
use crate::disk::store::Store;
use crate::fs;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// A model in one revision.
pub struct Version<'a> {
    pub revision: &'a RevisionInfo,
    pub listed: Listed<'a>,
}

impl<'a> Version<'a> {
    pub fn selection(&self) -> &Selection<'a> {
        &self.listed.selection
    }

    pub fn is_whole(&self) -> bool {
        self.selection().is_whole()
    }

    /// Its entries in the snapshot, a dangling link too.
    pub fn files(&self) -> impl Iterator<Item = (FileInfo<'a>, FileRole)> {
        self.selection().parts.iter().filter_map(|part| Some((self.revision.entry(part.name.as_bytes())?, part.role)))
    }

    pub fn weights(&self) -> impl Iterator<Item = FileInfo<'a>> {
        self.selection().weights().filter_map(|part| self.revision.entry(part.name.as_bytes()))
    }

    fn has(&self, role: FileRole) -> bool {
        self.selection().listed().any(|part| part.role == role)
    }

    /// Whether a move of the ref left it behind with a projector or a vocoder that `current`, with the same weights, lacks.
    pub fn has_companion_of(&self, current: &Version) -> bool {
        let content = |file: FileInfo| (file.etag(), file.size());
        self.revision.is_detached()
            && self.is_whole()
            && [FileRole::Projector, FileRole::Vocoder].into_iter().any(|role| self.has(role) && !current.has(role))
            && self.weights().map(content).eq(current.weights().map(content))
    }

    /// Whether it is whole, and has each kind of file that `old` loads with.
    pub fn can_replace(&self, old: &Version) -> bool {
        let paths = |version: &Version| Vec::from_iter(version.weights().map(|file| file.path()));
        self.is_whole()
            && [FileRole::Projector, FileRole::Vocoder].into_iter().all(|role| self.has(role) || !old.has(role))
            && needs::has_support_of(self.selection(), old.selection())
            && needs::newly_damaged(&paths(self), &paths(old)).is_none()
    }
}

/// A model in every revision that holds some of its weights.
pub struct CachedModel<'a> {
    pub name: ModelName,
    /// The first is the one that a lookup gives: whole if any is, then with the projector that was left behind, then
    /// that of the preferred revision, then the newest.
    pub versions: Vec<Version<'a>>,
}

impl<'a> CachedModel<'a> {
    pub fn best(&self) -> &Version<'a> {
        &self.versions[0]
    }

    pub fn version_in(&self, commit: &str) -> Option<&Version<'a>> {
        self.versions.iter().find(|version| version.revision.commit() == commit)
    }

    /// The version that a lookup gives, and those that no better one can stand in for.
    pub fn needed_versions(&self) -> impl Iterator<Item = &Version<'a>> {
        let mut needed: Vec<&Version> = Vec::new();
        self.versions.iter().filter(move |version| {
            let is_needed = !needed.iter().any(|better| better.can_replace(version));
            needed.extend((is_needed && version.is_whole()).then_some(version));
            is_needed
        })
    }

    pub fn describe(&self, version: &Version) -> Model {
        let size_of = |name: &[u8]| version.revision.entry(name).map_or(0, |file| file.size());
        let mut model = Model::new(self.name.repo(), &version.listed, version.revision.path(), &|name| {
            (size_of(name.as_bytes()), true)
        });
        (model.name, model.key.tag) = (self.name.clone(), self.best().listed.tag.clone());
        model
    }
}

/// Each model as its best version is listed.
pub fn listed<'m, 'a>(models: &'m [CachedModel<'a>]) -> impl Iterator<Item = &'m Listed<'a>> + Clone {
    models.iter().map(|model| &model.best().listed)
}

/// The revision that a ref names.
pub fn named_by<'a>(info: &'a RepoInfo, name: &RefName) -> Option<&'a RevisionInfo> {
    info.revisions().iter().find(|revision| revision.refs().contains(name))
}

/// The snapshot of a ref or a commit.
pub fn at<'a>(info: &'a RepoInfo, revision: &Revision) -> Option<&'a RevisionInfo> {
    match revision.commit_in(info.repo()) {
        Some(commit) => info.revision(commit.as_str()),
        None => named_by(info, revision.ref_name()?),
    }
}

pub fn main_of(info: &RepoInfo) -> Option<&RevisionInfo> {
    info.revisions().iter().find(|revision| revision.refs().iter().any(|name| name.as_str() == "main"))
}

/// The preferred revision, and then the others from the newest.
pub fn newest_first<'a>(revisions: &'a [RevisionInfo], preferred: Option<&RevisionInfo>) -> Vec<&'a RevisionInfo> {
    let rank = |revision: &&RevisionInfo| match preferred {
        Some(preferred) if std::ptr::eq(preferred, *revision) => i64::MAX,
        _ => fs::nanoseconds(revision.last_modified()),
    };
    let mut order: Vec<&RevisionInfo> = revisions.iter().collect();
    order.sort_by_key(rank);
    order.reverse();
    order
}

/// The repo's models, with `main` as the preferred revision.
pub fn of<'a>(store: &Store, info: &'a RepoInfo) -> Vec<CachedModel<'a>> {
    preferring(store, info, main_of(info), info.revisions())
}

/// The models of some of a repo's revisions. Those of the preferred one get the short tags.
pub fn preferring<'a>(
    store: &Store,
    info: &'a RepoInfo,
    preferred: Option<&RevisionInfo>,
    revisions: &'a [RevisionInfo],
) -> Vec<CachedModel<'a>> {
    let repo = info.repo();
    let order = if repo.repo_type() == RepoType::Model { newest_first(revisions, preferred) } else { Vec::new() };
    let (mut found, mut positions): (Vec<Vec<Version>>, HashMap<String, usize>) = Default::default();
    let (upstream, mut current) = (OnceCell::new(), Vec::new());
    let is_dropped = |name: &str| {
        let files = upstream.get_or_init(|| Snapshot { store, repo, path: order[0].path() }.upstream_files(&|_| true));
        files.as_ref().is_some_and(|files| files.binary_search_by(|(other, _)| other.as_str().cmp(name)).is_err())
    };
    for (age, &revision) in order.iter().enumerate() {
        let held: Vec<&str> = revision.files().filter_map(|file| as_name(file.name())).collect();
        let size_of = |name: &str| revision.entry(name.as_bytes()).map_or(0, |file| file.size());
        let models = Snapshot { store, repo, path: revision.path() }.models(&held, &size_of);
        if age == 0 && order.len() > 1 {
            current.clone_from(&models);
        }
        for listed in models {
            // A model whose files upstream has renamed lives on in the one that has its tag now. Only the old list shows
            // that this one is new, and was not another model all along.
            let renamed = || {
                let at = (age > 0).then(|| ModelKey::of(&listed).successor(current.iter()))??;
                let is_new = || {
                    let (old, new) = (Snapshot { store, repo, path: revision.path() }, &current[at].selection);
                    new.is_named_like(&listed.selection)
                        || old.upstream_files(&|name| name == new.first_file()).is_some_and(|it| it.is_empty())
                };
                (is_dropped(listed.selection.first_file()) && !holds(revision, &current[at]) && is_new()).then_some(at)
            };
            let position = match order.len() {
                1 => found.len(),
                _ => *positions
                    .entry(listed.selection.identity().into_owned())
                    .or_insert_with(|| renamed().unwrap_or(found.len())),
            };
            // Files that differ only in how they are split have one identity.
            let is_taken =
                found.get(position).is_some_and(|it| it.iter().any(|other| std::ptr::eq(other.revision, revision)));
            let position = if is_taken { found.len() } else { position };
            found.resize_with(found.len().max(position + 1), Vec::new);
            let (versions, version) = (&mut found[position], Version { revision, listed });
            let is_better = versions
                .first()
                .is_some_and(|best| (version.is_whole() && !best.is_whole()) || version.has_companion_of(best));
            if is_better {
                let named_as = &versions[0].listed;
                let listed = Listed { tag: named_as.tag.clone(), is_bare: named_as.is_bare, ..version.listed };
                versions.insert(0, Version { revision, listed });
            } else {
                versions.push(version);
            }
        }
    }
    if order.len() > 1 {
        settle_names(&mut found);
    }
    let name = |versions: Vec<Version<'a>>| CachedModel { name: Model::name_of(repo, &versions[0].listed), versions };
    found.into_iter().map(name).collect()
}

fn holds(revision: &RevisionInfo, model: &Listed) -> bool {
    revision.entry(model.selection.first_file().as_bytes()).is_some()
}

/// Where models of different revisions have one name, the earlier in the list keeps it.
fn settle_names(models: &mut [Vec<Version>]) {
    let (mut taken, mut has_bare) = (HashSet::new(), false);
    for listed in models.iter_mut().map(|versions| &mut versions[0].listed) {
        if !taken.insert(listed.tag.to_lowercase()) {
            listed.tag = tags::first_free(&listed.selection, &mut |tag| taken.insert(tag.to_lowercase()));
        }
        listed.is_bare &= !has_bare;
        has_bare |= listed.is_bare;
    }
}

/// Which held models a tag means.
pub struct Meant {
    pub positions: Vec<usize>,
    /// Whether the tag is only a part of their names, with no file list to show that it means no other model.
    pub is_guess: bool,
}

/// The models that a tag fits best, unless it is another model's upstream. `snapshot` has the file list to ask.
pub fn meant<'m, 'a: 'm>(
    models: impl Iterator<Item = &'m Listed<'a>> + Clone,
    tag: Option<&str>,
    snapshot: &dyn Fn(usize) -> Snapshot<'m>,
) -> Meant {
    let (fit, positions) = fit::fitting(models.clone(), tag);
    let is_unsure = matches!(fit, Fit::Description | Fit::Loose);
    let first = positions.first().filter(|_| is_unsure).and_then(|&at| Some((at, models.clone().nth(at)?)));
    match first.zip(tag).map(|((at, model), tag)| snapshot(at).has_better_fit(tag, model, fit)) {
        Some(Some(true)) => Meant { positions: Vec::new(), is_guess: false },
        answer => Meant { positions, is_guess: fit == Fit::Loose && answer == Some(None) },
    }
}

/// The same among a repo's models.
pub fn meant_in(store: &Store, info: &RepoInfo, models: &[CachedModel], tag: Option<&str>) -> Meant {
    meant(listed(models), tag, &|at| Snapshot { store, repo: info.repo(), path: models[at].best().revision.path() })
}
