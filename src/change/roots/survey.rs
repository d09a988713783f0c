//! What a plan knows besides the scan: each repo's models, records and roots, worked out when first asked for.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use once_cell::unsync::OnceCell;

use super::set::{RootKind, Roots};
use super::{in_use, lasting, newest};
use crate::base::error::Result;
use crate::base::names::repo::Repo;
use crate::disk::repo_records::RepoRecords;
use crate::model::inventory::{self, CachedModel};
use crate::read::scan::findings::{Leftover, LeftoverKind};
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::users::Users;
use crate::write::download::Download;

/// What a plan's options add to the roots.
#[derive(Clone, Debug)]
pub(crate) struct RootOptions {
    /// Whether the plan takes only what it is told to, which spares finding the roots that do not stand against that.
    pub is_by_name: bool,
    /// How long a download may make no progress, and still count.
    pub idle_time: Duration,
    pub protected: BTreeSet<Repo>,
}

impl RootOptions {
    pub const ALL: Self = Self { is_by_name: false, idle_time: Duration::MAX, protected: BTreeSet::new() };
    pub const BY_NAME: Self = Self { is_by_name: true, idle_time: Duration::MAX, protected: BTreeSet::new() };
}

#[derive(Default)]
struct Known<'a> {
    models: OnceCell<Vec<CachedModel<'a>>>,
    records: OnceCell<RepoRecords>,
    roots: OnceCell<Roots>,
    partials: Vec<&'a Leftover>,
    downloads: Vec<usize>,
}

pub(crate) struct Survey<'a> {
    pub scan: &'a Scan,
    pub downloads: Vec<Download>,
    users: OnceCell<Users>,
    options: RootOptions,
    /// The folder names of the protected repos, in lower case.
    protected: HashSet<String>,
    repos: HashMap<&'a Repo, Known<'a>>,
}

impl<'a> Survey<'a> {
    pub fn new(scan: &'a Scan, options: &RootOptions) -> Result<Self> {
        let mut repos: HashMap<_, _> = scan.repos().iter().map(|info| (info.repo(), Known::default())).collect();
        for partial in scan.leftovers().iter().filter(|leftover| leftover.kind == LeftoverKind::Partial) {
            partial.repo.iter().for_each(|repo| repos.entry(repo).or_default().partials.push(partial));
        }
        let downloads = scan.cache.downloads_in(scan)?;
        for (index, download) in downloads.iter().enumerate() {
            repos.get_mut(&download.repo).into_iter().for_each(|known| known.downloads.push(index));
        }
        let mut protected: HashSet<String> =
            options.protected.iter().map(|repo| repo.folder_name().to_lowercase()).collect();
        // Protecting a link to a repo protects that repo.
        for alias in scan.repos().iter().filter(|info| info.is_alias) {
            if protected.contains(&alias.repo().folder_name().to_lowercase()) {
                let real = alias.path().canonicalize().ok();
                protected.extend(real.as_deref().and_then(|real| real.file_name()?.to_str()).map(str::to_lowercase));
            }
        }
        Ok(Self { scan, downloads, users: OnceCell::new(), options: options.clone(), protected, repos })
    }

    pub fn users(&self) -> &Users {
        self.users.get_or_init(|| Users::new(self.scan))
    }

    pub fn models(&self, info: &'a RepoInfo) -> &[CachedModel<'a>] {
        self.repos[info.repo()].models.get_or_init(|| inventory::of(self.scan.cache.own(), info))
    }

    pub fn records(&self, info: &RepoInfo) -> &RepoRecords {
        self.repos[info.repo()].records.get_or_init(|| RepoRecords::list(self.scan.cache.layout(), info.repo()))
    }

    pub fn partials(&self, info: &RepoInfo) -> &[&'a Leftover] {
        &self.repos[info.repo()].partials
    }

    pub fn downloads_into(&self, info: &RepoInfo) -> Vec<&Download> {
        self.repos[info.repo()].downloads.iter().map(|&index| &self.downloads[index]).collect()
    }

    pub fn is_protected(&self, repo: &Repo) -> bool {
        !self.protected.is_empty() && self.protected.contains(&repo.folder_name().to_lowercase())
    }

    pub fn is_recent(&self, download: &Download) -> bool {
        in_use::is_recent(&self.scan.cache, download, self.options.idle_time)
    }

    pub fn roots(&self, info: &'a RepoInfo) -> &Roots {
        self.repos[info.repo()].roots.get_or_init(|| self.find_roots(info))
    }

    /// The strongest come first, since a plan names the first that stands against it.
    fn find_roots(&self, info: &'a RepoInfo) -> Roots {
        let (cache, records, models) = (&self.scan.cache, self.records(info), &|| self.models(info));
        let mut roots = Roots::new(info.path());
        in_use::add_leases(&mut roots, info, records);
        let going_on = (self.partials(info), &self.downloads_into(info)[..]);
        in_use::add_downloads(&mut roots, cache, info, going_on, self.options.idle_time, models);
        if self.is_protected(info.repo()) {
            roots.add_folder(RootKind::Protected, "", info.path());
        }
        lasting::add_exports(&mut roots, info, records);
        if !self.options.is_by_name {
            let mut weak = Roots::new(info.path());
            newest::add_refs_and_pins(&mut weak, info, records);
            if info.revisions().iter().any(RevisionInfo::is_detached) {
                newest::add_newest(&mut weak, self.scan, info, models());
            }
            lasting::add_keeps(&mut roots, cache, (info, records), &weak, models);
            roots.append(weak);
        }
        roots
    }
}
