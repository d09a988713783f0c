//! What a removal plan has decided so far.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::candidate::Removal;
use crate::base::names::hash::XetHash;
use crate::base::names::repo::Repo;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::{Item, ItemKind, Reason};
use crate::change::plan::ledger::Ledger;
use crate::disk::layout;
use crate::read::scan::findings::{Leftover, LeftoverKind, Warning};
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::users::Users;
use crate::write::lease::Leased;

/// What the plan knows of a repo that it touches.
#[derive(Clone)]
pub(super) struct RepoState<'a> {
    pub(super) info: &'a RepoInfo,
    /// For each blob, how many entries that stay lead through it.
    pub(super) uses: Vec<u32>,
    pub(super) is_named: bool,
    /// Whether it goes once it has no revision.
    pub(super) goes_if_empty: bool,
    pub(super) has_lost_file: bool,
    /// Why none of its revisions, files or blobs can go.
    pub(super) obstacle: Option<Spared>,
    /// Why something in it stays.
    pub(super) first_kept: Option<Spared>,
    /// Read on first use.
    leased: Option<Leased>,
}

#[derive(Clone)]
pub(crate) struct Planner<'a> {
    pub(super) scan: &'a Scan,
    pub(super) users: &'a Users,
    pub(super) min_age: Duration,
    pub(super) partials: HashMap<&'a Repo, Vec<&'a Leftover>>,
    pub(super) unreadable: Vec<&'a RepoInfo>,
    /// An entry of the root that is no repo and cannot be read, and so may link any shared file.
    pub(super) unreadable_unknown: Option<&'a Warning>,
    pub(super) entered: BTreeMap<&'a Repo, RepoState<'a>>,
    /// Each path is decided once.
    pub(super) decided: HashSet<PathBuf>,
    pub(super) gone: HashSet<PathBuf>,
    /// Entries that a link from elsewhere still needs. They are tried again, since that link may be removed too.
    pub(super) waiting: Vec<Removal<'a>>,
    /// Shared files that have lost a user, with the item that they would be.
    pub(super) touched: BTreeMap<&'a XetHash, Item>,
    /// For each shared file, how many of its links, from the first on, are known to go.
    pub(super) gone_users: HashMap<&'a XetHash, usize>,
    pub(super) intact_manifests: HashMap<&'a XetHash, bool>,
    /// The shared files that a blob is a hard link to, by inode.
    pub(super) hard_linked: HashMap<u64, &'a XetHash>,
    pub(super) ledger: Ledger<'a>,
    /// The snapshot of each unfinished download, with the entry whose removal ends that download.
    pub(super) awaited: Vec<(PathBuf, PathBuf)>,
    /// The finished files of the downloads that a prune spares, and their snapshots.
    pub(super) downloaded: HashMap<PathBuf, Spared>,
    pub(super) items: Vec<Item>,
    pub(super) size_after: u64,
}

impl<'a> Planner<'a> {
    pub fn new(scan: &'a Scan, users: &'a Users, min_age: Duration) -> Self {
        let mut partials: HashMap<_, Vec<_>> = HashMap::new();
        for partial in scan.leftovers().iter().filter(|leftover| leftover.kind == LeftoverKind::Partial) {
            partial.repo.iter().for_each(|repo| partials.entry(repo).or_default().push(partial));
        }
        Self {
            scan,
            users,
            min_age,
            partials,
            unreadable: scan.repos().iter().filter(|info| info.has_unreadable_part).collect(),
            unreadable_unknown: scan.warnings().iter().find(|warning| {
                warning.kind.hides_content()
                    && warning.repo.is_none()
                    && !warning.path.starts_with(scan.cache.layout().store())
            }),
            entered: BTreeMap::new(),
            decided: HashSet::new(),
            gone: HashSet::new(),
            waiting: Vec::new(),
            touched: BTreeMap::new(),
            gone_users: HashMap::new(),
            intact_manifests: HashMap::new(),
            hard_linked: scan
                .shared
                .iter()
                .filter(|file| file.stat.hard_links > 1)
                .map(|file| (file.stat.inode, &file.hash))
                .collect(),
            ledger: Ledger::new(scan),
            awaited: Vec::new(),
            downloaded: HashMap::new(),
            items: Vec::new(),
            size_after: scan.size_on_disk(),
        }
    }

    pub fn size_after(&self) -> u64 {
        self.size_after
    }

    pub fn is_decided(&self, path: &Path) -> bool {
        self.decided.contains(path)
    }

    pub fn is_gone(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.gone.contains(above))
    }

    pub fn list(&mut self, item: Item) {
        if item.kind != ItemKind::Target {
            self.decided.insert(item.path.clone());
        }
        if item.is_change() {
            self.size_after = self.size_after.saturating_sub(item.shrinkage);
            self.gone.insert(item.path.clone());
        } else if matches!(item.kind, ItemKind::Revision | ItemKind::Blob | ItemKind::Partial)
            && let Some(info) = item.repo.as_ref().and_then(|repo| self.scan.repo(repo))
        {
            self.state(info)
                .first_kept
                .get_or_insert(Spared::because(item.reason, format_args!("{} stays", item.path.display())));
        }
        self.items.push(item);
    }

    /// Fails for a path that a lease covers, or that a spared download would have to fetch again.
    pub fn check_protected(&mut self, info: &'a RepoInfo, path: &Path) -> Outcome<()> {
        let cache = &self.scan.cache;
        Spared::if_leased(self.state(info).leased.get_or_insert_with(|| cache.leased(info.repo())), path)?;
        self.downloaded.get(path).cloned().map_or(Ok(()), Err)
    }

    pub(super) fn state(&mut self, info: &'a RepoInfo) -> &mut RepoState<'a> {
        let Self { scan, partials, entered, .. } = self;
        entered.entry(info.repo()).or_insert_with(|| {
            let mut partials = partials.get(info.repo()).into_iter().flatten();
            let busy = |partial: &&Leftover| {
                scan.cache.claim_blob(Some(info.repo()), layout::etag_of_partial(&partial.path).as_ref()).err()
            };
            let obstacle = match info.is_link {
                true => Some(Reason::BehindLink.into()),
                false => partials.find_map(busy).or_else(|| scan.cache.require_no_swift_download(info.repo()).err()),
            };
            RepoState {
                info,
                uses: info.blob_uses(),
                is_named: false,
                goes_if_empty: false,
                has_lost_file: false,
                obstacle,
                first_kept: None,
                leased: None,
            }
        })
    }
}

pub(crate) fn unreadable(info: &RepoInfo) -> Spared {
    Spared::because(Reason::Unreadable, format_args!("part of {} cannot be read, and may use it", info.repo()))
}
