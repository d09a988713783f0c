//! The cache as one scan found it.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::findings::{Findings, Leftover, LeftoverKind, Warning};
use super::info::RepoInfo;
use super::route::UnknownLink;
use super::shared_store::{self, SharedFile};
use crate::base::names::hash::XetHash;
use crate::base::names::repo::Repo;
use crate::disk::store::Store;
use crate::fs::Stat;
use crate::read::cache::Cache;

/// The cache at one moment.
#[derive(Debug)]
pub struct Scan {
    pub(crate) cache: Cache,
    pub(crate) repos: Vec<RepoInfo>,
    /// How many of the repos are the cache's own. Those of the layers follow them.
    own_count: usize,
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
    /// The repos, sorted by type and then by id. If asked for, those of each layer follow, sorted likewise.
    pub fn repos(&self) -> &[RepoInfo] {
        &self.repos
    }

    /// The writable cache's repo of exactly this name.
    pub fn repo(&self, repo: &Repo) -> Option<&RepoInfo> {
        self.repo_index(repo).map(|index| &self.repos[index])
    }

    /// The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
    pub fn size_on_disk(&self) -> u64 {
        self.size_on_disk
    }

    /// The bytes that partial downloads take.
    pub fn partial_bytes(&self) -> u64 {
        let partials = self.leftovers.iter().filter(|leftover| leftover.kind == LeftoverKind::Partial);
        partials.map(Leftover::bytes_on_disk).fold(0, u64::saturating_add)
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
        self.warnings.iter().find(|warning| warning.kind.hides_content() && warning.repo.is_none())
    }

    /// How many of a file's hard links count towards the size on disk.
    pub(crate) fn counted_names(&self, stat: &Stat) -> u32 {
        self.hard_linked.get(&stat.inode).copied().unwrap_or(1)
    }

    pub(crate) fn repo_index(&self, repo: &Repo) -> Option<usize> {
        self.own_repos().binary_search_by(|info| info.repo().cmp(repo)).ok()
    }

    pub(crate) fn own_repos(&self) -> &[RepoInfo] {
        &self.repos[..self.own_count]
    }

    pub(crate) fn shared_file(&self, hash: &XetHash) -> Option<&SharedFile> {
        self.shared.binary_search_by(|file| file.hash.cmp(hash)).ok().map(|index| &self.shared[index])
    }

    pub(super) fn assemble(
        cache: &Cache,
        scanned: &Store,
        repos: Vec<(RepoInfo, Findings)>,
        store: shared_store::Listing,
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
            findings.leftover(
                LeftoverKind::UnusedSharedFile,
                None,
                scanned.layout().shared_file(&file.hash),
                file.stat,
            );
        }
        let Findings { mut warnings, mut leftovers, litter, unknown_links } = findings;
        warnings.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        leftovers.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let (shared, orphan_manifests) = (store.files, store.orphan_manifests);
        Self {
            cache: cache.clone(),
            own_count: infos.len(),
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
