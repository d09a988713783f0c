//! A set of byte ranges.

use std::ops::Range;

/// Its ranges are sorted, and none touches another. Unlike the crate's own, it takes an empty range without a panic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RangeSet(rangemap::RangeSet<u64>);

impl RangeSet {
    /// The first `length` bytes.
    pub fn up_to(length: u64) -> Self {
        Self::from_iter(std::iter::once(0..length))
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn insert(&mut self, new: Range<u64>) {
        if !new.is_empty() {
            self.0.insert(new);
        }
    }

    pub fn remove(&mut self, gone: Range<u64>) {
        if !gone.is_empty() {
            self.0.remove(gone);
        }
    }

    /// What it has that `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        self.ranges().flat_map(|range| other.gaps(range)).collect()
    }

    /// The parts of `range` that are in the set.
    pub fn within(&self, range: Range<u64>) -> Vec<Range<u64>> {
        let parts = self.0.overlapping(&range).map(|own| own.start.max(range.start)..own.end.min(range.end));
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// The parts of `within` that are not in the set.
    pub fn gaps(&self, within: Range<u64>) -> Vec<Range<u64>> {
        if within.is_empty() { Vec::new() } else { self.0.gaps(&within).collect() }
    }

    /// How many bytes it has from 0 on, without a gap.
    pub fn prefix(&self) -> u64 {
        self.0.get(&0).map_or(0, |first| first.end)
    }

    /// Where its last range ends.
    pub fn end(&self) -> u64 {
        self.0.last().map_or(0, |last| last.end)
    }

    pub fn bytes(&self) -> u64 {
        self.ranges().map(|range| range.end - range.start).sum()
    }
}

impl FromIterator<Range<u64>> for RangeSet {
    fn from_iter<I: IntoIterator<Item = Range<u64>>>(ranges: I) -> Self {
        let mut set = Self::default();
        ranges.into_iter().for_each(|range| set.insert(range));
        set
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_a_list_of_every_byte(
            pairs in prop::collection::vec((0..40u64, 0..40u64), 0..8),
            (from, to) in (0..40u64, 0..40u64),
        ) {
            let set: RangeSet = pairs.iter().map(|&(start, end)| start..end).collect();
            let has = |byte: &u64| pairs.iter().any(|&(start, end)| (start..end).contains(byte));
            prop_assert!(set.ranges().zip(set.ranges().skip(1)).all(|(one, next)| one.end < next.start));
            prop_assert_eq!(set.bytes(), (0..40).filter(has).count() as u64);
            prop_assert_eq!(set.prefix(), (0..40).take_while(has).count() as u64);
            let missing: Vec<u64> = (from..to).filter(|byte| !has(byte)).collect();
            prop_assert_eq!(set.gaps(from..to).into_iter().flatten().collect::<Vec<_>>(), missing);
            let present: Vec<u64> = (from..to).filter(has).collect();
            prop_assert_eq!(set.within(from..to).into_iter().flatten().collect::<Vec<_>>(), present);
            let mut rest = set.clone();
            rest.remove(from..to);
            prop_assert_eq!(rest, set.without(&RangeSet::from_iter(std::iter::once(from..to))));
        }
    }
}
