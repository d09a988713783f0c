//! Which bytes of a new file tell the most about its tensors, for the fewest requests.

use std::ops::Range;

use crate::base::ranges::RangeSet;

/// The ends of all tensors are about this part of the file.
const PART_OF_FILE: u64 = 400;
const SHORTEST: u64 = 256;
const LONGEST: u64 = 4096;
/// A tensor of this many samples' length is fetched whole, which joins its neighbours' samples into one request.
const WHOLE_UP_TO: u64 = 4;
/// As many as a download has connections at its start, so that giving up costs one round trip.
const FIRST_SAMPLES: u64 = 8;
const MOST_SPREAD: u64 = 64;
const BYTES_A_SPREAD_SAMPLE: u64 = 1 << 20;

pub struct Samples {
    /// For each tensor, its own.
    pub by_tensor: Vec<Vec<Range<u64>>>,
    /// A few, each with the index of its tensor. When none agrees, the weights are new.
    pub first: Vec<(usize, Range<u64>)>,
}

impl Samples {
    /// Both ends of every tensor, since one request then serves two neighbours, and since special tokens have the
    /// first or the last rows. More are spread evenly over the bytes, so that small tensors which often stay the same
    /// count little.
    ///
    /// `tensors` are in order. There is at least one, and none is empty.
    pub fn of(tensors: &[Range<u64>], file_size: u64) -> Self {
        let length = (file_size / PART_OF_FILE / (2 * tensors.len() as u64)).clamp(SHORTEST, LONGEST);
        let ends = |&Range { start, end }: &Range<u64>| match end - start <= WHOLE_UP_TO * length {
            true => Vec::from_iter(std::iter::once(start..end)),
            false => vec![start..start + length, end - length..end],
        };
        let mut samples = Self { by_tensor: tensors.iter().map(ends).collect(), first: Vec::new() };
        let total: u64 = tensors.iter().map(|bytes| bytes.end - bytes.start).sum();
        let count = (total / BYTES_A_SPREAD_SAMPLE).clamp(FIRST_SAMPLES, MOST_SPREAD);
        let (mut index, mut passed, every) = (0, 0, count.div_ceil(FIRST_SAMPLES));
        for number in 0..count {
            let position = total / count * number + total / count / 2;
            while position - passed >= tensors[index].end - tensors[index].start {
                passed += tensors[index].end - tensors[index].start;
                index += 1;
            }
            let Range { start, end } = tensors[index];
            let end = end.min((start + (position - passed)).saturating_add(length));
            let sample = start.max(end.saturating_sub(length))..end;
            samples.by_tensor[index].push(sample.clone());
            if number % every == every / 2 {
                samples.first.push((index, sample));
            }
        }
        samples
    }

    pub fn all(&self) -> RangeSet {
        self.by_tensor.iter().flatten().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_share_a_request_and_all_samples_are_a_small_part() {
        for size in [100_000_000, 2 << 30] {
            let tensors: Vec<_> = (0..300).map(|index| index * (size / 300)..(index + 1) * (size / 300)).collect();
            let samples = Samples::of(&tensors, size);
            assert!(samples.all().count() <= 301 + 64 && samples.all().bytes() < size / 300);
            assert_eq!(samples.first.len(), 8);
            for (own, tensor) in samples.by_tensor.iter().zip(&tensors) {
                assert!(own.iter().all(|sample| tensor.start <= sample.start && sample.end <= tensor.end));
            }
        }
    }
}
