//! Answers that are worked out once for all who ask at the same time, and kept for a while.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::locked;

const MOST_ENTRIES: usize = 4096;

struct Answer<V> {
    value: V,
    expires: Instant,
}

/// Empty while somebody works the answer out.
type Slot<V> = Arc<OnceLock<Answer<V>>>;

pub struct Memo<K, V>(Mutex<HashMap<K, Slot<V>>>);

fn has_expired<V>(slot: &Slot<V>, now: Instant) -> bool {
    slot.get().is_some_and(|answer| answer.expires <= now)
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// `work` gives the answer and how long it holds. It may block.
    pub fn get(&self, key: K, work: impl FnOnce() -> (V, Duration)) -> V {
        let slot = {
            let mut slots = locked(&self.0);
            if slots.len() >= MOST_ENTRIES {
                slots.retain(|_, slot| Arc::strong_count(slot) > 1);
            }
            let slot = slots.entry(key).or_default();
            if has_expired(slot, Instant::now()) {
                *slot = Slot::default();
            }
            slot.clone()
        };
        let answer = || {
            let (value, lifetime) = work();
            Answer { value, expires: Instant::now() + lifetime }
        };
        slot.get().unwrap_or_else(|| tokio::task::block_in_place(|| slot.get_or_init(answer))).value.clone()
    }

    pub fn forget_expired(&self) {
        let now = Instant::now();
        locked(&self.0).retain(|_, slot| !has_expired(slot, now));
    }
}
