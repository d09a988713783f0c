//! A mirror: a source of bytes that is tried before the endpoint, and skipped for a while once it has failed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::settings::Settings;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);
const TIME_SKIPPED: Duration = Duration::from_secs(600);
/// Over all its connections. Any local network gives more, and most lines to the Hub do too.
const SLOWEST_BYTES_A_SECOND: f64 = 1e6;

/// It has no lock, which a fork could copy in the locked state.
pub struct Mirror {
    pub settings: Settings,
    pub timeout: Duration,
    epoch: Instant,
    /// In seconds since the epoch.
    skipped_until: AtomicU64,
    received: AtomicU64,
}

impl Mirror {
    pub fn new(settings: Settings, timeout: Duration) -> Self {
        let timeout = if timeout.is_zero() { DEFAULT_TIMEOUT } else { timeout };
        Self { settings, timeout, epoch: Instant::now(), skipped_until: AtomicU64::new(0), received: AtomicU64::new(0) }
    }

    pub fn is_usable(&self) -> bool {
        self.epoch.elapsed().as_secs() >= self.skipped_until.load(Relaxed)
    }

    /// Gives whether it was usable until now, so that only one of several threads tells the user.
    pub fn skip(&self) -> bool {
        let now = self.epoch.elapsed().as_secs();
        self.skipped_until.swap(now + TIME_SKIPPED.as_secs(), Relaxed) <= now
    }
}

/// One request to a mirror, for bytes that another source has too.
#[derive(Clone, Copy)]
pub struct MirrorRequest<'a> {
    pub mirror: &'a Mirror,
    began: Instant,
    received_before: u64,
}

impl<'a> MirrorRequest<'a> {
    pub fn new(mirror: &'a Mirror) -> Self {
        Self { mirror, began: Instant::now(), received_before: mirror.received.load(Relaxed) }
    }

    pub fn count(&self, bytes: u64) {
        self.mirror.received.fetch_add(bytes, Relaxed);
    }

    /// Whether this request has lasted a while, in which all of the mirror's connections have brought little.
    pub fn is_slow(&self) -> bool {
        let (elapsed, received) = (self.began.elapsed(), self.mirror.received.load(Relaxed) - self.received_before);
        elapsed > self.mirror.timeout && (received as f64) < SLOWEST_BYTES_A_SECOND * elapsed.as_secs_f64()
    }
}
