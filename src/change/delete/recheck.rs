//! Asking the roots again under a repo's lock, since any of them may have come after the plan.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::base::names::repo::Repo;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::{Intent, Item, ItemKind, Reason};
use crate::change::roots::set::{Ended, Roots};
use crate::change::roots::survey::{RootOptions, Survey};
use crate::model::last_use;
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;

pub(super) struct Recheck<'a> {
    roots: &'a Roots,
    ended: Ended,
    /// What has been used since the plan, and the other weights of each model that loses none.
    spared: HashMap<PathBuf, Spared>,
}

impl<'a> Recheck<'a> {
    /// `ending` has the records and partials that the plan removes, and `items` those of the plan in this repo.
    pub fn new<'i>(
        survey: &'a Survey<'a>,
        info: &'a RepoInfo,
        ending: &HashSet<&Path>,
        items: impl Iterator<Item = &'i Item>,
    ) -> Self {
        let mut downloads = survey.downloads_into(info);
        downloads.retain(|it| {
            it.record.iter().chain(it.partials.iter().filter(|_| it.record.is_none())).any(|it| ending.contains(&**it))
        });
        let ended = downloads.into_iter().map(|download| download.id.clone()).collect();
        let mut recheck = Self { roots: survey.roots(info), ended, spared: HashMap::new() };
        let is_by_model = |item: &&Item| item.kind == ItemKind::File || item.last_used.is_some();
        let items: HashMap<&Path, &Item> = items.filter(is_by_model).map(|item| (&*item.path, item)).collect();
        if !items.is_empty() {
            recheck.spare_models(survey, info, &items);
        }
        recheck
    }

    fn spare_models(&mut self, survey: &'a Survey<'a>, info: &'a RepoInfo, items: &HashMap<&Path, &Item>) {
        let (records, mut with_models) = (survey.records(info), HashSet::new());
        let used = || Spared::because(Reason::Changed, "it has been used since");
        for (model, version) in
            survey.models(info).iter().flat_map(|model| model.versions.iter().map(move |it| (model, it)))
        {
            with_models.insert(version.revision.path());
            let weights: Vec<PathBuf> = version.weights().map(|file| file.path()).collect();
            let planned =
                weights.iter().map(|path| &**path).chain([version.revision.path()]).find_map(|it| items.get(it));
            let Some(item) = planned else { continue };
            let is_used = item.last_used.is_some_and(|planned| last_use::of_version(records, model, version) > planned);
            let root = weights
                .iter()
                .filter(|it| items.contains_key(it.as_path()))
                .find_map(|it| self.roots.check(it, item.intent, &self.ended).err());
            if let Some(spared) = root.or(is_used.then(used)) {
                self.spared
                    .extend(weights.into_iter().chain([version.revision.path().into()]).map(|it| (it, spared.clone())));
            }
        }
        for revision in info.revisions().iter().filter(|revision| !with_models.contains(revision.path())) {
            let planned = items.get(revision.path()).and_then(|item| item.last_used).filter(|_| with_models.is_empty());
            if planned.is_some_and(|planned| last_use::of_files(records, revision.files()) > planned) {
                self.spared.insert(revision.path().into(), used());
            }
        }
    }

    /// Fails for an item that must stay after all.
    pub fn check(&self, item: &Item) -> Outcome<()> {
        match item.kind {
            ItemKind::Blob if item.reason == Reason::Unused => Ok(()),
            ItemKind::Blob => self.roots.require_no_unknown_writer(),
            _ => self.roots.check(&item.path, item.intent, &self.ended),
        }?;
        self.spared.get(&item.path).cloned().map_or(Ok(()), Err)
    }
}

/// Fails while somebody runs the download that has this record.
pub(super) fn require_idle(cache: &Cache, repo: &Repo, record: &Path) -> Outcome<()> {
    let scan = cache.rescan(repo)?;
    let survey = Survey::new(&scan, &RootOptions::BY_NAME)?;
    let download = survey.downloads.iter().find(|download| download.record.as_deref() == Some(record));
    let (Some(info), Some(download)) = (scan.repos().first(), download) else { return Ok(()) };
    let Some(commit) = &download.commit else { return Ok(()) };
    let mut lacking =
        download.files.iter().filter(|file| !file.is_stored).map(|file| info.folder.file(commit, &file.path));
    lacking.try_for_each(|path| survey.roots(info).check(&path, Intent::Named, &Ended::new()))
}
