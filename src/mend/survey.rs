//! Hashing many files, each of them once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use crate::hashing::{self, Hashed, Wanted};
use crate::parallel::{self, Meter};
use crate::sort::Sort;
use crate::{Control, Error, ErrorKind, Etag, EtagKind, Result};

#[derive(Default)]
struct Job {
    size: u64,
    wanted: Wanted,
    /// A name of 64 digits that the file goes by.
    long_name: Option<Etag>,
}

impl Job {
    fn run(&self, path: &Path, threads: usize, meter: &Meter) -> Result<Hashed> {
        let mut hashed = hashing::digest(path, self.wanted, threads, &mut |bytes| meter.advance(bytes))?;
        // huggingface.js may name a blob by its Xet hash.
        if !self.wanted.xet && self.long_name.as_ref().is_some_and(|name| hashed.digests.contradicting(name).is_some())
        {
            hashed = hashing::digest(path, self.wanted.and(Wanted::XET), threads, &mut |_| meter.advance(0))?;
        }
        Ok(hashed)
    }
}

/// The files to hash.
#[derive(Default)]
pub(super) struct Survey(HashMap<PathBuf, Job>);

/// Each file's hashes, or why it could not be read.
pub(super) struct Hashes(HashMap<PathBuf, Result<Hashed>>);

impl Survey {
    /// Asks for `wanted`, and for whatever checks the file's own `name`.
    pub fn add(&mut self, path: PathBuf, size: u64, wanted: Wanted, name: Option<&Etag>) {
        let job = self.0.entry(path).or_default();
        job.size = size;
        job.wanted = job.wanted.and(wanted).and(name.map(Wanted::to_check).unwrap_or_default());
        job.long_name = job.long_name.take().or(name.filter(|name| name.kind() == EtagKind::Sha256).cloned());
    }

    pub fn run(self, threads: usize, control: &Control) -> Result<Hashes> {
        let mut jobs: Vec<_> = self.0.into_iter().collect();
        // With the largest first, no thread is left with one at the end.
        jobs.order_by_key(|(_, job)| Reverse(job.size));
        let total = jobs.iter().filter(|(_, job)| job.wanted != Wanted::default()).map(|(_, job)| job.size).sum();
        let results = parallel::try_map(&jobs, threads, total, control, |(path, job), meter| {
            let has_spare_thread = threads > 1 && job.size > total / threads as u64;
            match job.run(path, if has_spare_thread { 2 } else { 1 }, meter) {
                Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
                result => Ok(result),
            }
        })?;
        Ok(Hashes(jobs.into_iter().map(|(path, _)| path).zip(results).collect()))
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
        let read = self.0.values().flatten().filter(|hashed| hashed.digests != hashing::Digests::default());
        read.map(|hashed| hashed.stat.size).sum()
    }
}
