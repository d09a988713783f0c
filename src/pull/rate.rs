//! The limit on bytes a second, over all the downloads of one client.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::base::control::{CANCEL_POLL_INTERVAL, Cancel};
use crate::base::error::Result;

const LARGEST_READ: u64 = 1 << 20;
/// A read is paid for within this part of a second, so that a new limit soon takes effect.
const READS_A_SECOND: u64 = 20;
/// How much time in which nothing was read may be made up for.
const BURST: Duration = Duration::from_millis(50);

/// It has no lock, which a fork could copy in the locked state.
pub struct RateLimit {
    /// 0 is no limit.
    bytes_a_second: AtomicU64,
    epoch: Instant,
    /// Nanoseconds since the epoch at which all that was read is paid for.
    paid_at: AtomicU64,
}

impl Default for RateLimit {
    fn default() -> Self {
        Self { bytes_a_second: AtomicU64::new(0), epoch: Instant::now(), paid_at: AtomicU64::new(0) }
    }
}

impl RateLimit {
    pub fn set(&self, bytes_a_second: u64) {
        if self.bytes_a_second.swap(bytes_a_second, Relaxed) != bytes_a_second {
            self.paid_at.store(self.now(), Relaxed);
        }
    }

    pub fn get(&self) -> Option<u64> {
        Some(self.bytes_a_second.load(Relaxed)).filter(|rate| *rate > 0)
    }

    fn now(&self) -> u64 {
        self.epoch.elapsed().as_nanos() as u64
    }

    /// How many of the `wanted` bytes to read at once.
    pub fn read_size(&self, wanted: u64) -> usize {
        self.get().map_or(LARGEST_READ, |rate| (rate / READS_A_SECOND).clamp(1, LARGEST_READ)).min(wanted) as usize
    }

    /// Waits until `bytes` that were read are within the limit.
    pub fn pay(&self, bytes: u64, cancel: &Cancel) -> Result<()> {
        while let Some(rate) = self.get() {
            cancel.check()?;
            let (now, paid_at) = (self.now(), self.paid_at.load(Relaxed));
            let cost = bytes.saturating_mul(1_000_000_000) / rate;
            let next = paid_at.max(now.saturating_sub(BURST.as_nanos() as u64)).saturating_add(cost);
            if paid_at > now {
                std::thread::sleep(Duration::from_nanos(paid_at - now).min(CANCEL_POLL_INTERVAL));
            } else if self.paid_at.compare_exchange(paid_at, next, Relaxed, Relaxed).is_ok() {
                break;
            }
        }
        Ok(())
    }
}
