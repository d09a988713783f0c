//! Planning the removal of what the caller names.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use super::execute::Deletion;
use super::models::Going;
use super::named_models::{NamedModel, named_model};
use super::planner::candidate::Removal;
use super::planner::state::Planner;
use super::summary::summarize;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::change::defaults::DEFAULT_MIN_AGE;
use crate::change::downloading::Downloading;
use crate::change::hashes::Hashes;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::plan::proposal::Plan;
use crate::change::roots::survey::{RootOptions, Survey};
use crate::change::target::Target;
use crate::disk::layout;
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::run::ScanOptions;
use crate::read::short_hash::is_hash;
use crate::write::download::Download;

/// How to delete.
#[derive(Clone, Debug)]
pub struct DeleteOptions {
    min_age: Duration,
}

impl Default for DeleteOptions {
    fn default() -> Self {
        Self { min_age: DEFAULT_MIN_AGE }
    }
}

impl DeleteOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spares younger partial downloads in a repo that goes, since a client that takes no lock may be writing them.
    pub fn min_age(&mut self, min_age: Duration) -> &mut Self {
        self.min_age = min_age;
        self
    }
}

impl Cache {
    /// Plans the removal of repos, revisions, models and files, with the blobs and shared files that only they use.
    ///
    /// A target that is not cached is an item of the plan, and leaves its report [incomplete](crate::Report::is_complete).
    /// A hash that fits several revisions, or a name that fits several models, is [`ErrorKind::Ambiguous`].
    pub fn plan_delete(&self, targets: &[Target], options: &DeleteOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        // Ending a download takes the files that it brought, unless any root reaches them.
        let roots = if targets.iter().any(|it| matches!(it, Target::Download(_) | Target::Model(_))) {
            RootOptions::ALL
        } else {
            RootOptions::BY_NAME
        };
        let (items, summary) = {
            let survey = &Survey::new(&scan, &roots)?;
            let items = plan_named(survey, targets, options, control)?;
            let summary = summarize(survey, &items);
            (items, summary)
        };
        Ok(Plan::new(scan, items, Deletion(roots)).with_summary(summary))
    }
}

/// The download whose id starts with `id`.
fn download_named<'a>(downloads: &'a [Download], id: &str) -> Result<Option<&'a Download>> {
    if !is_hash(id) {
        return Err(Error::invalid("download id", id, "it must be 4 or more hex digits"));
    }
    let mut fits = downloads.iter().filter(|download| download.id.starts_with(&id.to_ascii_lowercase()));
    match (fits.next(), fits.next()) {
        (Some(first), Some(other)) => {
            let message = format!("{id:?} fits several downloads; name one of them: {}, {}", first.id, other.id);
            Err(Error::new(ErrorKind::Ambiguous, message))
        }
        (only, _) => Ok(only),
    }
}

/// Removes models with their downloads. A download that is for other models too loses only the partials of these.
fn remove_models<'a>(planner: &mut Planner<'a>, models: &[(&Target, NamedModel<'a, '_>)]) {
    let fetching = || models.iter().flat_map(|(_, model)| &model.downloads);
    let named: HashSet<_> = fetching().map(|(_, listed)| std::ptr::from_ref(*listed)).collect();
    let mut ended = Vec::new();
    for (downloading, listed) in fetching() {
        let Downloading { download, models } = downloading;
        if models.iter().all(|model| named.contains(&std::ptr::from_ref(model))) {
            ended.extend(planner.end_download(download, Reason::Named).then_some(download));
            continue;
        }
        let files = downloading.files();
        let etags: HashSet<_> =
            listed.selection.weights().filter_map(|it| files.get(&*it.name)).map(|it| &it.content.etag).collect();
        for partial in planner.partials_of(download) {
            if layout::etag_of_partial(&partial.path).is_some_and(|etag| etags.contains(&etag)) {
                planner.remove_named_partial(partial);
            }
        }
    }
    let mut by_repo: BTreeMap<_, (&RepoInfo, Going)> = BTreeMap::new();
    for (target, model) in models {
        let Some(info) = target.repo().and_then(|repo| planner.survey.scan.repo(repo)) else { continue };
        let new = || (info, Going { reason: Reason::Named, versions: Vec::new(), revisions: HashSet::new() });
        let going = &mut by_repo.entry(info.repo()).or_insert_with(new).1;
        let may_go = model.versions.iter().filter(|version| planner.check_model(info, version, Reason::Named).is_ok());
        going.versions.extend(may_go.map(|version| (*version, None)));
    }
    by_repo.into_values().for_each(|(info, going)| planner.remove_models(info, &going));
    ended.into_iter().for_each(|download| planner.remove_files_of(download));
}

/// The items that remove `targets`.
pub(crate) fn plan_named<'a>(
    survey: &'a Survey<'a>,
    targets: &[Target],
    options: &DeleteOptions,
    control: &Control,
) -> Result<Vec<Item>> {
    let scan = survey.scan;
    let mut planner = Planner::new(survey, options.min_age);
    let names_model = targets.iter().any(|target| matches!(target, Target::Model(_)));
    let downloading = if names_model { scan.cache.downloading(scan, control)? } else { Vec::new() };
    let (hashes, mut models, mut others) = (Hashes::new(scan), Vec::new(), Vec::new());
    for target in targets {
        match target {
            Target::Model(name) => match named_model(survey, &downloading, name)? {
                model if model.versions.is_empty() && model.downloads.is_empty() => others.push(target),
                model => {
                    model.refuse_mixed_origins(survey, name)?;
                    models.push((target, model));
                }
            },
            // What it shares only with other targets goes too.
            Target::Download(id) => {
                planner.ended.extend(download_named(&survey.downloads, id)?.map(|download| download.id.clone()));
                others.push(target);
            }
            _ => others.push(target),
        }
    }
    // Wider targets come first, so that the narrower ones inside them add nothing.
    others.sort_by_key(|target| (!matches!(target, Target::Repo(_)), matches!(target, Target::File { .. })));
    let is_unsettled = |info: &&RepoInfo| !info.is_alias && (info.has_trash || info.has_unreadable_part);
    let unsettled: Vec<&RepoInfo> = scan.repos().iter().filter(is_unsettled).collect();
    let mut models = Some(models);
    for target in others {
        control.cancel.check()?;
        if let Some(models) = models.take_if(|_| matches!(target, Target::File { .. })) {
            remove_models(&mut planner, &models);
        }
        let is_cached = match target {
            Target::Download(id) => {
                download_named(&survey.downloads, id)?.map(|it| planner.discard_download(it)).is_some()
            }
            _ => add(&mut planner, scan, &hashes, target)?,
        };
        let is_in_every_revision = matches!(target, Target::File { revision: None, .. });
        if is_cached && !is_in_every_revision {
            continue;
        }
        let item = not_cached(&scan.cache, target);
        let named = item.repo.as_ref().map(|repo| scan.repo(repo));
        let holders = named.as_ref().map_or(&*unsettled, Option::as_slice);
        // An earlier run may have left too little to recognise the target by.
        holders.iter().for_each(|info| planner.enter(info));
        match holders.iter().find(|info| info.has_unreadable_part) {
            Some(info) => {
                let detail = format!("part of {} cannot be read, and may hold {target}", info.repo());
                planner.list(item.kept(Reason::Unreadable, detail));
            }
            None if is_cached => {}
            None => planner.list(item),
        }
    }
    remove_models(&mut planner, &models.unwrap_or_default());
    planner.remove_dead_records();
    Ok(planner.finish())
}

/// Whether the cache has the target.
fn add<'a>(planner: &mut Planner<'a>, scan: &'a Scan, hashes: &Hashes<'a>, target: &Target) -> Result<bool> {
    match target {
        Target::Repo(repo) => Ok(scan.repo(repo).inspect(|info| planner.remove_repo(info)).is_some()),
        // Those that are here were dealt with.
        Target::Model(_) | Target::Download(_) => Ok(false),
        Target::Revision { repo, revision } => {
            let found = match repo.as_ref().map(|repo| scan.repo(repo)) {
                Some(None) => None,
                info => hashes.find(info.flatten(), revision)?,
            };
            match found {
                Some((info, Some(revision))) => planner.remove(Removal::revision(info, revision, Reason::Named)),
                Some((info, None)) => planner.enter(info),
                None => {}
            }
            Ok(found.is_some())
        }
        Target::File { repo, revision, path } => {
            let Some(info) = scan.repo(repo) else { return Ok(false) };
            let revisions: Vec<&RevisionInfo> = match revision {
                Some(name) => hashes.find(Some(info), name)?.and_then(|(_, revision)| revision).into_iter().collect(),
                None => info.revisions().iter().collect(),
            };
            let files: Vec<_> = revisions.iter().filter_map(|revision| revision.entry(path.as_bytes())).collect();
            files.iter().for_each(|file| planner.remove(Removal::file(info, *file, Reason::Named)));
            let is_half_removed = info.trash.iter().any(|trashed| trashed.entry(path.as_bytes()).is_some());
            if is_half_removed {
                planner.enter(info);
            }
            Ok(is_half_removed || !files.is_empty())
        }
    }
}

pub(crate) fn not_cached(cache: &Cache, target: &Target) -> Item {
    let (repo, revision) = match target {
        Target::Revision { revision, .. } => (target.repo(), Some(revision)),
        Target::File { revision, .. } => (target.repo(), revision.as_ref()),
        _ => (target.repo(), None),
    };
    let path = repo.map_or_else(|| cache.root().to_owned(), |repo| cache.layout().repo(repo).path().to_owned());
    let item = Item::new(ItemKind::Target, Action::Keep, Reason::NotCached, path);
    item.within(repo, revision.map(String::as_str)).with_detail(target)
}
