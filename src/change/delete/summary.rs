//! A removal as people think of it: which models go, and how to get them back.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::models::{entry_of, is_documentation};
use crate::base::location::{Folder, Source};
use crate::base::names::hash::Commit;
use crate::base::names::repo::{Repo, RepoType};
use crate::change::plan::item::{Item, ItemKind};
use crate::change::plan::removed::{Removed, Summary};
use crate::change::roots::lasting::is_from_import;
use crate::change::roots::survey::Survey;
use crate::model::inventory::Version;
use crate::model::last_use;
use crate::model::revision::{Snapshot, as_name};
use crate::model::select::gguf::is_plainly_named;
use crate::model::select::part::FileRole;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// More files than this make a command too long to read, so it fetches their models or their whole revision.
const MOST_NAMED_FILES: usize = 40;

fn command(survey: &Survey, name: &str, commit: &str, files: &[&str]) -> Option<String> {
    let cache = &survey.scan.cache;
    let root = cache
        .folder(Folder::Hub)
        .ok()
        .filter(|root| root.source == Source::Option)
        .map(|_| cache.root().to_string_lossy());
    let mut words = vec!["hfcache", "download", name, "--revision", commit];
    words.extend(root.iter().flat_map(|root| ["--cache-dir", root]));
    words.extend(files.iter().any(|file| file.starts_with('-')).then_some("--"));
    shlex::try_join(words.into_iter().chain(files.iter().copied())).ok()
}

/// The commands that fetch `files` of a revision again. `versions` are the models among them.
fn undo(
    survey: &Survey,
    info: &RepoInfo,
    revision: &RevisionInfo,
    files: &[FileInfo],
    versions: &[&Version],
) -> Vec<String> {
    let (repo, commit) = (info.repo(), revision.commit());
    if Commit::from_hex(commit).is_none() || files.is_empty() || is_from_import(info, revision) {
        return Vec::new();
    }
    let is_clear = repo.repo_type() == RepoType::Model
        && repo.id().split_once('/').is_some_and(|it| RepoType::named(it.0).is_none());
    let name = if is_clear { repo.id().to_owned() } else { repo.to_string() };
    let by_name = |version: &&Version| {
        let first = version.selection().first_file();
        // With no file list here, a short tag may be another model's upstream.
        let is_sure = !version.selection().is_gguf() || is_plainly_named(repo, first);
        command(survey, &format!("{name}:{}", if is_sure { &version.listed.tag } else { first }), commit, &[])
    };
    let of_models: HashSet<_> =
        versions.iter().flat_map(|version| version.files()).map(|(file, _)| entry_of(file)).collect();
    let is_all_upstream = || {
        let upstream =
            Snapshot { store: survey.scan.cache.own(), repo, path: revision.path() }.upstream_files(&|_| true);
        upstream.is_some_and(|upstream| upstream.len() == files.len())
    };
    let names = files.iter().map(|file| as_name(file.name())).collect::<Option<Vec<_>>>();
    match names.filter(|names| names.len() <= MOST_NAMED_FILES) {
        _ if versions.len() == 1 && files.iter().all(|file| of_models.contains(&entry_of(*file))) => {
            Vec::from_iter(by_name(&versions[0]))
        }
        _ if is_all_upstream() => Vec::from_iter(command(survey, &name, commit, &[])),
        Some(names) => Vec::from_iter(command(survey, &name, commit, &names)),
        None if versions.is_empty() => Vec::from_iter(command(survey, &name, commit, &[])),
        None => versions.iter().filter_map(by_name).collect(),
    }
}

pub(crate) fn summarize<'a>(survey: &'a Survey<'a>, items: &[Item]) -> Summary {
    let is_removal =
        |item: &&Item| item.is_change() && matches!(item.kind, ItemKind::Repo | ItemKind::Revision | ItemKind::File);
    let gone: HashSet<&Path> = items.iter().filter(is_removal).map(|item| item.path.as_path()).collect();
    let repos: BTreeSet<&Repo> = items.iter().filter(is_removal).filter_map(|item| item.repo.as_ref()).collect();
    let mut summary = Summary::default();
    for info in repos.into_iter().filter_map(|repo| survey.scan.repo(repo)).filter(|info| !info.is_alias) {
        let (models, records) = (survey.models(info), survey.records(info));
        let is_whole_gone = |revision: &RevisionInfo| gone.contains(revision.path()) || gone.contains(info.path());
        let is_gone = |file: FileInfo| is_whole_gone(file.revision) || gone.contains(&*file.path());
        let row = |revision: &RevisionInfo, path, size, last_used| Removed {
            repo: info.repo().clone(),
            model: None,
            commit: revision.commit().into(),
            size,
            last_used,
            is_old_version: false,
            path,
        };
        let mut going: HashMap<&str, Vec<&Version>> = HashMap::new();
        for model in models {
            // Without its projector a model still loads.
            let stays = |it: &Version| {
                it.is_whole() && !it.files().any(|(file, role)| role != FileRole::Projector && is_gone(file))
            };
            let is_lost = !model.versions.iter().any(stays);
            summary.lost_models.extend((is_lost && model.best().is_whole()).then(|| model.name.clone()));
            for version in &model.versions {
                let Some(first) = version.weights().find(|file| is_gone(*file)) else { continue };
                let (size, last_used) =
                    (version.files().map(|it| it.0.size()).sum(), last_use::of_version(records, model, version));
                let removed = row(version.revision, first.path(), size, last_used);
                summary.removed.push(Removed { model: Some(model.name.clone()), is_old_version: !is_lost, ..removed });
                going.entry(version.revision.commit()).or_default().push(version);
            }
        }
        for revision in info.revisions() {
            let files: Vec<FileInfo> = revision.files().filter(|file| is_gone(*file)).collect();
            let versions = going.remove(revision.commit()).unwrap_or_default();
            let Some(first) = files.first().map(FileInfo::path) else { continue };
            let is_worth_a_row = models.is_empty() || !files.iter().copied().all(is_documentation);
            if versions.is_empty() && is_whole_gone(revision) && is_worth_a_row {
                summary.removed.push(row(
                    revision,
                    first.clone(),
                    revision.size(),
                    last_use::of_files(records, revision.files()),
                ));
            }
            summary.undo.extend(
                undo(survey, info, revision, &files, &versions).into_iter().map(|command| (first.clone(), command)),
            );
        }
    }
    summary.removed.sort_by_key(|removed| removed.last_used);
    summary
}
