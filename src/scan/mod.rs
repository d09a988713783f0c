//! One walk of the cache, which listing, deleting and mending all use. It writes nothing, and damage stays local.

mod blobs;
mod file;
mod findings;
mod info;
mod refs;
mod repo;
mod route;
mod snapshot;
mod store;
mod unknown;
mod users;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub(crate) use blobs::Blob;
pub use file::FileInfo;
pub use findings::{Leftover, LeftoverKind, Warning, WarningKind};
pub use info::{RefInfo, RepoInfo, RevisionInfo};
pub(crate) use refs::list_refs;
pub(crate) use route::Route;
pub(crate) use store::SharedFile;
pub(crate) use users::Users;

use self::findings::Findings;
use self::repo::Walk;
use self::unknown::UnknownLink;
use crate::error::Context;
use crate::fs::{self, Kind, Stat};
use crate::sort::Sort;
use crate::{Cache, Commit, Control, Error, ErrorKind, Progress, Repo, Result, Revision, XetHash, layout, parallel};

/// What to scan.
#[derive(Clone, Debug, Default)]
pub struct ScanOptions {
    repo: Option<Repo>,
    repos_only: bool,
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
}

/// The cache at one moment.
#[derive(Debug)]
pub struct Scan {
    pub(crate) cache: Cache,
    pub(crate) repos: Vec<RepoInfo>,
    /// Sorted by hash. Empty unless the whole cache was scanned.
    pub(crate) shared: Vec<SharedFile>,
    /// Manifests with no file.
    pub(crate) orphan_manifests: Vec<XetHash>,
    /// `._*` files where Python trips over them.
    pub(crate) litter: Vec<PathBuf>,
    pub(crate) unknown_links: Vec<UnknownLink>,
    leftovers: Vec<Leftover>,
    warnings: Vec<Warning>,
    size_on_disk: u64,
    /// For each inode with hard links, how many of its names are blobs, copies or shared files.
    hard_linked: HashMap<u64, u32>,
}

impl Scan {
    /// The repos, sorted by type and then by id.
    pub fn repos(&self) -> &[RepoInfo] {
        &self.repos
    }

    /// The repo of exactly this name.
    pub fn repo(&self, repo: &Repo) -> Option<&RepoInfo> {
        self.repo_index(repo).map(|index| &self.repos[index])
    }

    /// The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
    pub fn size_on_disk(&self) -> u64 {
        self.size_on_disk
    }

    /// Partial downloads, unlinked blobs and unused shared files, sorted by path.
    pub fn leftovers(&self) -> &[Leftover] {
        &self.leftovers
    }

    /// One warning for each bad entry, sorted by path.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Why part of the shared store, or of what may link to it, is not listed.
    pub(crate) fn unreadable_store(&self) -> Option<&Warning> {
        self.warnings.iter().find(|warning| warning.is_blind_spot() && warning.repo.is_none())
    }

    /// How many of a file's hard links count towards the size on disk.
    pub(crate) fn counted_names(&self, stat: &Stat) -> u32 {
        self.hard_linked.get(&stat.inode).copied().unwrap_or(1)
    }

    pub(crate) fn repo_index(&self, repo: &Repo) -> Option<usize> {
        self.repos.binary_search_by(|info| info.repo().cmp(repo)).ok()
    }

    pub(crate) fn shared_file(&self, hash: &XetHash) -> Option<&SharedFile> {
        self.shared.binary_search_by(|file| file.hash.cmp(hash)).ok().map(|index| &self.shared[index])
    }

    fn assemble(
        cache: &Cache,
        repos: Vec<(RepoInfo, Findings)>,
        store: store::Listing,
        mut findings: Findings,
    ) -> Self {
        let mut infos = Vec::with_capacity(repos.len());
        for (info, found) in repos {
            infos.push(info);
            findings.absorb(found);
        }
        let mut hard_linked = HashMap::new();
        let mut once = |stat: &Stat| {
            let is_first = stat.hard_links <= 1
                || *hard_linked.entry(stat.inode).and_modify(|names| *names += 1).or_insert(1) == 1;
            if is_first { stat.size } else { 0 }
        };
        let mut size_on_disk = 0;
        let (mut used, mut awaited) = (HashSet::new(), HashSet::new());
        for info in infos.iter().filter(|info| !info.is_alias) {
            size_on_disk += info.own_files().map(&mut once).sum::<u64>();
            for (hash, stat) in info.shared_files() {
                if !stat.is_file() {
                    awaited.insert(hash);
                } else if used.insert(hash) {
                    size_on_disk += once(stat);
                }
            }
        }
        awaited.extend(findings.unknown_links.iter().filter_map(|link| link.route.shared.as_ref()));
        let mut unused = Vec::new();
        for file in store.files.iter().filter(|file| !used.contains(&file.hash)) {
            size_on_disk += once(&file.stat);
            if !awaited.contains(&file.hash) {
                unused.push(file);
            }
        }
        let passed: HashSet<&PathBuf> = findings.unknown_links.iter().flat_map(|link| &link.route.stops).collect();
        findings.leftovers.retain(|leftover| !passed.contains(&leftover.path));
        for file in unused {
            findings.leftover(LeftoverKind::UnusedSharedFile, None, cache.layout().shared_file(&file.hash), file.stat);
        }
        let Findings { mut warnings, mut leftovers, litter, unknown_links } = findings;
        warnings.order_by(|a, b| a.path.cmp(&b.path));
        leftovers.order_by(|a, b| a.path.cmp(&b.path));
        let (shared, orphan_manifests) = (store.files, store.orphan_manifests);
        Self {
            cache: cache.clone(),
            repos: infos,
            shared,
            orphan_manifests,
            litter,
            unknown_links,
            leftovers,
            warnings,
            size_on_disk,
            hard_linked,
        }
    }
}

impl Cache {
    /// Lists the cache. A root that does not exist is an empty cache, and a bad entry is a warning.
    pub fn scan(&self, options: &ScanOptions, control: &Control) -> Result<Scan> {
        control.cancel.check()?;
        let mut findings = Findings::default();
        let repos = match &options.repo {
            Some(repo) => self.find_repo(&self.repo_to_read(repo)?)?.into_iter().collect(),
            None => list_root(self.root(), &mut findings)?,
        };
        if options.repos_only {
            let bare = |(repo, _): &(Repo, Kind)| (RepoInfo::bare(repo, self.layout().repo(repo)), Findings::default());
            return Ok(Scan::assemble(self, repos.iter().map(bare).collect(), store::Listing::default(), findings));
        }
        // The store comes first: a file that is shared meanwhile is then never taken for an unused one.
        let has_store = store::exists(self.layout(), &mut findings);
        let store =
            if options.repo.is_none() { store::list(self, has_store, &mut findings) } else { Default::default() };
        let walk = Walk::new(self, has_store, repos.len(), &control.cancel);
        // With nothing to protect, a root that was named by mistake is not walked.
        if has_store || !repos.is_empty() {
            findings.unknown_entries().iter().for_each(|top| walk.follow_unknown(top, None, &mut findings));
        }
        let total_items = repos.len() as u64;
        let report = |done| control.report(Progress { done_items: done as u64, total_items, ..Progress::default() });
        let infos = parallel::map_reporting(&repos, self.threads(), report, |(repo, kind)| walk.repo(repo, *kind));
        control.cancel.check()?;
        Ok(Scan::assemble(self, infos.into_iter().flatten().collect(), store, findings))
    }

    fn find_repo(&self, repo: &Repo) -> Result<Option<(Repo, Kind)>> {
        Ok(fs::find_entry(self.layout().repo(repo).path())?.map(|stat| (repo.clone(), stat.kind)))
    }

    /// Scans the repo of exactly this name, to the end.
    pub(crate) fn rescan(&self, repo: &Repo) -> Result<Scan> {
        let (never, mut findings) = (crate::Cancel::new(), Findings::default());
        let walk = Walk::new(self, store::exists(self.layout(), &mut findings), 1, &never);
        let found = self.find_repo(repo)?.and_then(|(repo, kind)| walk.repo(&repo, kind));
        Ok(Scan::assemble(self, found.into_iter().collect(), store::Listing::default(), findings))
    }

    /// Scans a repo that must have this revision.
    pub(crate) fn scan_revision(&self, repo: &Repo, revision: &Revision, control: &Control) -> Result<(Scan, Commit)> {
        let pin = self.pin(repo, revision)?;
        let scan = self.scan(ScanOptions::new().repo(repo.clone()), control)?;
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
            _ if layout::is_litter(name.as_bytes()) => findings.litter(path(), kind),
            _ if name.as_str() == layout::FOREIGN_PARTIALS => findings.partials_below(&path()),
            _ if name.as_str() == layout::BLOBS || layout::belongs_in_root(name.as_str()) => {}
            _ => findings.warn(WarningKind::UnknownEntry, None, path(), "is not a repo's folder"),
        }
    }
    repos.order_by(|a, b| a.0.cmp(&b.0));
    Ok(repos)
}
