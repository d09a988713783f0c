//! Planning a repair.

mod content;
mod links;
mod names;
mod onnx;

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use super::fix::{Fix, Fixes};
use crate::plan::{Ledger, Work};
use crate::scan::Users;
use crate::{
    Action, Cache, Control, DEFAULT_MIN_AGE, Item, ItemKind, Plan, Reason, Repo, RepoInfo, Result, Scan, ScanOptions,
    fs,
};

/// What to repair.
#[derive(Clone, Debug)]
pub struct RepairOptions {
    repo: Option<Repo>,
    quick: bool,
    min_age: Duration,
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

struct Repairs<'a> {
    scan: &'a Scan,
    options: &'a RepairOptions,
    items: Vec<Item>,
    fixes: Fixes,
    ledger: Ledger<'a>,
}

impl<'a> Repairs<'a> {
    fn is_chosen(&self, repo: &Repo) -> bool {
        self.options.repo.as_ref().is_none_or(|chosen| chosen == repo)
    }

    fn chosen(&self) -> Vec<&'a RepoInfo> {
        self.scan.repos().iter().filter(|info| !info.is_alias && self.is_chosen(info.repo())).collect()
    }

    /// Reports something that could not be checked.
    fn skip(&mut self, repo: Option<&Repo>, path: &Path, cause: impl Display) {
        let item = Item::new(ItemKind::Other, Action::Keep, Reason::Unreadable, path);
        self.items.push(item.within(repo, None).with_detail(cause));
    }

    fn add(&mut self, item: Item, fix: Fix) {
        let info = item.repo.as_ref().and_then(|repo| self.scan.repo(repo));
        // What the links of such a repo lead to may be on a disk that is only unplugged.
        let needs_linked_blobs = item.commit.is_some() && info.is_some_and(|info| info.has_linked_blobs);
        if needs_linked_blobs || matches!(fs::way(self.scan.cache.root(), &item.path), Ok(fs::Way::ThroughLink)) {
            let problem = item.reason;
            return self.items.push(item.kept(Reason::BehindLink, format_args!("it needs mending: {problem}")));
        }
        // What could not be read may be what a link needs, or what vouches for a blob.
        let is_unsure = info.is_some_and(|info| info.has_blind_spot) || self.scan.unreadable_store().is_some();
        if is_unsure && matches!(fix, Fix::RemoveDangling | Fix::RemoveCorrupt(_)) {
            let detail = format!("it seems {}, but part of the cache cannot be read", item.reason);
            return self.items.push(item.kept(Reason::Unreadable, detail));
        }
        self.fixes.steps.push((self.items.len(), fix));
        self.items.push(item);
    }
}

impl Cache {
    /// Plans to mend refs, links and manifests, to turn copies back into links, and to drop corrupt content so that the
    /// next download replaces it. An ONNX model and its data come back from the shared store. Bytes that any hash vouches for are never dropped.
    pub fn plan_repair(&self, options: &RepairOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        if let Some(repo) = options.repo.as_ref().filter(|repo| scan.repo(repo).is_none()) {
            return Err(self.not_cached(repo));
        }
        let mut repairs =
            Repairs { scan: &scan, options, items: Vec::new(), fixes: Fixes::default(), ledger: Ledger::new(&scan) };
        for warning in scan.warnings().iter().filter(|warning| warning.is_blind_spot()) {
            if warning.repo.as_ref().is_none_or(|repo| repairs.is_chosen(repo)) {
                repairs.skip(warning.repo.as_ref(), &warning.path, &warning.message);
            }
        }
        repairs.mend_manifests();
        repairs.remove_litter();
        for info in repairs.chosen() {
            control.cancel.check()?;
            repairs.mend_refs(info);
            repairs.mend_links(info);
        }
        let users = Users::new(&scan);
        repairs.mend_content(&users, control)?;
        repairs.unshare_onnx(&users);
        let Repairs { items, fixes, .. } = repairs;
        Ok(Plan::new(scan, items, Work::Repair(fixes)))
    }
}
