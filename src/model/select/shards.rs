//! Weights that are split into files named `-00001-of-00003`.

use std::collections::HashMap;

use super::part::{FileRole, Part};
use crate::base::limits::MAX_MISSING_FILES;

/// What the shards of one set have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShardSet<'a> {
    /// The path up to the numbers. For a file that is not split, up to its extension.
    pub stem: &'a str,
    /// The rest of the name, from the dot.
    pub ending: &'a str,
    /// As it is written. Empty for a file that is not split.
    count: &'a str,
    /// Most writers count from 1 in five digits. Some count from 0, and some use six.
    digits: usize,
}

impl<'a> ShardSet<'a> {
    /// The set that `path` belongs to, and its number there.
    pub fn of(path: &'a str) -> (Self, u32) {
        let is_number = |text: &str| (5..=6).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
        let split = || {
            let (start, rest) = path.rsplit_once("-of-")?;
            let ((stem, number), (count, ending)) = (start.rsplit_once('-')?, rest.split_at(rest.find('.')?));
            let is_shard = is_number(number) && is_number(count) && !ending.contains('/');
            let (position, total): (u32, u32) = (number.parse().ok()?, count.parse().ok()?);
            (is_shard && total > 0 && position <= total)
                .then_some((Self { stem, ending, count, digits: number.len() }, position))
        };
        split().unwrap_or_else(|| {
            let (stem, ending) = path.split_at(path.rfind('.').unwrap_or(path.len()));
            (Self { stem, ending, count: "", digits: 0 }, 1)
        })
    }

    pub fn is_split(&self) -> bool {
        !self.count.is_empty()
    }

    /// Every shard in order, given those that are listed, in order too.
    fn parts(&self, listed: &[(u32, &'a str)]) -> Vec<Part<'a>> {
        let count: u32 = self.count.parse().unwrap_or(1);
        let mut next = listed.first().map_or(1, |(number, _)| (*number).min(1));
        let end = next + count;
        let (mut parts, mut room) = (Vec::with_capacity(listed.len()), MAX_MISSING_FILES);
        let mut add_lacking = |parts: &mut Vec<Part>, numbers: std::ops::Range<u32>| {
            for number in numbers.take(room) {
                let Self { stem, ending, count, digits } = self;
                parts.push(Part::lacking(format!("{stem}-{number:0digits$}-of-{count}{ending}"), FileRole::Weights));
                room -= 1;
            }
        };
        for &(number, path) in listed {
            add_lacking(&mut parts, next..number);
            parts.push(Part::listed(path, FileRole::Weights));
            next = number + 1;
        }
        add_lacking(&mut parts, next..end);
        parts
    }
}

/// Sorts files into their sets, in the order of each set's first file. `paths` is sorted.
pub fn sets<'a>(paths: &[&'a str]) -> Vec<(ShardSet<'a>, Vec<Part<'a>>)> {
    let (mut sets, mut positions) = (Vec::with_capacity(paths.len()), HashMap::new());
    let mut shards: Vec<Vec<(u32, &str)>> = Vec::new();
    for &path in paths {
        let (set, number) = ShardSet::of(path);
        if !set.is_split() {
            sets.push((set, vec![Part::listed(path, FileRole::Weights)]));
            continue;
        }
        let position = *positions.entry(set).or_insert(shards.len());
        if position == shards.len() {
            sets.push((set, Vec::new()));
            shards.push(Vec::new());
        }
        shards[position].push((number, path));
    }
    for ((set, parts), listed) in sets.iter_mut().filter(|(set, _)| set.is_split()).zip(&shards) {
        *parts = set.parts(listed);
    }
    sets
}
