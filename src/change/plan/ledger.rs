//! Counting the bytes that a plan will free, with each hard-linked file counted once.

use std::collections::HashMap;

use crate::fs::Stat;
use crate::read::scan::result::Scan;

/// What a removal gains. The two differ for a file with a hard link elsewhere, and for one that no size counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Freed {
    pub on_disk: u64,
    /// By how much [`Scan::size_on_disk`] falls.
    pub in_cache: u64,
}

impl std::iter::Sum for Freed {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |a: Self, b: Self| Self { on_disk: a.on_disk + b.on_disk, in_cache: a.in_cache + b.in_cache };
        parts.fold(Self::default(), add)
    }
}

/// A file with several hard links is freed with the last of them, and leaves the cache with the last that is in it.
#[derive(Clone)]
pub(crate) struct Ledger<'a> {
    scan: &'a Scan,
    removed_names: HashMap<u64, u32>,
    removed_counted_names: HashMap<u64, u32>,
}

impl<'a> Ledger<'a> {
    pub fn new(scan: &'a Scan) -> Self {
        Self { scan, removed_names: HashMap::new(), removed_counted_names: HashMap::new() }
    }

    /// Counts the removal of one name of a blob, a copy or a shared file.
    pub fn free(&mut self, stat: &Stat) -> Freed {
        let in_cache = size_if_last(&mut self.removed_counted_names, stat, self.scan.counted_names(stat));
        Freed { in_cache, ..self.free_uncounted(stat) }
    }

    /// The same for any other file, such as a partial download.
    pub fn free_uncounted(&mut self, stat: &Stat) -> Freed {
        Freed { on_disk: size_if_last(&mut self.removed_names, stat, stat.hard_links), in_cache: 0 }
    }
}

fn size_if_last(removed_names: &mut HashMap<u64, u32>, stat: &Stat, names: u32) -> u64 {
    if !stat.is_file() || stat.hard_links <= 1 {
        return stat.freed_by_removal();
    }
    let removed = removed_names.entry(stat.inode).or_default();
    *removed += 1;
    if *removed == names { stat.size } else { 0 }
}
