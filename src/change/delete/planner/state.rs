//! What a removal plan has decided so far.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::candidate::Removal;
use crate::base::names::hash::XetHash;
use crate::base::names::repo::Repo;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::{Intent, Item, ItemKind, Reason};
use crate::change::plan::ledger::Ledger;
use crate::change::roots::set::Ended;
use crate::change::roots::survey::Survey;
use crate::read::scan::findings::Warning;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::users::Users;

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
}

#[derive(Clone)]
pub(crate) struct Planner<'a> {
    pub survey: &'a Survey<'a>,
    pub(super) scan: &'a Scan,
    pub(super) users: &'a Users,
    pub(super) min_age: Duration,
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
    pub ended: Ended,
    /// The partials that a prune spares for their downloads.
    pub(super) paused_partials: BTreeMap<PathBuf, Item>,
    /// The revisions that lose single files.
    thinned: HashSet<&'a Path>,
    pub(super) items: Vec<Item>,
    pub(super) size_after: u64,
}

impl<'a> Planner<'a> {
    pub fn new(survey: &'a Survey<'a>, min_age: Duration) -> Self {
        let (scan, users) = (survey.scan, survey.users());
        Self {
            survey,
            scan,
            users,
            min_age,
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
            ended: Ended::new(),
            paused_partials: BTreeMap::new(),
            thinned: HashSet::new(),
            items: Vec::new(),
            size_after: scan.size_on_disk().saturating_add(scan.partial_bytes()),
        }
    }

    /// With the partial downloads.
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
            if let (ItemKind::File, Some((repo, commit))) = (item.kind, item.repo.as_ref().zip(item.commit.as_ref())) {
                self.thinned.extend(self.scan.repo(repo).and_then(|info| info.revision(commit)).map(|it| it.path()));
            }
        } else if matches!(item.kind, ItemKind::Revision | ItemKind::Blob | ItemKind::Partial)
            && let Some(info) = item.repo.as_ref().and_then(|repo| self.scan.repo(repo))
        {
            self.state(info)
                .first_kept
                .get_or_insert(Spared::because(item.reason, format_args!("{} stays", item.path.display())));
        }
        self.items.push(item);
    }

    /// Lists something that stays, unless its fate is known already.
    pub fn spare(&mut self, item: Item) {
        if !self.is_decided(&item.path) && !self.is_gone(&item.path) {
            self.list(item);
        }
    }

    /// Whether a revision, or any file of it, goes.
    pub fn has_touched(&self, revision: &Path) -> bool {
        self.is_gone(revision) || self.thinned.contains(revision)
    }

    /// Fails for a path that a root keeps from such a removal.
    pub fn check_roots(&self, info: &'a RepoInfo, path: &Path, intent: Intent) -> Outcome<()> {
        self.survey.roots(info).check(path, intent, &self.ended)
    }

    /// Whether a download, a lease or a writer still needs the repo's folder.
    pub(super) fn is_awaited(&self, info: &'a RepoInfo) -> bool {
        self.check_roots(info, info.path(), Intent::Implied).is_err()
    }

    pub(super) fn state(&mut self, info: &'a RepoInfo) -> &mut RepoState<'a> {
        self.entered.entry(info.repo()).or_insert_with(|| RepoState {
            info,
            uses: info.blob_uses(),
            is_named: false,
            goes_if_empty: false,
            has_lost_file: false,
            obstacle: info.is_link.then(|| Reason::BehindLink.into()),
            first_kept: None,
        })
    }
}

pub(crate) fn unreadable(info: &RepoInfo) -> Spared {
    Spared::because(Reason::Unreadable, format_args!("part of {} cannot be read, and may use it", info.repo()))
}
