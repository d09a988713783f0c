//! Scanning the root, or one repo.

use std::path::Path;

use super::findings::{Findings, WarningKind};
use super::info::RepoInfo;
use super::result::Scan;
use super::revision::RevisionInfo;
use super::shared_store;
use super::walk::Walk;
use crate::base::control::{Control, Progress};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::parallel;
use crate::disk::layout;
use crate::disk::store::Store;
use crate::fs::{self, Kind};
use crate::read::cache::Cache;

/// What to scan.
#[derive(Clone, Debug, Default)]
pub struct ScanOptions {
    repo: Option<Repo>,
    repos_only: bool,
    layers: bool,
}

impl ScanOptions {
    /// The defaults: every repo, revision and file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Scans one repo. Of the shared store, only the files that it links are counted.
    pub fn repo(&mut self, repo: Repo) -> &mut Self {
        self.repo = Some(repo);
        self
    }

    /// Only names the repos, from one listing of the root. Sizes, times and counts are zero.
    pub fn repos_only(&mut self, on: bool) -> &mut Self {
        self.repos_only = on;
        self
    }

    /// Also lists the repos of the layers, after the cache's own. [`Cache::layer_of`] tells them apart by their paths.
    /// They add nothing to the size on disk, the leftovers or the warnings.
    pub fn layers(&mut self, on: bool) -> &mut Self {
        self.layers = on;
        self
    }
}

impl Cache {
    /// Lists the cache. A root that does not exist is an empty cache, and a bad entry is a warning.
    pub fn scan(&self, options: &ScanOptions, control: &Control) -> Result<Scan> {
        let mut scan = self.scan_store(self.own(), options, control)?;
        if options.layers {
            self.check_layers(control);
            for mut layer in self.in_each_layer(|layer| self.scan_store(layer, options, control)) {
                scan.repos.append(&mut layer.repos);
            }
            control.cancel.check()?;
        }
        Ok(scan)
    }

    /// A layer's scan is only for reading: a plan would take it for the writable store's.
    pub(crate) fn scan_store(&self, store: &Store, options: &ScanOptions, control: &Control) -> Result<Scan> {
        control.cancel.check()?;
        let mut findings = Findings::default();
        let repos = match &options.repo {
            Some(repo) => find_repo(store, &store.repo_to_read(repo)?)?.into_iter().collect(),
            None => list_root(store.root(), &mut findings)?,
        };
        if options.repos_only {
            let bare =
                |(repo, _): &(Repo, Kind)| (RepoInfo::bare(repo, store.layout().repo(repo)), Findings::default());
            return Ok(Scan::assemble(
                self,
                store,
                repos.iter().map(bare).collect(),
                shared_store::Listing::default(),
                findings,
            ));
        }
        // The shared store comes first: a file that is shared meanwhile is then never taken for an unused one.
        let has_store = shared_store::exists(store.layout(), &mut findings);
        let shared = if options.repo.is_none() {
            shared_store::list(store.layout(), self.threads(), has_store, &mut findings)
        } else {
            Default::default()
        };
        let walk = Walk::new(self, store, has_store, repos.len(), &control.cancel);
        // With nothing to protect, a root that was named by mistake is not walked.
        if has_store || !repos.is_empty() {
            findings.unknown_entries().iter().for_each(|top| walk.follow_unknown(top, None, &mut findings));
        }
        let total_items = repos.len() as u64;
        let report = |done| control.report(Progress { done_items: done as u64, total_items, ..Progress::default() });
        let infos = parallel::map_reporting(&repos, self.threads(), report, |(repo, kind)| walk.repo(repo, *kind));
        control.cancel.check()?;
        Ok(Scan::assemble(self, store, infos.into_iter().flatten().collect(), shared, findings))
    }

    /// Scans the repo of exactly this name, to the end.
    pub(crate) fn rescan(&self, repo: &Repo) -> Result<Scan> {
        let (never, mut findings) = (crate::base::control::Cancel::new(), Findings::default());
        let walk = Walk::new(self, self.own(), shared_store::exists(self.layout(), &mut findings), 1, &never);
        let found = find_repo(self.own(), repo)?.and_then(|(repo, kind)| walk.repo(&repo, kind));
        Ok(Scan::assemble(self, self.own(), found.into_iter().collect(), shared_store::Listing::default(), findings))
    }

    /// Scans a repo of which `store` must have this revision.
    pub(crate) fn scan_revision(
        &self,
        store: &Store,
        repo: &Repo,
        revision: &Revision,
        control: &Control,
    ) -> Result<(Scan, Commit)> {
        let pin = self.pin(repo, revision)?;
        let scan = self.scan_store(store, ScanOptions::new().repo(repo.clone()), control)?;
        let Some(info) = scan.repos.first() else { return Err(self.not_cached(repo)) };
        match pin.map(|pin| pin.commit().clone()).filter(|commit| info.revision(commit.as_str()).is_some()) {
            Some(commit) => Ok((scan, commit)),
            None => {
                let cached: Vec<&str> = info.revisions().iter().take(8).map(RevisionInfo::commit).collect();
                let message = format!("{repo} has no cached revision {:?}; it has {cached:?}", revision.to_string());
                Err(Error::new(ErrorKind::NotFound, message).with_path(info.path()))
            }
        }
    }

    pub(crate) fn not_cached(&self, repo: &Repo) -> Error {
        let message = format!("{repo} is not in the cache at {}", self.root().display());
        Error::new(ErrorKind::NotFound, message).with_path(self.layout().repo(repo).path())
    }
}

fn find_repo(store: &Store, repo: &Repo) -> Result<Option<(Repo, Kind)>> {
    Ok(fs::find_entry(store.layout().repo(repo).path())?.map(|stat| (repo.clone(), stat.kind)))
}

fn list_root(root: &Path, findings: &mut Findings) -> Result<Vec<(Repo, Kind)>> {
    let entries = match fs::Dir::open(root) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        opened => opened.and_then(|mut dir| dir.entries()).at("list", root)?,
    };
    let mut repos = Vec::with_capacity(entries.len());
    for fs::Entry { name, kind } in entries {
        let path = || root.join(name.as_path());
        match Repo::from_folder_name(name.as_str()) {
            Ok(repo) if matches!(kind, Kind::Folder | Kind::Link) => repos.push((repo, kind)),
            _ if fs::is_litter(name.as_bytes()) => findings.litter(path(), kind),
            _ if name.as_str() == layout::FOREIGN_PARTIALS => findings.partials_below(&path()),
            _ if name.as_str() == layout::BLOBS || layout::belongs_in_root(name.as_str()) => {}
            _ => findings.warn(WarningKind::UnknownEntry, None, path(), "is not a repo's folder"),
        }
    }
    repos.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(repos)
}
