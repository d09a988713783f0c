//! Ranges of a file's bytes.

use std::ops::Range;

pub const MIB: usize = 1 << 20;

pub fn part<'a>(bytes: &'a [u8], range: &Range<u64>) -> &'a [u8] {
    &bytes[range.start as usize..range.end as usize]
}

/// Cuts ranges into pieces of at most `length` bytes.
pub fn pieces_of(ranges: &[Range<u64>], length: u64) -> Vec<Range<u64>> {
    let cut = |range: Range<u64>| range.clone().step_by(length as usize).map(move |at| at..range.end.min(at + length));
    ranges.iter().cloned().flat_map(cut).collect()
}

/// What `ranges`, which may overlap and be in any order, leave uncovered of `0..size`.
pub fn gaps(ranges: &[Range<u64>], size: u64) -> Vec<Range<u64>> {
    let mut ranges: Vec<_> = ranges.iter().filter(|range| !range.is_empty()).cloned().collect();
    ranges.sort_by_key(|range| range.start);
    let (mut gaps, mut covered) = (Vec::new(), 0);
    for range in ranges.into_iter().chain(std::iter::once(size..size)) {
        gaps.extend((covered < range.start).then_some(covered..range.start));
        covered = covered.max(range.end);
    }
    gaps
}

pub fn length_of(ranges: &[Range<u64>]) -> u64 {
    ranges.iter().map(|range| range.end - range.start).sum()
}
