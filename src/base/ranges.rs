//! A set of byte ranges.

use std::ops::Range;

/// Its ranges are sorted, and none is empty or touches another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RangeSet(Vec<Range<u64>>);

impl RangeSet {
    /// The first `length` bytes.
    pub fn up_to(length: u64) -> Self {
        Self::from_iter(std::iter::once(0..length))
    }

    pub fn ranges(&self) -> &[Range<u64>] {
        &self.0
    }

    pub fn insert(&mut self, mut new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        let touched = self.0.partition_point(|range| range.end < new.start)
            ..self.0.partition_point(|range| range.start <= new.end);
        for range in &self.0[touched.clone()] {
            new = new.start.min(range.start)..new.end.max(range.end);
        }
        self.0.splice(touched, [new]);
    }

    /// The parts of `within` that are not in the set.
    pub fn gaps(&self, within: Range<u64>) -> Vec<Range<u64>> {
        let (mut gaps, mut start) = (Vec::new(), within.start);
        let overlapping = &self.0[self.0.partition_point(|range| range.end <= within.start)..];
        for range in overlapping.iter().take_while(|range| range.start < within.end) {
            gaps.push(start..range.start);
            start = range.end;
        }
        gaps.push(start..within.end);
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }

    /// How many bytes it has from 0 on, without a gap.
    pub fn prefix(&self) -> u64 {
        self.0.first().filter(|first| first.start == 0).map_or(0, |first| first.end)
    }

    /// Where its last range ends.
    pub fn end(&self) -> u64 {
        self.0.last().map_or(0, |last| last.end)
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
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
            prop_assert!(set.ranges().windows(2).all(|pair| pair[0].end < pair[1].start));
            prop_assert_eq!(set.bytes(), (0..40).filter(has).count() as u64);
            prop_assert_eq!(set.prefix(), (0..40).take_while(has).count() as u64);
            let missing: Vec<u64> = (from..to).filter(|byte| !has(byte)).collect();
            prop_assert_eq!(set.gaps(from..to).into_iter().flatten().collect::<Vec<_>>(), missing);
        }
    }
}
