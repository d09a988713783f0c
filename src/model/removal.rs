//! The public calls that plan a removal. They tell the planner which files make a model, and name the models that go.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::inventory::{self, CachedModel, Version};
use super::select::part::FileRole;
use super::select::{group, tags};
use super::usage::Usage;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::change::delete::execute::Deletion;
use crate::change::delete::models::ModelFiles;
use crate::change::delete::named::{DeleteOptions, plan_named};
use crate::change::delete::prune::{PruneOptions, plan_unneeded};
use crate::change::delete::target::Target;
use crate::change::plan::item::{Item, ItemKind};
use crate::change::plan::proposal::Plan;
use crate::disk::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::{FileInfo, RevisionInfo};
use crate::read::scan::run::ScanOptions;

impl Cache {
    /// Plans the removal of repos, revisions, models and files, with the blobs and shared files that only they use.
    ///
    /// A target that is not cached is an item of the plan. A hash that fits several revisions, or a tag that fits
    /// several models, is [`ErrorKind::Ambiguous`].
    pub fn plan_delete(&self, targets: &[Target], options: &DeleteOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let (models, others) = named_models(&scan, targets)?;
        let items = plan_named(&scan, &others, &models, &|info, it| loadable_files(self, info, it), options, control)?;
        Ok(removal(scan, items))
    }

    /// Plans the removal of what no ref leads to and, with a size cap, of what was least recently used.
    pub fn plan_prune(&self, options: &PruneOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let models = if options.evicts_models() { all_models(&scan) } else { Vec::new() };
        let cap = options.cap(&scan);
        let items = plan_unneeded(&scan, &models, cap, options, control)?;
        Ok(removal(scan, items).with_cap(cap))
    }
}

/// The files of the models that are whole in a revision.
pub(super) fn loadable_files(cache: &Cache, info: &RepoInfo, revision: &RevisionInfo) -> HashSet<PathBuf> {
    let models = inventory::of(cache, info);
    let versions = models.iter().filter_map(|model| model.version_in(revision.commit()));
    versions.filter(|version| version.selection.is_whole()).flat_map(Version::files).map(|it| it.0.path()).collect()
}

fn removal(scan: Scan, items: Vec<Item>) -> Plan {
    let lost = lost_models(&scan, &items);
    Plan::new(scan, items, Deletion).with_lost_models(lost)
}

/// The files that go with a model, in all revisions. A bare name takes its other formats along.
pub(super) fn files_of<'a>(model: &CachedModel<'a>, siblings: &[CachedModel<'a>]) -> Vec<(FileInfo<'a>, FileRole)> {
    let (mut files, mut seen, is_bare_name) = (Vec::new(), HashSet::new(), model.tag().is_none());
    for version in with_other_formats(model, siblings, is_bare_name) {
        // A bare name's belongings are all that is not GGUF, whichever format they are reached through.
        if !is_bare_name || seen.insert(version.revision.commit()) {
            files.append(&mut version.belongings(is_bare_name));
        }
    }
    files
}

/// A model's versions and, for a bare name, those of its other formats.
fn with_other_formats<'m, 'a>(
    model: &'m CachedModel<'a>,
    siblings: &'m [CachedModel<'a>],
    is_bare_name: bool,
) -> Vec<&'m Version<'a>> {
    let mut versions: Vec<&Version> = model.versions.iter().collect();
    for other in siblings.iter().filter(|other| is_bare_name && !other.is_listed) {
        versions.extend(&other.versions);
    }
    versions
}

fn as_files<'a>(info: &'a RepoInfo, files: Vec<(FileInfo<'a>, FileRole)>) -> ModelFiles<'a> {
    let (mut weights, mut companions) = (Vec::new(), Vec::new());
    files
        .into_iter()
        .for_each(|(file, role)| if role == FileRole::Weights { weights.push(file) } else { companions.push(file) });
    ModelFiles { info, weights, companions, is_named: false, last_used: std::time::SystemTime::UNIX_EPOCH, home: None }
}

/// Every model of the repos in which one is named, revision by revision, and the targets that name no cached model.
pub(super) fn named_models<'a, 't>(
    scan: &'a Scan,
    targets: &'t [Target],
) -> Result<(Vec<ModelFiles<'a>>, Vec<&'t Target>)> {
    let (mut names, mut others, mut files) = (Vec::new(), Vec::new(), Vec::new());
    for target in targets {
        match target {
            Target::Model(name) if let Some(info) = scan.repo(name.repo()) => names.push((target, name, info)),
            _ => others.push(target),
        }
    }
    let ids: Vec<&str> = names.iter().map(|(_, name, _)| name.repo().id()).collect();
    for members in group::by_key(&ids) {
        let info = names[members[0]].2;
        let (models, mut named) = (inventory::of(&scan.cache, info), Vec::new());
        for (target, name, _) in members.into_iter().map(|position| names[position]) {
            let mut versions = versions_named(info, &models, name)?;
            others.extend(versions.is_empty().then_some(target));
            for version in &versions {
                files.push(ModelFiles { is_named: true, ..as_files(info, version.belongings(name.tag().is_none())) });
            }
            named.append(&mut versions);
        }
        for model in &models {
            for version in
                model.versions.iter().filter(|version| !named.iter().any(|named| std::ptr::eq(*named, *version)))
            {
                files.push(as_files(info, version.files().collect()));
            }
        }
    }
    Ok((files, others))
}

/// The versions that a name removes. Unlike a lookup, it never takes a default or the first that fits.
fn versions_named<'m, 'a>(
    info: &RepoInfo,
    models: &'m [CachedModel<'a>],
    name: &ModelName,
) -> Result<Vec<&'m Version<'a>>> {
    let fits = match name.tag() {
        Some(tag) => tags::fitting(&inventory::tagged(models), tag),
        None => models.iter().position(|model| model.tag().is_none()).into_iter().collect(),
    };
    let index = match fits[..] {
        [] => return Ok(Vec::new()),
        [only] => only,
        _ => {
            let names = super::description::some_of(fits.iter().map(|&index| &models[index].name));
            return Err(Error::new(
                ErrorKind::Ambiguous,
                format!("{name} fits {} models; name one of them: {names}", fits.len()),
            ));
        }
    };
    let is_wanted = |commit: &str| match name.revision() {
        None => true,
        Some(revision) => match (revision.commit_in(info.repo()), revision.ref_name()) {
            (Some(wanted), _) => wanted.as_str() == commit,
            (None, name) => {
                name.and_then(|name| inventory::named_by(info, name)).is_some_and(|named| named.commit() == commit)
            }
        },
    };
    let mut versions = with_other_formats(&models[index], models, name.tag().is_none());
    versions.retain(|version| is_wanted(version.revision.commit()));
    Ok(versions)
}

fn all_models(scan: &Scan) -> Vec<ModelFiles<'_>> {
    let mut found = Vec::new();
    for info in scan.repos().iter().filter(|info| !info.is_alias) {
        let models = inventory::of(&scan.cache, info);
        for model in models.iter().filter(|model| model.is_listed) {
            let home = Some(model.best().revision).filter(|_| model.selection().is_whole());
            found
                .push((ModelFiles { home, ..as_files(info, files_of(model, &models)) }, Usage::of(&scan.cache, model)));
        }
    }
    let has_marks = found.iter().any(|(_, usage)| usage.is_marked());
    found.into_iter().map(|(files, usage)| ModelFiles { last_used: usage.last_used(has_marks), ..files }).collect()
}

/// The models that are whole now, and that will be whole nowhere.
fn lost_models(scan: &Scan, items: &[Item]) -> Vec<ModelName> {
    let is_removal =
        |item: &&Item| item.is_change() && matches!(item.kind, ItemKind::Repo | ItemKind::Revision | ItemKind::File);
    let gone: HashSet<&Path> = items.iter().filter(is_removal).map(|item| item.path.as_path()).collect();
    let repos: HashSet<&Repo> = items.iter().filter(is_removal).filter_map(|item| item.repo.as_ref()).collect();
    let mut lost = Vec::new();
    for info in scan.repos().iter().filter(|info| !info.is_alias && repos.contains(info.repo())) {
        let is_lost = |model: &CachedModel| {
            let stays = |version: &Version| {
                // Without its projector a model still loads.
                let mut needed = version.files().filter(|(_, role)| *role != FileRole::Projector);
                version.selection.is_whole()
                    && !needed.any(|(file, _)| file.path().ancestors().any(|path| gone.contains(path)))
            };
            model.selection().is_whole() && !model.versions.iter().any(stays)
        };
        let mut models = inventory::of(&scan.cache, info);
        models.retain(is_lost);
        let is_bare_name_lost = models.iter().any(|model| model.tag().is_none());
        lost.extend(models.into_iter().filter(|model| model.is_listed || !is_bare_name_lost).map(|model| model.name));
    }
    lost
}
