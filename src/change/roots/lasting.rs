//! The roots that the user sets: keeps, imports, and folders of exported links.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::set::{Ended, RootKind, Roots};
use crate::base::encoding;
use crate::base::names::hash::{Commit, Etag};
use crate::change::plan::item::Intent;
use crate::change::target::Target;
use crate::disk::repo_records::{ExportRecord, KeepRecord, RepoRecords};
use crate::disk::store::Store;
use crate::disk::{layout, local_dir, tree};
use crate::fs;
use crate::model::inventory::{self, CachedModel, Version};
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// What a keep leads to now.
pub(crate) enum Reach<'m, 'a> {
    Repo,
    Revision(&'a RevisionInfo),
    /// With the models that have one of the files among their weights.
    Files(Vec<FileInfo<'a>>, Vec<&'m Version<'a>>),
}

impl Reach<'_, '_> {
    pub fn includes(&self, version: &Version) -> bool {
        match self {
            Self::Repo => true,
            Self::Revision(revision) => std::ptr::eq(*revision, version.revision),
            Self::Files(_, versions) => versions.iter().any(|kept| std::ptr::eq(*kept, version)),
        }
    }
}

/// Whether a revision's commit was made from its content, as an import does where it knows no commit of the Hub.
pub(crate) fn is_import(info: &RepoInfo, revision: &RevisionInfo) -> bool {
    let Some(commit) = Commit::from_hex(revision.commit()).filter(|commit| !commit.is_sha256()) else { return false };
    match revision.files().map(|file| file.etag()).collect::<Option<Vec<Etag>>>() {
        Some(etags) => {
            let files = revision.files().map(|file| file.entry.name.as_bytes()).zip(&etags);
            local_dir::derived_commit(files).is_ok_and(|derived| derived == commit)
        }
        None => has_list_of_import(info, &commit),
    }
}

fn has_list_of_import(info: &RepoInfo, commit: &Commit) -> bool {
    tree::read_at(&info.folder.tree(commit))
        .ok()
        .flatten()
        .is_some_and(|tree| local_dir::is_derived_from(commit, &tree))
}

/// The same, also where some of its files have gone. That costs reading its file list.
pub(crate) fn is_from_import(info: &RepoInfo, revision: &RevisionInfo) -> bool {
    is_import(info, revision) || Commit::from_hex(revision.commit()).is_some_and(|it| has_list_of_import(info, &it))
}

/// A repo's keeps, and whether it may have more that cannot be read.
pub(crate) fn keeps_of(info: &RepoInfo, records: &RepoRecords) -> (Vec<KeepRecord>, bool) {
    let found = records.keeps();
    let has_more = records.is_unreadable || found.iter().any(|(_, keep)| keep.is_none());
    let mut keeps: Vec<KeepRecord> = found.into_iter().filter_map(|(_, keep)| keep).collect();
    // An import shows by its commit too, so it outlives its record.
    for revision in info.revisions().iter().filter(|revision| is_import(info, revision)) {
        let keep = KeepRecord::of_import(info.repo(), revision.commit());
        keeps.extend(keeps.iter().all(|other| other.target != keep.target).then_some(keep));
    }
    keeps.retain(|keep| keep.is_kept);
    (keeps, has_more)
}

fn revision_named<'a>(info: &'a RepoInfo, name: &str) -> Option<&'a RevisionInfo> {
    info.revision(name.strip_prefix("snapshots/").unwrap_or(name)).or_else(|| inventory::at(info, &name.parse().ok()?))
}

/// `None` when the repo has nothing of that name.
pub(crate) fn reach<'m, 'a>(
    store: &Store,
    info: &'a RepoInfo,
    models: &'m [CachedModel<'a>],
    keep: &KeepRecord,
) -> Option<Reach<'m, 'a>> {
    match keep.target.parse().ok()? {
        Target::Repo(_) => Some(Reach::Repo),
        Target::Revision { revision, .. } => revision_named(info, &revision).map(Reach::Revision),
        Target::File { revision, path, .. } => {
            let named = revision.and_then(|name| revision_named(info, &name)).or(inventory::main_of(info));
            let file =
                inventory::newest_first(info.revisions(), named).iter().find_map(|it| it.entry(path.as_bytes()))?;
            let has_it = |version: &&Version| version.weights().any(|own| std::ptr::eq(own.entry, file.entry));
            Some(Reach::Files(vec![file], models.iter().flat_map(|model| &model.versions).filter(has_it).collect()))
        }
        Target::Model(name) => {
            let is_it = |version: &Version| keep.identity.as_deref() == Some(&version.selection().identity());
            let mut meant: Vec<&CachedModel> = models.iter().filter(|model| model.versions.iter().any(is_it)).collect();
            if meant.is_empty() {
                meant.extend(
                    inventory::meant_in(store, info, models, name.tag()).positions.iter().map(|&at| &models[at]),
                );
            }
            if meant.is_empty() && keep.is_main {
                meant.extend(models.iter().filter(|model| model.best().listed.is_bare));
            }
            let (named, mut versions) =
                (name.revision().and_then(|revision| inventory::at(info, revision)), Vec::new());
            for model in meant {
                match named.and_then(|named| model.version_in(named.commit())).filter(|version| version.is_whole()) {
                    Some(version) => versions.push(version),
                    None => versions.extend(model.needed_versions()),
                }
            }
            (!versions.is_empty()).then(|| Reach::Files(Vec::new(), versions))
        }
        Target::Download(_) => None,
    }
}

/// `weak` has the repo's refs, pins and newest copies. A keep of the repo is for those, so that an update can free the rest.
pub(super) fn add_keeps<'m, 'a: 'm>(
    roots: &mut Roots,
    cache: &Cache,
    (info, records): (&'a RepoInfo, &RepoRecords),
    weak: &Roots,
    models: &dyn Fn() -> &'m [CachedModel<'a>],
) {
    let (keeps, has_more) = keeps_of(info, records);
    if has_more {
        roots.add_repo(RootKind::Unreadable, "a record that cannot be read may keep it", HashSet::new());
    }
    for keep in keeps {
        let why = format!("{} is kept", keep.target);
        match reach(cache.own(), info, models(), &keep) {
            Some(Reach::Repo) => {
                for revision in info.revisions() {
                    let is_needed = |path: &Path| weak.check(path, Intent::Supersede, &Ended::new()).is_err();
                    match revision.is_detached() {
                        true => roots.add(
                            RootKind::Keep,
                            &why,
                            revision.entries().map(|it| it.path()).filter(|it| is_needed(it)),
                        ),
                        false => roots.add_folder(RootKind::Keep, &why, revision.path()),
                    }
                }
            }
            Some(Reach::Revision(revision)) => roots.add_folder(RootKind::Keep, why, revision.path()),
            Some(Reach::Files(files, versions)) => {
                let of_models = versions.iter().flat_map(|version| version.files()).map(|(file, _)| file);
                roots.add(RootKind::Keep, why, files.into_iter().chain(of_models).map(|file| file.path()));
            }
            None => {}
        }
    }
}

/// The files that an export's links still lead to.
pub(crate) fn exported_files(info: &RepoInfo, export: &ExportRecord) -> Vec<PathBuf> {
    let folder = encoding::path_from_bytes(&export.folder);
    let is_linked = |file: &FileInfo| {
        let link = layout::join(folder, &[file.name()]);
        // A folder that this user may not look into may have the link.
        link.read_link().map_or_else(
            |error| error.kind() == std::io::ErrorKind::PermissionDenied,
            |target| target == file.path() || fs::is_same_file(&link, &file.path()),
        )
    };
    info.revision(&export.commit).iter().flat_map(|it| it.files()).filter(is_linked).map(|file| file.path()).collect()
}

pub(super) fn add_exports(roots: &mut Roots, info: &RepoInfo, records: &RepoRecords) {
    for (_, export) in records.exports() {
        match export {
            Some(export) => {
                let why = format!("links in {} lead to it", encoding::path_from_bytes(&export.folder).display());
                roots.add(RootKind::Export, why, exported_files(info, &export));
            }
            None => roots.add_repo(
                RootKind::Unreadable,
                "a record that cannot be read may be of links to it",
                HashSet::new(),
            ),
        }
    }
}
