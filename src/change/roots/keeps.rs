//! Setting and lifting keeps, carrying them to another cache, and dropping the records of what is gone.

use std::path::Path;

use super::lasting;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::repo::Repo;
use crate::change::hashes::Hashes;
use crate::change::target::Target;
use crate::disk::records;
use crate::disk::repo_records::{KeepRecord, RepoRecords, has_ended};
use crate::model::description::some_of;
use crate::model::inventory::{self, CachedModel, Version};
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::run::ScanOptions;

fn not_cached(target: &Target) -> Error {
    Error::new(ErrorKind::NotFound, format!("{target} is not in the cache"))
}

impl Cache {
    /// Keeps a model, a repo, a revision or a file from every prune, size cap and update, until [`unkeep`](Self::unkeep)
    /// or a removal that names it. Gives the target as [`keeps`](Self::keeps) lists it.
    ///
    /// A keep follows its name: after an update it is for the new version, and a copy or a move takes it along. What is
    /// not cached is [`ErrorKind::NotFound`].
    pub fn keep(&self, target: &Target, control: &Control) -> Result<Target> {
        let repo = self.repo_of(target, control)?;
        // No removal runs during the hold, and any later one sees the record.
        let _hold = self.hold(&repo, control)?;
        let scan = self.rescan(&repo)?;
        let info = scan.repos().first().ok_or_else(|| not_cached(target))?;
        let keep = self.as_keep(&scan, info, &inventory::of(self.own(), info), target)?;
        keep.write(self.layout(), &repo)?;
        keep.target.parse()
    }

    /// Lifts the keeps of a target, and gives them. For a repo, that is every keep in it.
    ///
    /// What has no keep of its own is [`ErrorKind::NotFound`].
    pub fn unkeep(&self, target: &Target, control: &Control) -> Result<Vec<Target>> {
        let (scan, lifted) = self.keeps_named(target, control)?;
        for (info, keep) in scan.repos().iter().flat_map(|info| lifted.iter().map(move |keep| (info, keep))) {
            let is_of =
                |revision: &&RevisionInfo| KeepRecord::of_import(info.repo(), revision.commit()).target == keep.target;
            match info.revisions().iter().find(is_of).filter(|revision| lasting::is_import(info, revision)) {
                Some(_) => KeepRecord { is_kept: false, ..keep.clone() }.write(self.layout(), info.repo())?,
                None => records::remove(&keep.path(self.layout(), info.repo()))?,
            }
        }
        lifted.iter().map(|keep| keep.target.parse()).collect()
    }

    /// The keeps that [`unkeep`](Self::unkeep) would lift.
    pub fn keeps_of(&self, target: &Target, control: &Control) -> Result<Vec<Target>> {
        self.keeps_named(target, control)?.1.iter().map(|keep| keep.target.parse()).collect()
    }

    /// With a scan of their repo.
    fn keeps_named(&self, target: &Target, control: &Control) -> Result<(Scan, Vec<KeepRecord>)> {
        let repo = self.repo_of(target, control)?;
        let scan = self.rescan(&repo)?;
        let info = scan.repos().first().ok_or_else(|| not_cached(target))?;
        let (models, records) = (inventory::of(self.own(), info), RepoRecords::list(self.layout(), &repo));
        let (asked, mut keeps) = (self.as_keep(&scan, info, &models, target)?, lasting::keeps_of(info, &records).0);
        let versions = |keep: &KeepRecord| -> Vec<*const Version> {
            let (reach, all) =
                (lasting::reach(self.own(), info, &models, keep), models.iter().flat_map(|model| &model.versions));
            all.filter(|version| reach.as_ref().is_some_and(|it| it.includes(version)))
                .map(std::ptr::from_ref)
                .collect()
        };
        let asked_versions = versions(&asked);
        let is_meant = |keep: &mut KeepRecord| {
            let is_for_same_models = || !asked_versions.is_empty() && versions(keep) == asked_versions;
            matches!(target, Target::Repo(_)) || keep.target == asked.target || is_for_same_models()
        };
        let lifted: Vec<KeepRecord> = keeps.extract_if(.., is_meant).collect();
        if lifted.is_empty() {
            let others = some_of(keeps.iter().map(|keep| &keep.target));
            let others = if others.is_empty() { others } else { format!("; in its repo, these are: {others}") };
            return Err(Error::new(ErrorKind::NotFound, format!("{target} is not kept by that name{others}")));
        }
        drop(models);
        Ok((scan, lifted))
    }

    /// All that is kept, sorted by repo. An import that has no commit of the Hub is among it from the start.
    pub fn keeps(&self, control: &Control) -> Result<Vec<Target>> {
        let (scan, mut targets) = (self.scan(&ScanOptions::new(), control)?, Vec::new());
        for info in scan.repos().iter().filter(|info| !info.is_alias) {
            let mut keeps = self.live_keeps(info, info, &RepoRecords::list(self.layout(), info.repo()));
            keeps.sort_unstable_by(|a, b| a.target.cmp(&b.target));
            targets.extend(keeps.iter().filter_map(|keep| keep.target.parse::<Target>().ok()));
        }
        Ok(targets)
    }

    /// The keeps of `owner` that lead to something in `info`, which is the same repo in this cache.
    fn live_keeps(&self, info: &RepoInfo, owner: &RepoInfo, records: &RepoRecords) -> Vec<KeepRecord> {
        let mut keeps = lasting::keeps_of(owner, records).0;
        let models = if keeps.is_empty() { Vec::new() } else { inventory::of(self.own(), info) };
        keeps.retain(|keep| lasting::reach(self.own(), info, &models, keep).is_some());
        keeps
    }

    /// The repo whose files a target names, as it is stored.
    fn repo_of(&self, target: &Target, control: &Control) -> Result<Repo> {
        let repo = match (target.repo(), target) {
            (Some(repo), _) => self.behind_alias(&self.own().repo_to_read(repo)?),
            (None, Target::Revision { revision, .. }) => {
                let scan = self.scan(&ScanOptions::new(), control)?;
                Hashes::new(&scan).find(None, revision)?.ok_or_else(|| not_cached(target))?.0.repo().clone()
            }
            (None, _) => return Err(Error::invalid("target", &target.to_string(), "finish the download first")),
        };
        if self.layout().repo(&repo).path().exists() { Ok(repo) } else { Err(not_cached(target)) }
    }

    /// A target in the one spelling that goes on meaning the same: a model by its own tag, and a hash in full.
    fn as_keep<'a>(
        &self,
        scan: &'a Scan,
        info: &'a RepoInfo,
        models: &[CachedModel<'a>],
        target: &Target,
    ) -> Result<KeepRecord> {
        let (repo, hashes) = (info.repo().clone(), Hashes::new(scan));
        let in_full = |name: &String| match hashes.find(Some(info), name)?.and_then(|(_, revision)| revision) {
            Some(revision) if revision.refs().iter().any(|own| own.as_str() == name) => Ok(name.clone()),
            Some(revision) => Ok(revision.commit().to_owned()),
            None => Err(not_cached(target)),
        };
        let (target, key) = match target {
            Target::Revision { revision, .. } => {
                (Target::Revision { repo: Some(repo), revision: in_full(revision)? }, None)
            }
            Target::File { revision, path, .. } => {
                (Target::File { repo, revision: revision.as_ref().map(in_full).transpose()?, path: path.clone() }, None)
            }
            Target::Model(name) => {
                let revision = name.revision().map(|it| self.expand_short_hash(&repo, it.clone())).transpose()?;
                let name = revision.map_or_else(|| name.clone(), |revision| name.at(revision));
                let model = self.find_own_model(&name)?.complete()?;
                let own = name.revision().map_or_else(|| model.tagged_name(), |it| model.tagged_name().at(it.clone()));
                (Target::Model(own), Some(model.key))
            }
            _ => (Target::Repo(repo), None),
        };
        let is_main = key.as_ref().is_some_and(|key| key.is_bare);
        let keep =
            KeepRecord { target: target.to_string(), identity: key.map(|key| key.identity), is_main, is_kept: true };
        lasting::reach(self.own(), info, models, &keep).map(|_| keep.clone()).ok_or_else(|| not_cached(&target))
    }

    /// Gives this cache the keeps and pins that `source` has for what a copy has brought here.
    pub(crate) fn adopt_roots(&self, source: &Cache, repo: &Repo) -> Result<()> {
        let records = RepoRecords::list(source.layout(), repo);
        if records.all_but_leases().next().is_none() {
            return Ok(());
        }
        let (here, there) = (self.rescan(repo)?, source.rescan(repo)?);
        let Some((info, owner)) = here.repos().first().zip(there.repos().first()) else { return Ok(()) };
        self.live_keeps(info, owner, &records).iter().try_for_each(|keep| keep.write(self.layout(), repo))?;
        for (_, lifted) in records.keeps().into_iter().filter(|(_, keep)| keep.as_ref().is_some_and(|it| !it.is_kept)) {
            lifted
                .filter(|it| !it.path(self.layout(), repo).exists())
                .map_or(Ok(()), |it| it.write(self.layout(), repo))?;
        }
        let pinned = info.revisions().iter().filter(|revision| records.is_pinned(revision.commit()));
        pinned.into_iter().try_for_each(|revision| self.record_pin(repo, &revision.commit().parse()?))
    }

    /// Removes our records of what a removal has taken from a repo. One that stays does no harm, so nothing fails.
    pub(crate) fn forget_gone(&self, repo: &Repo) {
        let records = RepoRecords::list(self.layout(), repo);
        let forget = |path: &Path| drop(records::remove(path));
        records.lease_paths().filter(|lease| has_ended(lease)).for_each(|lease| forget(&lease));
        let scan = records.all_but_leases().next().and_then(|_| self.rescan(repo).ok());
        match scan.as_ref().map(|scan| scan.repos().first()) {
            Some(None) => records.all_but_leases().for_each(|path| forget(&path)),
            Some(Some(info)) if !info.has_unreadable_part => {
                let is_gone = |commit: &str| info.revision(commit).is_none();
                records.of_revisions().filter(|(_, commit)| is_gone(commit)).for_each(|(path, _)| forget(&path));
                let exports = records.exports().into_iter();
                exports
                    .filter(|(_, it)| it.as_ref().is_some_and(|it| is_gone(&it.commit)))
                    .for_each(|(path, _)| forget(&path));
                let keeps = records.keeps();
                let models = if keeps.is_empty() { Vec::new() } else { inventory::of(self.own(), info) };
                let is_dead = |keep: &KeepRecord| lasting::reach(self.own(), info, &models, keep).is_none();
                keeps.iter().filter(|(_, keep)| keep.as_ref().is_some_and(is_dead)).for_each(|(path, _)| forget(path));
            }
            _ => {}
        }
    }
}
