//! One budget of connections, threads and open files for all the pulls of a handle.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::base::control::{CANCEL_POLL_INTERVAL, Cancel};
use crate::base::error::Result;

/// Of the process's limit on open files, each worker stands for this many. It has about half of them open: connections
/// to the Hub and to the file server, a partial and two locks. The rest are the app's.
const OPEN_FILES_A_WORKER: u64 = 16;
const OPEN_FILES_A_LOOKUP: u64 = 48;
const MOST_LOOKUPS: usize = 8;

pub struct Budget {
    /// A worker has one request and one file under way.
    pub workers: Permits,
    /// Requests about revisions and file lists. They have their own, so that no long download holds up a cached model.
    pub lookups: Permits,
    /// Only counts the pulls that want workers.
    pub transferring: Permits,
    /// Only counts the calls that are running.
    pub calls: Permits,
}

impl Budget {
    pub fn new(connections: usize, open_file_limit: Option<u64>) -> Self {
        let fitting = |most: usize, cost: u64| {
            open_file_limit.map_or(most, |limit| (limit / cost).clamp(1, most as u64) as usize)
        };
        Self {
            workers: Permits::new(fitting(connections, OPEN_FILES_A_WORKER)),
            lookups: Permits::new(fitting(MOST_LOOKUPS, OPEN_FILES_A_LOOKUP)),
            transferring: Permits::new(usize::MAX),
            calls: Permits::new(usize::MAX),
        }
    }

    /// How many workers one pull may have now. With more pulls than workers, some wait.
    pub fn fair_share(&self) -> usize {
        (self.workers.most / self.transferring.taken().max(1)).max(1)
    }
}

/// A semaphore with no lock. Its word has the process above the count, so that a fork starts with none taken.
pub struct Permits {
    pub most: usize,
    word: Arc<AtomicU64>,
}

pub struct Permit(Arc<AtomicU64>, u32);

fn count_in(word: u64, process: u32) -> usize {
    if word >> 32 == u64::from(process) { word as u32 as usize } else { 0 }
}

impl Permits {
    fn new(most: usize) -> Self {
        Self { most, word: Arc::default() }
    }

    pub fn taken(&self) -> usize {
        count_in(self.word.load(Relaxed), std::process::id())
    }

    pub fn try_take(&self) -> Option<Permit> {
        let process = std::process::id();
        let one_more = |word| {
            let count = count_in(word, process);
            (count < self.most).then(|| u64::from(process) << 32 | (count as u64 + 1))
        };
        self.word.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Permit(self.word.clone(), process))
    }

    pub fn take(&self, cancel: &Cancel) -> Result<Permit> {
        loop {
            if let Some(permit) = self.try_take() {
                return Ok(permit);
            }
            cancel.check()?;
            std::thread::sleep(CANCEL_POLL_INTERVAL / 4);
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |word| (count_in(word, self.1) > 0).then(|| word - 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_open_files_mean_fewer_workers_but_never_none() {
        let workers = |limit| Budget::new(64, limit).workers.most;
        assert_eq!([None, Some(1024), Some(256), Some(3)].map(workers), [64, 64, 16, 1]);
    }

    #[test]
    fn pulls_share_the_workers() {
        let budget = Budget::new(4, None);
        let mut pulls = Vec::new();
        let shares = [(); 5].map(|()| {
            pulls.push(budget.transferring.try_take());
            budget.fair_share()
        });
        assert_eq!(shares, [4, 2, 1, 1, 1]);
        let taken: Vec<_> = std::iter::from_fn(|| budget.workers.try_take()).collect();
        assert_eq!(taken.len(), 4);
        drop((taken, pulls));
        assert_eq!((budget.workers.taken(), budget.fair_share()), (0, 4));
    }

    #[test]
    fn what_another_process_has_taken_does_not_count() {
        let permits = Permits::new(1);
        permits.word.store(u64::from(std::process::id() + 1) << 32 | 1, Relaxed);
        assert!(permits.try_take().is_some());
    }
}
