//! The models that a scan found in one repo, each with the revisions that hold it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::description::Model;
use super::needs::{FileList, as_name, upstream_tags};
use super::select::folder::weights_format;
use super::select::gguf::is_gguf;
use super::select::group::first_where;
use super::select::part::{FileRole, Selection};
use super::select::tags::{self, Tagged};
use crate::base::names::model::ModelName;
use crate::base::names::repo::RepoType;
use crate::base::names::revision::RefName;
use crate::disk::cache::Cache;
use crate::fs;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// A model in one revision.
pub struct Version<'a> {
    pub revision: &'a RevisionInfo,
    pub selection: Selection<'a>,
}

impl<'a> Version<'a> {
    /// Its entries in the snapshot, a dangling link too.
    pub fn files(&self) -> impl Iterator<Item = (FileInfo<'a>, FileRole)> {
        self.selection.parts.iter().filter_map(|part| Some((self.revision.entry(part.name.as_bytes())?, part.role)))
    }

    /// The files that go when it goes, unless another model needs them.
    ///
    /// A bare name stands for all that is not GGUF, and a format for all its weights, or the next variant would take
    /// the place of the one that went.
    pub fn belongings(&self, is_bare_name: bool) -> Vec<(FileInfo<'a>, FileRole)> {
        let mut files: Vec<_> = self.files().collect();
        if !self.selection.is_gguf() {
            let format = weights_format(self.selection.first_file());
            let role_of = |file: FileInfo<'a>| {
                let name = file.name().to_string_lossy();
                match weights_format(&name) {
                    found if found.is_some() && (found == format || is_bare_name) => Some((file, FileRole::Weights)),
                    _ => (is_bare_name && !is_gguf(&name)).then_some((file, FileRole::Support)),
                }
            };
            let own: HashSet<&Path> = files.iter().map(|(file, _)| file.name()).collect();
            let others = self.revision.entries().filter(|file| !own.contains(file.name()));
            files.extend(others.filter_map(role_of));
        }
        files
    }

    /// Whether a move of the ref left it behind with a projector that `current`, with the same weights, lacks.
    pub fn has_projector_of(&self, current: &Version) -> bool {
        let has_projector = |version: &Version| version.files().any(|(_, role)| role == FileRole::Projector);
        let content = |(file, role): (FileInfo, _)| (role == FileRole::Weights).then(|| (file.etag(), file.size()));
        self.revision.is_detached()
            && self.selection.is_whole()
            && has_projector(self)
            && !has_projector(current)
            && self.files().filter_map(content).eq(current.files().filter_map(content))
    }

    pub fn describe(&self, name: &ModelName) -> Model {
        let size_of = |name: &[u8]| self.revision.entry(name).map_or(0, |file| file.size());
        Model::new(name.clone(), &self.selection, self.revision.path(), &|name| (size_of(name.as_bytes()), true))
    }
}

/// A model in every revision that holds some of its weights.
pub struct CachedModel<'a> {
    pub name: ModelName,
    /// The first is the one that a lookup gives: whole if any is, then with the projector that was left behind, then
    /// that of the preferred revision, then the newest.
    pub versions: Vec<Version<'a>>,
    /// False for a second format of the model that is not GGUF. It goes with the first, unless it is named.
    pub is_listed: bool,
}

pub fn tagged<'m>(models: &'m [CachedModel]) -> Vec<Tagged<'m>> {
    models.iter().map(|model| (model.selection(), model.tag())).collect()
}

impl<'a> CachedModel<'a> {
    pub fn best(&self) -> &Version<'a> {
        &self.versions[0]
    }

    pub fn selection(&self) -> &Selection<'a> {
        &self.best().selection
    }

    pub fn tag(&self) -> Option<&str> {
        self.name.tag()
    }

    pub fn version_in(&self, commit: &str) -> Option<&Version<'a>> {
        self.versions.iter().find(|version| version.revision.commit() == commit)
    }
}

/// The revision that a ref names.
pub fn named_by<'a>(info: &'a RepoInfo, name: &RefName) -> Option<&'a RevisionInfo> {
    info.revisions().iter().find(|revision| revision.refs().contains(name))
}

/// The repo's models, with `main` as the preferred revision.
pub fn of<'a>(cache: &Cache, info: &'a RepoInfo) -> Vec<CachedModel<'a>> {
    let main = info.revisions().iter().find(|revision| revision.refs().iter().any(|name| name.as_str() == "main"));
    preferring(cache, info, main, info.revisions())
}

/// The models of some of a repo's revisions. Those of the preferred one get the short tags.
pub fn preferring<'a>(
    cache: &Cache,
    info: &'a RepoInfo,
    preferred: Option<&RevisionInfo>,
    revisions: &'a [RevisionInfo],
) -> Vec<CachedModel<'a>> {
    let repo = info.repo();
    if repo.repo_type() != RepoType::Model {
        return Vec::new();
    }
    let rank = |revision: &RevisionInfo| match preferred {
        Some(preferred) if std::ptr::eq(preferred, revision) => i64::MAX,
        _ => fs::nanoseconds(revision.last_modified()),
    };
    let mut order: Vec<(i64, usize)> = revisions.iter().map(rank).zip(0..).collect();
    order.sort_unstable();
    let (mut found, mut positions): (Vec<Vec<Version>>, HashMap<String, usize>) = Default::default();
    let mut order = order.into_iter().rev().map(|(_, index)| &revisions[index]).peekable();
    let Some(&first) = order.peek() else { return Vec::new() };
    for revision in order {
        let paths: Vec<&str> = revision.files().filter_map(|file| as_name(file.name())).collect();
        for selection in (FileList { cache, repo, snapshot: revision.path(), paths: &paths, is_tree: false }).models() {
            let position = match revisions {
                [_] => found.len(),
                _ => *positions.entry(selection.identity().to_owned()).or_insert(found.len()),
            };
            found.resize_with(found.len().max(position + 1), Vec::new);
            let (versions, version) = (&mut found[position], Version { revision, selection });
            let is_better = versions.first().is_some_and(|best| {
                (version.selection.is_whole() && !best.selection.is_whole()) || version.has_projector_of(best)
            });
            versions.insert(if is_better { 0 } else { versions.len() }, version);
        }
    }
    let found = first_where(found, &|versions| versions[0].selection.keeps_its_place());
    let selections: Vec<_> = found.iter().map(|versions| &versions[0].selection).collect();
    let tags = tags::assign(repo, &selections, &upstream_tags(cache, repo, first.path(), selections.iter().copied()));
    let has_bare_name = tags.contains(&None);
    let name = |(versions, tag): (Vec<Version<'a>>, Option<String>)| {
        let is_listed = tag.is_none() || !has_bare_name || versions[0].selection.is_gguf();
        CachedModel { name: ModelName::new(repo, tag), versions, is_listed }
    };
    found.into_iter().zip(tags).map(name).collect()
}
