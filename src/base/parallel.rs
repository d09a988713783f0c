//! Threads that end with the call. When the system refuses a thread, the work is done without it.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::control::{Cancel, Control, Progress};
use super::error::{ErrorKind, Result};
use super::threads::{alongside, locked};

const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// Hands out items one at a time, and puts the results back in order.
struct Queue<'a, T> {
    items: &'a [T],
    next: AtomicUsize,
}

impl<'a, T> Queue<'a, T> {
    fn new(items: &'a [T]) -> Self {
        Self { items, next: AtomicUsize::new(0) }
    }

    fn drain<R>(&self, work: impl Fn(&'a T) -> R) -> Vec<(usize, R)> {
        let claims = std::iter::repeat_with(|| self.next.fetch_add(1, Relaxed));
        claims.map_while(|index| Some((index, work(self.items.get(index)?)))).collect()
    }

    fn gather<R>(mut done: Vec<(usize, R)>, by_workers: Vec<Vec<(usize, R)>>) -> Vec<R> {
        done.extend(by_workers.into_iter().flatten());
        let mut ordered: Vec<Option<R>> = done.iter().map(|_| None).collect();
        for (index, result) in done {
            ordered[index] = Some(result);
        }
        ordered.into_iter().flatten().collect()
    }
}

/// Maps `items` in order on up to `threads` threads, the caller's among them.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], threads: usize, work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    if threads.min(items.len()) < 2 {
        return items.iter().map(work).collect();
    }
    map_reporting(items, threads, |_| (), work)
}

/// Like [`map`]. Between its own items, the calling thread reports how many have been started.
pub fn map_reporting<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: usize,
    report: impl Fn(usize),
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let queue = Queue::new(items);
    let work_and_report = |item| {
        report((queue.next.load(Relaxed) - 1).min(items.len()));
        work(item)
    };
    let workers = threads.min(items.len()).saturating_sub(1);
    let (own, by_workers) = alongside(workers, || queue.drain(&work), |_| queue.drain(work_and_report));
    report(items.len());
    Queue::<T>::gather(own, by_workers)
}

/// Changes `items` in place, a run at a time, on several threads when there are enough to pay for them.
pub fn for_runs<T: Send, R: Send>(items: &mut [T], threads: usize, work: impl Fn(&mut [T]) -> R + Sync) -> Vec<R> {
    const RUN: usize = 512;
    if items.len() <= RUN {
        return vec![work(items)];
    }
    let runs: Vec<_> = items.chunks_mut(RUN).map(Mutex::new).collect();
    map(&runs, threads, |run| work(&mut locked(run)))
}

/// Runs `others` in order on up to `helpers` threads, while the caller runs `own` and then any that are left.
pub fn join<R, const N: usize>(others: [&mut (dyn FnMut() + Send); N], helpers: usize, own: impl FnOnce() -> R) -> R {
    let unclaimed = Mutex::new(others.into_iter());
    let claim = || locked(&unclaimed).next();
    let drain = || std::iter::from_fn(claim).for_each(|other| other());
    let own_then_others = |_| {
        let result = own();
        drain();
        result
    };
    alongside(helpers.min(N), drain, own_then_others).0
}

/// Counts the workers that have ended, by a panic too.
#[derive(Default)]
struct FinishedWorkers {
    count: Mutex<usize>,
    changed: Condvar,
}

struct FinishGuard<'a>(&'a FinishedWorkers);

impl Drop for FinishGuard<'_> {
    fn drop(&mut self) {
        *locked(&self.0.count) += 1;
        self.0.changed.notify_one();
    }
}

impl FinishedWorkers {
    /// Whether all `workers` ended within `timeout`.
    fn wait(&self, workers: usize, timeout: Duration) -> bool {
        let count = locked(&self.count);
        let waited = self.changed.wait_timeout_while(count, timeout, |count| *count < workers);
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }
}

/// Lets a worker report progress, and tells it when to stop.
pub struct Meter {
    /// Set when the caller cancels or another worker fails.
    stop: Cancel,
    caller: Cancel,
    lock_timeout: Duration,
    done_bytes: AtomicU64,
    done_items: AtomicU64,
}

impl Meter {
    /// Counts bytes, and fails once the work should stop.
    pub fn advance(&self, bytes: u64) -> Result<()> {
        self.done_bytes.fetch_add(bytes, Relaxed);
        self.caller.check().and(self.stop.check())
    }

    /// For the public calls that a worker makes.
    pub fn control(&self) -> Control<'static> {
        Control::new().with_cancel(&self.stop).with_lock_timeout(self.lock_timeout)
    }
}

/// Maps `items` on `threads` workers, while the calling thread reports progress. The first failure stops the rest.
pub fn try_map<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: usize,
    total_bytes: u64,
    control: &Control,
    work: impl Fn(&'a T, &Meter) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let meter = Meter {
        stop: Cancel::new(),
        caller: control.cancel.clone(),
        lock_timeout: control.lock_timeout,
        done_bytes: AtomicU64::new(0),
        done_items: AtomicU64::new(0),
    };
    let failed = AtomicBool::new(false);
    let run = |item| {
        let result = meter.advance(0).and_then(|()| work(item, &meter));
        match &result {
            Ok(_) => drop(meter.done_items.fetch_add(1, Relaxed)),
            Err(error) => {
                failed.fetch_or(error.kind() != ErrorKind::Cancelled, Relaxed);
                meter.stop.cancel();
            }
        }
        result
    };
    let report = || {
        let (done_bytes, done_items) =
            (meter.done_bytes.load(Relaxed).min(total_bytes), meter.done_items.load(Relaxed));
        control.report(Progress {
            done_bytes,
            total_bytes,
            done_items,
            total_items: items.len() as u64,
            ..Progress::default()
        });
        if control.cancel.is_cancelled() {
            meter.stop.cancel();
        }
    };
    report();
    let queue = Queue::new(items);
    let endings = FinishedWorkers::default();
    let worker = || {
        let _ending = FinishGuard(&endings);
        queue.drain(run)
    };
    let (own, by_workers) = alongside(threads.min(items.len()), worker, |workers| {
        while !endings.wait(workers, REPORT_INTERVAL) {
            report();
        }
        queue.drain(run)
    });
    let mut results = Queue::<T>::gather(own, by_workers);
    report();
    if failed.into_inner() {
        // The others were only stopped by it.
        results.retain(|result| result.as_ref().is_err_and(|error| error.kind() != ErrorKind::Cancelled));
    }
    results.into_iter().collect()
}
