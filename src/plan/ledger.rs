//! Foretelling the bytes that removals free.

use std::collections::HashMap;

use crate::fs::Stat;

/// A file with several hard links is freed with the last of them.
#[derive(Clone, Default)]
pub(crate) struct Ledger {
    removed_names: HashMap<u64, u32>,
}

impl Ledger {
    /// Counts the removal of one name.
    pub fn free(&mut self, stat: &Stat) -> u64 {
        if !stat.is_file() || stat.hard_links <= 1 {
            return stat.freed_by_removal();
        }
        let removed = self.removed_names.entry(stat.inode).or_default();
        *removed += 1;
        if *removed == stat.hard_links { stat.size } else { 0 }
    }
}
