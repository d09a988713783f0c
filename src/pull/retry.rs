//! Repeating a request, with growing pauses.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::failure::{Attempt, Failure};
use super::mirror::MirrorRequest;
use super::session::Session;
use crate::base::control::CANCEL_POLL_INTERVAL;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_RETRY_WAIT;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
/// How long a failing Hub may keep an app from files that it already has.
const WORTH_WAITING: Duration = Duration::from_secs(2);

/// The pause after `failures` earlier ones, less up to a quarter, so that workers do not come back together.
fn pause(failures: u32) -> Duration {
    let full = FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(failures)).min(LONGEST_PAUSE);
    full - full * u32::from(RandomState::new().hash_one(failures) as u8) / 1024
}

pub struct Backoff<'a> {
    session: &'a Session<'a>,
    is_for_bytes: bool,
    start: Instant,
    failures: u32,
}

impl<'a> Backoff<'a> {
    pub fn new(session: &'a Session<'a>) -> Self {
        Self { session, is_for_bytes: false, start: Instant::now(), failures: 0 }
    }

    /// For a transfer that has failed `failures` times in a row before, on any thread. It is worth its retries even
    /// when the cache can answer, but no long pause.
    pub fn for_bytes(session: &'a Session<'a>, failures: u32) -> Self {
        Self { failures, is_for_bytes: true, ..Self::new(session) }
    }

    pub fn run<T>(mut self, mut attempt: impl FnMut() -> Attempt<T>) -> Result<T> {
        loop {
            match attempt() {
                Ok(done) => return Ok(done),
                Err(failure) => self.wait_after(failure)?,
            }
        }
    }

    /// Only failures in a row count: a long transfer may be cut any number of times.
    pub fn note_progress(&mut self) {
        self.failures = 0;
    }

    /// How long to wait before the next try, unless it is time to give up.
    pub fn pause_after(&self, failure: Failure) -> Result<Duration> {
        let transient = match failure {
            Failure::Intercepted(error) if !self.is_for_bytes && (self.session.can_fall_back)() => {
                return Err(Error::new(ErrorKind::Network, error.to_string()));
            }
            Failure::Final(error) | Failure::Intercepted(error) => return Err(error),
            Failure::Transient(transient) => transient,
        };
        let give_up =
            |note: String| Err(self.session.subject.error(ErrorKind::Network, transient.cause.clone() + &note));
        let wait = transient.wait.max(pause(self.failures));
        let is_slow = match self.is_for_bytes {
            true => wait > LONGEST_PAUSE,
            false => transient.is_outage || self.start.elapsed().saturating_add(wait) > WORTH_WAITING,
        };
        // A mirror gets another try only when it has asked for fewer connections.
        let is_worth_retrying = |request: MirrorRequest| {
            transient.is_objection && !transient.is_outage && self.failures == 0 && wait <= request.mirror.timeout
        };
        if self.failures >= self.session.settings.retries
            || !self.session.to_mirror.is_none_or(is_worth_retrying)
            || wait > MAX_RETRY_WAIT
            || (is_slow && (self.session.can_fall_back)())
        {
            return give_up(match (transient.wait.as_secs(), self.failures) {
                (0, 0) => String::new(),
                (0, failures) => format!(" (tried {} times)", u64::from(failures) + 1),
                (seconds, _) => format!("; try again in {seconds} seconds"),
            });
        }
        Ok(wait)
    }

    /// Waits until it is time to try again, or gives up.
    pub fn wait_after(&mut self, failure: Failure) -> Result<()> {
        let wait = self.pause_after(failure)?;
        self.failures += 1;
        let start = Instant::now();
        while let Some(left) = wait.checked_sub(start.elapsed()) {
            self.session.cancel.check()?;
            std::thread::sleep(left.min(CANCEL_POLL_INTERVAL));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_a_bound() {
        for (failures, milliseconds) in [(0, 250), (1, 500), (4, 4000), (5, 8000), (6, 8000), (u32::MAX, 8000)] {
            assert!((milliseconds * 3 / 4..=milliseconds).contains(&pause(failures).as_millis()), "{failures}");
        }
    }
}
