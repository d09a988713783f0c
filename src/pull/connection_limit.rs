//! How many connections a download uses: more while that adds speed, and fewer when the server objects.

use std::time::{Duration, Instant};

const FIRST_LIMIT: usize = 8;
/// Under a rate limit, each connection's buffers hold bytes that came faster than the limit.
const FIRST_LIMIT_WHEN_SLOWED: usize = 1;
/// How long each number of connections is measured.
const WINDOW: Duration = Duration::from_millis(300);
/// Twice the connections must give this much more speed.
const WORTHWHILE_GAIN: f64 = 1.15;
const REST_AFTER_NO_GAIN: Duration = Duration::from_secs(3);
const REST_AFTER_OBJECTION: Duration = Duration::from_secs(30);

pub struct ConnectionLimit {
    pub current: usize,
    most: usize,
    /// When the window began, and how many bytes had been received by then.
    window: (Instant, u64),
    /// While a higher limit is on trial: the one before it, and its speed.
    before_trial: Option<(usize, f64)>,
    rests_until: Instant,
}

impl ConnectionLimit {
    /// It starts with a connection for each of `workers` files.
    pub fn new(most: usize, workers: usize, is_slowed: bool, now: Instant) -> Self {
        let limit = most.min(if is_slowed { FIRST_LIMIT_WHEN_SLOWED } else { FIRST_LIMIT.max(workers) });
        Self { current: limit, most, window: (now, 0), before_trial: None, rests_until: now }
    }

    /// Call it now and then with the bytes received so far, and the connections that are in use.
    pub fn observe(&mut self, now: Instant, received: u64, in_use: usize) {
        let (since, received_before) = self.window;
        // A window says something about the limit only if that many connections had work, and bytes came.
        if 4 * in_use < 3 * self.current || received == 0 {
            self.window = (now, received);
        }
        let length = now.duration_since(self.window.0);
        if length < WINDOW {
            return;
        }
        let speed = (received - received_before) as f64 / now.duration_since(since).as_secs_f64();
        self.window = (now, received);
        match self.before_trial.take() {
            Some((limit, before)) if speed < before * WORTHWHILE_GAIN => {
                (self.current, self.rests_until) = (limit, now + REST_AFTER_NO_GAIN);
            }
            _ if now >= self.rests_until && self.current < self.most && speed > 0.0 => {
                self.before_trial = Some((self.current, speed));
                self.current = self.most.min(2 * self.current);
            }
            _ => {}
        }
    }

    /// The server refused one of `in_use` connections.
    pub fn back_off(&mut self, now: Instant, in_use: usize) {
        self.current = self.current.min(in_use).saturating_sub(1).max(1);
        (self.before_trial, self.rests_until) = (None, now + REST_AFTER_OBJECTION);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit after each of some windows, where connections beyond `useful` add nothing.
    fn limits(limit: &mut ConnectionLimit, start: Instant, useful: usize) -> Vec<usize> {
        let mut received = 0;
        let mut after = |window| {
            received += 1000 * limit.current.min(useful) as u64;
            limit.observe(start + WINDOW * window, received, limit.current);
            limit.current
        };
        (1..=5).map(&mut after).collect()
    }

    #[test]
    fn it_grows_while_that_adds_speed() {
        let start = Instant::now();
        assert_eq!(limits(&mut ConnectionLimit::new(64, 8, false, start), start, 100), [16, 32, 64, 64, 64]);
        assert_eq!(limits(&mut ConnectionLimit::new(64, 8, false, start), start, 16), [16, 32, 16, 16, 16]);
        assert_eq!(limits(&mut ConnectionLimit::new(3, 8, false, start), start, 100), [3; 5]);
    }

    #[test]
    fn it_stays_below_what_the_server_refuses() {
        let start = Instant::now();
        let mut limit = ConnectionLimit::new(16, 8, false, start);
        (0..4).for_each(|_| limit.back_off(start, 8));
        assert_eq!(limits(&mut limit, start, 100), [4; 5]);
    }
}
