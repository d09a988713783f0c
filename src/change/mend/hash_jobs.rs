//! Hashing many files, each of them once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use crate::base::control::Control;
use crate::base::digest::{Digests, Wanted};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Etag;
use crate::base::parallel;
use crate::fs;
use crate::fs::hashing::{self, Hashed};

#[derive(Default)]
struct Job {
    size: u64,
    wanted: Wanted,
    /// The etags that the file goes by.
    names: Vec<Etag>,
}

/// The files to hash.
#[derive(Default)]
pub(super) struct HashJobs(HashMap<PathBuf, Job>);

/// Each file's hashes, or why it could not be read.
#[derive(Default)]
pub(super) struct Hashes(HashMap<PathBuf, Result<Hashed>>);

impl HashJobs {
    /// Asks for `wanted`, and for whatever checks the file's `names`.
    pub fn add<'a>(&mut self, path: PathBuf, size: u64, wanted: Wanted, names: impl Iterator<Item = &'a Etag>) {
        let job = self.0.entry(path).or_default();
        (job.size, job.wanted) = (size, job.wanted.and(wanted));
        for name in names {
            job.wanted = job.wanted.and(Wanted::to_check(name));
            if !job.names.contains(name) {
                job.names.push(name.clone());
            }
        }
    }

    pub fn run(self, threads: usize, control: &Control) -> Result<Hashes> {
        self.run_after(Hashes::default(), threads, control)
    }

    /// Reads only the files that `earlier` lacks, that have changed since, or of which more is wanted now.
    pub fn run_after(mut self, mut earlier: Hashes, threads: usize, control: &Control) -> Result<Hashes> {
        earlier.0.retain(|path, result| {
            let (Ok(Hashed { digests, stat }), Some(job)) = (result, self.0.get(path)) else { return false };
            let (git, git256, sha1) = (digests.git.is_some(), digests.git256.is_some(), digests.sha1.is_some());
            let known = Wanted { git, git256, sha1, sha256: digests.sha256.is_some(), xet: digests.xet.is_some() };
            known.and(job.wanted) == known && fs::stat(path).is_ok_and(|now| now.is_unchanged_from(stat))
        });
        self.0.retain(|path, _| !earlier.0.contains_key(path));
        let mut jobs: Vec<_> = self.0.into_iter().collect();
        // With the largest first, no thread is left with one at the end.
        jobs.sort_unstable_by_key(|(_, job)| Reverse(job.size));
        let total = jobs.iter().filter(|(_, job)| job.wanted != Wanted::default()).map(|(_, job)| job.size).sum();
        let results = parallel::try_map(&jobs, threads, total, control, |(path, job), meter| {
            let has_spare_thread = threads > 1 && job.size > total / threads as u64;
            let (threads, advance) = (if has_spare_thread { 2 } else { 1 }, &mut |bytes| meter.advance(bytes));
            match hashing::digest_named(path, job.wanted, &job.names, threads, advance) {
                Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
                result => Ok(result),
            }
        })?;
        earlier.0.extend(jobs.into_iter().map(|(path, _)| path).zip(results));
        Ok(earlier)
    }
}

impl Hashes {
    pub fn result(&self, path: &Path) -> Option<&Result<Hashed>> {
        self.0.get(path)
    }

    pub fn get(&self, path: &Path) -> Option<&Hashed> {
        self.result(path)?.as_ref().ok()
    }

    /// The files that are there and could not be read, sorted.
    pub fn failures(&self) -> BTreeMap<&Path, &Error> {
        let failed = self.0.iter().filter_map(|(path, result)| Some((path.as_path(), result.as_ref().err()?)));
        failed.filter(|(_, error)| error.kind() != ErrorKind::NotFound).collect()
    }

    pub fn bytes_read(&self) -> u64 {
        let read = self
            .0
            .values()
            .flatten()
            .filter(|hashed| hashed.digests != Digests { size: hashed.stat.size, ..Digests::default() });
        read.map(|hashed| hashed.stat.size).sum()
    }
}
