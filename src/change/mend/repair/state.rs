//! A repair's options, and what its plan has decided so far.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use crate::base::error::Result;
use crate::base::names::repo::Repo;
use crate::change::defaults::DEFAULT_MIN_AGE;
use crate::change::mend::fix::{Fix, Fixes};
use crate::change::mend::leased::LeasedContent;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::plan::ledger::Ledger;
use crate::fs;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;

/// What to repair.
#[derive(Clone, Debug)]
pub struct RepairOptions {
    pub(super) repo: Option<Repo>,
    pub(super) quick: bool,
    pub(super) min_age: Duration,
}

impl Default for RepairOptions {
    fn default() -> Self {
        Self { repo: None, quick: false, min_age: DEFAULT_MIN_AGE }
    }
}

impl RepairOptions {
    /// The defaults: the whole cache, with every file hashed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Repairs one repo. A corrupt shared file that it uses is dropped from every repo.
    pub fn repo(&mut self, repo: Repo) -> &mut Self {
        self.repo = Some(repo);
        self
    }

    /// Hashes only the repos that hold copies, and so looks for no corrupt blob in the others.
    pub fn quick(&mut self, on: bool) -> &mut Self {
        self.quick = on;
        self
    }

    /// Spares a younger ref that has no snapshot, where a download seems to be under way.
    pub fn min_age(&mut self, min_age: Duration) -> &mut Self {
        self.min_age = min_age;
        self
    }
}

pub(super) struct Repairs<'a> {
    pub(super) scan: &'a Scan,
    pub(super) options: &'a RepairOptions,
    pub(super) items: Vec<Item>,
    pub(super) fixes: Fixes,
    pub(super) ledger: Ledger<'a>,
}

impl<'a> Repairs<'a> {
    pub(super) fn is_chosen(&self, repo: &Repo) -> bool {
        self.options.repo.as_ref().is_none_or(|chosen| chosen == repo)
    }

    pub(super) fn chosen(&self) -> Vec<&'a RepoInfo> {
        self.scan.repos().iter().filter(|info| !info.is_alias && self.is_chosen(info.repo())).collect()
    }

    /// Reports something that could not be checked.
    pub(super) fn skip(&mut self, repo: Option<&Repo>, path: &Path, cause: impl Display) {
        let item = Item::new(ItemKind::Other, Action::Keep, Reason::Unreadable, path);
        self.items.push(item.within(repo, None).with_detail(cause));
    }

    /// Takes back the steps that would drop what a program has loaded.
    pub(super) fn spare_leased(&mut self) -> Result<()> {
        let dropped = self.fixes.steps.iter().filter(|(_, fix)| fix.drops_content());
        let leased = LeasedContent::among(self.scan, dropped.map(|(index, _)| &self.items[*index]))?;
        self.fixes.steps.retain(|(index, fix)| {
            let item = &mut self.items[*index];
            let Some(Err(spared)) = fix.drops_content().then(|| leased.require_free(item)) else { return true };
            *item = spared.apply_to(item.clone());
            false
        });
        Ok(())
    }

    pub(super) fn add(&mut self, item: Item, fix: Fix) {
        let info = item.repo.as_ref().and_then(|repo| self.scan.repo(repo));
        // What the links of such a repo lead to may be on a disk that is only unplugged.
        let needs_linked_blobs = item.commit.is_some() && info.is_some_and(|info| info.has_linked_blobs);
        if needs_linked_blobs || matches!(fs::way(self.scan.cache.root(), &item.path), Ok(fs::Way::ThroughLink)) {
            let problem = item.reason;
            return self.items.push(item.kept(Reason::BehindLink, format_args!("it needs mending: {problem}")));
        }
        // What could not be read may be what a link needs, or what vouches for a blob.
        let is_unsure = info.is_some_and(|info| info.has_unreadable_part) || self.scan.unreadable_store().is_some();
        if is_unsure && matches!(fix, Fix::RemoveDangling | Fix::RemoveCorrupt(_)) {
            let detail = format!("it seems {}, but part of the cache cannot be read", item.reason);
            return self.items.push(item.kept(Reason::Unreadable, detail));
        }
        self.fixes.steps.push((self.items.len(), fix));
        self.items.push(item);
    }
}
