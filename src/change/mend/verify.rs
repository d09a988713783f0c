//! Checking files without the network.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::hash_jobs::{HashJobs, Hashes};
use super::verdict::{ClaimSource, Claims};
use crate::base::control::Control;
use crate::base::digest::Wanted;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_LISTED_NOT_DOWNLOADED;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;
use crate::disk::tree::{self, Tree, TreeEntry};
use crate::disk::{layout, local_dir};
use crate::fs;
use crate::read::cache::Cache;
use crate::read::scan::findings::{LeftoverKind, Warning, WarningKind};
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::run::ScanOptions;

const NO_HASH: &str = "no hash is known for it";

/// What to verify.
#[derive(Clone, Debug, Default)]
pub struct VerifyOptions {
    repo: Option<Repo>,
    revision: Option<Revision>,
    tree: Option<Tree>,
    folder: Option<PathBuf>,
    list_not_downloaded: bool,
}

impl VerifyOptions {
    /// The defaults: the whole cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Verifies one repo.
    pub fn repo(&mut self, repo: Repo) -> &mut Self {
        self.repo = Some(repo);
        self
    }

    /// Verifies one revision of the repo.
    pub fn revision(&mut self, revision: Revision) -> &mut Self {
        self.revision = Some(revision);
        self
    }

    /// Compares the revision or the folder with this file list, in place of the cached one.
    pub fn tree(&mut self, tree: Tree) -> &mut Self {
        self.tree = Some(tree);
        self
    }

    /// Verifies a plain folder in place of the cache: against the given tree, or else against what
    /// `hf download --local-dir` recorded in it.
    pub fn folder(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.folder = Some(folder.into());
        self
    }

    /// Also lists the files that a tree has and its snapshot has not, as [`CheckState::NotDownloaded`].
    ///
    /// All are counted. Of each revision, the first [`MAX_LISTED_NOT_DOWNLOADED`] are listed.
    pub fn list_not_downloaded(&mut self, on: bool) -> &mut Self {
        self.list_not_downloaded = on;
        self
    }
}

/// What a check found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CheckState {
    /// The bytes have every hash and size that is known for them, and at least one hash is known.
    Good,
    /// They have not.
    Corrupt,
    /// The snapshot names the file, and its content is gone.
    Missing,
    /// No hash is known for it, or it cannot be read.
    Unverifiable,
    /// The tree lists it, and it was never fetched. That is no damage.
    NotDownloaded,
}

/// One file's result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// What was found.
    pub state: CheckState,
    /// The repo that it is in, if any.
    pub repo: Option<Repo>,
    /// The revision that it is in, if any.
    pub commit: Option<String>,
    /// Its path in the repo. Empty for a blob or a shared file that no revision uses.
    pub name: PathBuf,
    /// The file.
    pub path: PathBuf,
    /// Its size in bytes.
    pub size: u64,
    /// For a corrupt file, the hash or size that it should have.
    pub expected: Option<String>,
    /// For a corrupt file, the hash or size that it has.
    pub actual: Option<String>,
    /// Whether there is a tree, and the tree lacks this file.
    pub is_unlisted: bool,
    /// The cause, for people. Empty for a good file.
    pub detail: String,
}

/// The result of [`Cache::verify`].
#[derive(Clone, Debug)]
pub struct Verification {
    checks: Vec<Check>,
    warnings: Vec<Warning>,
    bytes_read: u64,
    not_downloaded: usize,
}

impl Verification {
    /// One check for each file of each revision, in the order of a scan, and then for content that none uses.
    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// How many files are in this state. For those that are not downloaded, it can be more than are listed.
    pub fn count(&self, state: CheckState) -> usize {
        match state {
            CheckState::NotDownloaded => self.not_downloaded,
            _ => self.checks.iter().filter(|check| check.state == state).count(),
        }
    }

    /// Whether no file is corrupt or missing.
    pub fn is_intact(&self) -> bool {
        self.count(CheckState::Corrupt) + self.count(CheckState::Missing) == 0
    }

    /// The scan's warnings, which include the folders that could not be looked into, and the trees that could not be
    /// read or are past a limit.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The bytes that were hashed. Each blob is read once, however many files link it.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The paths of all that seems wrong.
    fn alarms(&self) -> HashSet<PathBuf> {
        let is_alarm = |check: &&Check| {
            !matches!(check.state, CheckState::Good | CheckState::NotDownloaded) && check.detail != NO_HASH
        };
        let checks = self.checks.iter().filter(is_alarm).map(|check| &check.path);
        checks.chain(self.warnings.iter().map(|warning| &warning.path)).cloned().collect()
    }
}

/// The checks so far, and the claims of those that wait for a hash.
#[derive(Default)]
struct Pending {
    checks: Vec<Check>,
    claims: Vec<(usize, Claims)>,
    not_downloaded: usize,
    warnings: Vec<Warning>,
}

fn unchecked(repo: Option<&Repo>, commit: Option<&str>, name: &Path, path: PathBuf, size: u64) -> Check {
    let (repo, commit, name) = (repo.cloned(), commit.map(str::to_owned), name.to_owned());
    let (state, detail) = (CheckState::Unverifiable, String::new());
    Check { state, repo, commit, name, path, size, expected: None, actual: None, is_unlisted: false, detail }
}

impl Pending {
    fn add(&mut self, check: Check, claims: Option<Claims>) {
        self.claims.extend(claims.map(|claims| (self.checks.len(), claims)));
        self.checks.push(check);
    }

    fn add_not_downloaded(&mut self, check: Check) {
        let detail = "the commit has it, and it was not downloaded".into();
        self.add(Check { state: CheckState::NotDownloaded, detail, ..check }, None);
    }

    /// Counts the files of a tree that are not there, and gives the first of them, as many as may be listed.
    fn count_absent(&mut self, options: &VerifyOptions, mut absent: Vec<(RepoPath, u64)>) -> Vec<(RepoPath, u64)> {
        self.not_downloaded += absent.len();
        absent.sort_unstable();
        absent.truncate(if options.list_not_downloaded { MAX_LISTED_NOT_DOWNLOADED } else { 0 });
        absent
    }

    fn add_revision(&mut self, cache: &Cache, info: &RepoInfo, revision: &RevisionInfo, options: &VerifyOptions) {
        let (mut held, mut absent) = (Tree::new(), Vec::new());
        let mut sort = |name: RepoPath, entry: TreeEntry| match revision.entry(name.as_bytes()) {
            Some(_) => drop(held.insert(name, entry)),
            None => absent.push((name, entry.size)),
        };
        let has_tree = match (&options.tree, Commit::from_hex(revision.commit())) {
            (Some(given), _) => {
                given.iter().for_each(|(name, entry)| sort(name.clone(), entry.clone()));
                true
            }
            (None, Some(commit)) => match tree::visit(&info.folder.tree(&commit), &mut sort) {
                Err(error) => {
                    let (repo, path) = (Some(info.repo().clone()), info.folder.tree(&commit));
                    self.warnings.push(Warning {
                        kind: WarningKind::Unreadable,
                        repo,
                        path,
                        message: error.to_string(),
                    });
                    false
                }
                Ok(is_valid) => is_valid,
            },
            (None, None) => false,
        };
        let absent = self.count_absent(options, if has_tree { absent } else { Vec::new() });
        let (mut absent, tree) = (absent.into_iter().peekable(), has_tree.then_some(&held));
        let new = |name: &Path, size| {
            unchecked(Some(info.repo()), Some(revision.commit()), name, layout::join(revision.path(), &[name]), size)
        };
        let mut files: Vec<_> = revision.entries().collect();
        files.sort_unstable_by_key(|file| file.name().as_os_str());
        for file in files {
            while let Some((name, size)) = absent.next_if(|(name, _)| name.as_bytes() < file.entry.name.as_bytes()) {
                self.add_not_downloaded(new(name.as_path(), size));
            }
            let claims = Claims::of_file(cache.layout(), file, tree);
            let check = Check { is_unlisted: has_tree && claims.listed.is_none(), ..new(file.name(), file.size()) };
            match file.stat().kind {
                fs::Kind::File => self.add(check, Some(claims)),
                fs::Kind::Link => self
                    .add(Check { state: CheckState::Missing, detail: "its link leads nowhere".into(), ..check }, None),
                _ => self.add(Check { detail: "it is not a file that can be read".into(), ..check }, None),
            }
        }
        absent.for_each(|(name, size)| self.add_not_downloaded(new(name.as_path(), size)));
    }

    /// Unused content is checked too, since the next download would link it without hashing it.
    fn add_unused(&mut self, scan: &Scan) {
        let layout = scan.cache.layout();
        for leftover in scan.leftovers() {
            let claims = match (leftover.kind, leftover.repo.as_ref().and_then(|repo| scan.repo(repo))) {
                (LeftoverKind::UnlinkedBlob, Some(info)) => {
                    let index = info.blobs.index_of(leftover.path.file_name().unwrap_or_default().as_encoded_bytes());
                    index.map(|index| Claims::of_blob(layout, info, &info.blobs.list[index]))
                }
                (LeftoverKind::UnusedSharedFile, _) => {
                    let file = layout::shared_of_path(&leftover.path).and_then(|hash| scan.shared_file(&hash));
                    file.map(|file| Claims::of_shared(layout, file))
                }
                _ => continue,
            };
            self.add(
                unchecked(leftover.repo.as_ref(), None, Path::new(""), leftover.path.clone(), leftover.size),
                claims,
            );
        }
    }

    fn add_folder(&mut self, folder: &Path, options: &VerifyOptions) -> Result<()> {
        let (files, tree) = (local_dir::list(folder)?, options.tree.as_ref());
        let new = |name: &Path, size| unchecked(options.repo.as_ref(), None, name, layout::join(folder, &[name]), size);
        for file in &files {
            let listed = tree.and_then(|tree| tree.get(&file.name)).cloned();
            let etag =
                if tree.is_none() { local_dir::origin_of(folder, &file.name)?.map(|origin| origin.etag) } else { None };
            let check =
                Check { is_unlisted: tree.is_some() && listed.is_none(), ..new(file.name.as_path(), file.stat.size) };
            self.add(
                check,
                Some(Claims { path: file.path.clone(), size: file.stat.size, etag, xet_hash: None, listed }),
            );
        }
        let is_absent = |name: &RepoPath| files.binary_search_by(|file| file.name.cmp(name)).is_err();
        let absent = tree.into_iter().flatten().filter(|(name, _)| is_absent(name));
        for (name, size) in self.count_absent(options, absent.map(|(name, entry)| (name.clone(), entry.size)).collect())
        {
            self.add_not_downloaded(new(name.as_path(), size));
        }
        Ok(())
    }
}

fn conclude(check: Check, claims: &Claims, hashes: &Hashes) -> Check {
    let verdict = match hashes.result(&claims.path) {
        Some(Ok(hashed)) => claims.weigh(hashed),
        Some(Err(error)) => {
            let state =
                if error.kind() == ErrorKind::NotFound { CheckState::Missing } else { CheckState::Unverifiable };
            return Check { state, detail: error.to_string(), ..check };
        }
        None => return check,
    };
    let Some(found) = verdict.contradictions.into_iter().next() else {
        return match verdict.confirmed.is_empty() {
            true => Check { detail: NO_HASH.into(), ..check },
            false => Check { state: CheckState::Good, ..check },
        };
    };
    let (what, source) = match found.source {
        ClaimSource::BlobName => ("hash", "its etag"),
        ClaimSource::SharedName => ("Xet hash", "its name in the shared store"),
        ClaimSource::TreeSize => ("size", "the commit's file list"),
        ClaimSource::TreeHash => ("hash", "the commit's file list"),
    };
    let detail = format!("its {what} is {}, but {source} says {}", found.actual, found.expected);
    Check { state: CheckState::Corrupt, expected: Some(found.expected), actual: Some(found.actual), detail, ..check }
}

impl Cache {
    /// Hashes files in parallel, and compares each with its etag, its name in the shared store and its tree.
    /// A shared file whose name is on record for its etag needs only the etag's hash.
    ///
    /// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, and no
    /// error. A repo or revision that is not cached is [`ErrorKind::NotFound`].
    ///
    /// Damage counts only once two looks in a row have found it, since another program or machine may be at work.
    pub fn verify(&self, options: &VerifyOptions, control: &Control) -> Result<Verification> {
        const MOST_LOOKS: usize = 5;
        let mut hashes = Hashes::default();
        let (mut found, mut seen_before) = (self.verify_once(options, &mut hashes, control)?, HashSet::new());
        for _ in 1..MOST_LOOKS {
            let alarms = found.alarms();
            if alarms.is_subset(&seen_before) {
                break;
            }
            seen_before = alarms;
            fs::outwait_stale_looks(options.folder.as_deref().unwrap_or(self.root()), &control.cancel)?;
            found = self.verify_once(options, &mut hashes, &Control::new().with_cancel(&control.cancel))?;
        }
        Ok(found)
    }

    /// `hashes` has those of the look before, and gets this one's.
    fn verify_once(&self, options: &VerifyOptions, hashes: &mut Hashes, control: &Control) -> Result<Verification> {
        let mut pending = Pending::default();
        if let Some(folder) = &options.folder {
            pending.add_folder(folder, options)?;
        } else {
            let (scan, commit) = self.scan_to_verify(options, control)?;
            for info in scan.repos().iter().filter(|info| !info.is_alias || options.repo.is_some()) {
                let is_chosen = |revision: &&RevisionInfo| {
                    commit.as_ref().is_none_or(|commit| commit.as_str() == revision.commit())
                };
                info.revisions()
                    .iter()
                    .filter(is_chosen)
                    .for_each(|revision| pending.add_revision(self, info, revision, options));
            }
            if commit.is_none() {
                pending.add_unused(&scan);
            }
            pending.warnings.splice(..0, scan.warnings().iter().cloned());
        }
        let Pending { mut checks, mut claims, not_downloaded, warnings } = pending;
        let (mut hash_jobs, mut manifests) = (HashJobs::default(), HashMap::new());
        claims.iter_mut().for_each(|(_, claims)| claims.skip_vouched_xet_hash(self.layout(), &mut manifests));
        claims.iter().for_each(|(_, claims)| claims.enter(&mut hash_jobs, Wanted::NONE));
        *hashes = hash_jobs.run_after(std::mem::take(hashes), self.threads(), control)?;
        for (index, claims) in claims {
            checks[index] = conclude(checks[index].clone(), &claims, hashes);
        }
        let not_downloaded = if options.list_not_downloaded { not_downloaded } else { 0 };
        Ok(Verification { checks, warnings, bytes_read: hashes.bytes_read(), not_downloaded })
    }

    fn scan_to_verify(
        &self,
        options: &VerifyOptions,
        control: &Control,
    ) -> Result<(Scan, Option<crate::base::names::hash::Commit>)> {
        let refuse = |message| Err(Error::new(ErrorKind::InvalidArgument, message));
        match (&options.repo, &options.revision) {
            (Some(repo), Some(revision)) => {
                self.scan_revision(self.own(), repo, revision, control).map(|(scan, commit)| (scan, Some(commit)))
            }
            (None, Some(_)) => refuse("cannot verify a revision without its repo"),
            _ if options.tree.is_some() => refuse("cannot verify against a tree without a revision or a folder"),
            (Some(repo), None) => {
                let scan = self.scan(ScanOptions::new().repo(repo.clone()), control)?;
                if scan.repos().is_empty() { Err(self.not_cached(repo)) } else { Ok((scan, None)) }
            }
            (None, None) => Ok((self.scan(&ScanOptions::new(), control)?, None)),
        }
    }
}
