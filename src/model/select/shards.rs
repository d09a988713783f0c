//! Weights that are split into numbered files.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::kind::{Kind, kind_of};
use super::part::{FileRole, Part, Selection};
use super::words::{is_among, is_number, split_folder, words};
use crate::base::limits::MAX_MISSING_FILES;

/// A number after one of these counts training steps or versions, and not shards.
const COUNTERS: [&str; 10] = ["epoch", "ep", "e", "step", "steps", "iter", "checkpoint", "ckpt", "v", "fold"];

/// What the shards of one set have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShardSet<'a> {
    /// The path up to the numbers. For a file that is not split, up to its extension.
    pub stem: &'a str,
    /// The rest of the name, from the dot.
    pub ending: &'a str,
    /// What stands between the stem and the number. Empty for a file that is not split.
    separator: &'a str,
    /// `-of-00003`, as it is written. Some writers give no total.
    total: &'a str,
    /// The width that numbers are padded to.
    digits: usize,
}

impl<'a> ShardSet<'a> {
    /// The set that `path` belongs to if it is named like `-00001-of-00003`, and its number there.
    pub fn of(path: &'a str) -> (Self, u32) {
        let split = || {
            let at = path.rfind("-of-").or_else(|| path.rfind("_of_"))?;
            let (total, ending) = path[at..].split_at(path[at..].find('.')?);
            let (set, number) = Self::numbered(&path[..at], ending).filter(|_| !ending.contains('/'))?;
            let count: u32 = Some(&total[4..]).filter(|count| is_number(count))?.parse().ok()?;
            (count > 0 && number <= count).then_some((Self { total, ..set }, number))
        };
        let whole = || {
            let (folder, name) = split_folder(path);
            let (stem, ending) = path.split_at(folder.len() + name.rfind('.').unwrap_or(name.len()));
            (Self { stem, ending, separator: "", total: "", digits: 0 }, 1)
        };
        // Most names have no such mark, and this is the cheapest way to tell.
        path.as_bytes().windows(2).any(|pair| pair == b"of").then(split).flatten().unwrap_or_else(whole)
    }

    /// Reads the number at the end of `name`.
    fn numbered(name: &'a str, ending: &'a str) -> Option<(Self, u32)> {
        let at = name.rfind(['-', '_', '.'])?;
        let number = Some(&name[at + 1..]).filter(|number| is_number(number) && number.len() <= 6)?;
        let digits = if number.starts_with('0') || number.len() >= 5 { number.len() } else { 1 };
        Some((Self { stem: &name[..at], ending, separator: &name[at..=at], total: "", digits }, number.parse().ok()?))
    }

    pub fn is_split(&self) -> bool {
        !self.separator.is_empty()
    }

    /// Whether it is a set of shards of a model's weights, and not of data.
    pub fn is_of_weights(&self) -> bool {
        self.is_split() && matches!(kind_of(&[self.stem, self.ending].concat()), Kind::Gguf | Kind::Weights(_))
    }

    /// Every shard in order, given those that are listed, in order too.
    fn parts(&self, listed: &[(u32, &'a str)]) -> Vec<Part<'a>> {
        let mut next = listed.first().map_or(1, |(number, _)| (*number).min(1));
        let end = next + self.total.get(4..).and_then(|count| count.parse().ok()).unwrap_or(0);
        let (mut parts, mut room) = (Vec::with_capacity(listed.len()), MAX_MISSING_FILES);
        let mut add_lacking = |parts: &mut Vec<Part>, numbers: std::ops::Range<u32>| {
            for number in numbers.take(room) {
                let Self { stem, ending, separator, total, digits } = self;
                parts.push(Part::lacking(
                    format!("{stem}{separator}{number:0digits$}{total}{ending}"),
                    FileRole::Weights,
                ));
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

/// How to read names such as `out-00001.safetensors`, which give no total.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BareNumbers {
    /// Each is a whole file, as in GGUF.
    AreNames,
    /// They are shards where they count up without a gap. The list has all that exist.
    InWholeList,
    /// A gap may be a shard that is not here.
    InPartialList,
}

type Shards<'a> = Vec<(u32, &'a str)>;

/// The sets of files that differ only in a number with no total, by each file's path.
fn numbered_sets<'a>(paths: &[&'a str], numbers: BareNumbers) -> HashMap<&'a str, (ShardSet<'a>, u32)> {
    let (mut sets, mut stems): (HashMap<_, (ShardSet, Shards)>, _) = (HashMap::new(), HashSet::new());
    for (path, (whole, _)) in paths.iter().map(|path| (*path, ShardSet::of(path))).filter(|(_, it)| !it.0.is_split()) {
        stems.insert((whole.stem, whole.ending));
        if let Some((set, number)) = ShardSet::numbered(whole.stem, whole.ending) {
            let (known, shards) = sets.entry((set.stem, set.separator, set.ending)).or_insert((set, Vec::new()));
            known.digits = known.digits.max(set.digits);
            shards.push((number, path));
        }
    }
    let mut found = HashMap::new();
    for (set, mut shards) in sets.into_values() {
        shards.sort_unstable();
        let first = shards[0].0;
        let counts_up = first <= 1 && shards.iter().zip(first..).all(|((number, _), expected)| *number == expected);
        let has_few_gaps = first == 0 && shards.last().is_some_and(|(last, _)| *last as usize <= 2 * shards.len());
        let is_set = match set.digits {
            _ if words(set.stem).next_back() == Some("shard")
                && (counts_up || numbers == BareNumbers::InPartialList) =>
            {
                true
            }
            1 => counts_up && first == 0 && shards.len() > 1,
            2..5 => counts_up && (first == 0 || shards.len() > 1),
            5 => counts_up || numbers == BareNumbers::InPartialList || has_few_gaps,
            _ => counts_up,
        };
        // A trainer numbers the saves on the way to a file that has no number.
        let is_series = stems.contains(&(set.stem, set.ending))
            || words(set.stem).next_back().is_some_and(|last| is_among(last, &COUNTERS));
        if is_set && !is_series {
            found.extend(shards.into_iter().map(|(number, path)| (path, (set, number))));
        }
    }
    found
}

/// Sorts files into their sets, in the order of each set's first file.
pub fn sets<'a>(paths: &[&'a str], numbers: BareNumbers) -> Vec<(ShardSet<'a>, Vec<Part<'a>>)> {
    let numbered = if numbers == BareNumbers::AreNames { HashMap::new() } else { numbered_sets(paths, numbers) };
    let (mut sets, mut positions) = (Vec::with_capacity(paths.len()), HashMap::new());
    let mut shards: Vec<Shards> = Vec::new();
    for &path in paths {
        let (set, number) = numbered.get(path).copied().unwrap_or_else(|| ShardSet::of(path));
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
    for ((set, parts), listed) in sets.iter_mut().filter(|(set, _)| set.is_split()).zip(&mut shards) {
        listed.sort_unstable();
        *parts = set.parts(listed);
        // Nobody writes one shard and numbers it 1 with no total.
        if let ([(1, _)], "", BareNumbers::InPartialList) = (&listed[..], set.total, numbers) {
            parts.extend(set.parts(&[(1, ""), (3, "")]).into_iter().filter(|part| !part.is_listed));
        }
    }
    sets
}

impl Selection<'_> {
    /// What stays the same for one model from revision to revision, however it is split.
    pub fn identity(&self) -> Cow<'_, str> {
        match &self.traits {
            None => ShardSet::of(self.first_file()).0.stem.into(),
            Some(it) => format!("{}:{}:{}:{}", it.format_word, it.folder, it.name, it.variant).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grouped(files: &str, numbers: BareNumbers) -> Vec<String> {
        let show = |part: &Part| format!("{}{}", part.name, if part.is_listed { "" } else { "?" });
        let sets = sets(&files.split(' ').collect::<Vec<_>>(), numbers);
        sets.iter().map(|(_, parts)| parts.iter().map(show).collect::<Vec<_>>().join(" ")).collect()
    }

    #[test]
    fn a_total_tells_which_shards_are_missing() {
        assert_eq!(grouped("m-2-of-3.pt", BareNumbers::AreNames), ["m-1-of-3.pt? m-2-of-3.pt m-3-of-3.pt?"]);
    }

    #[test]
    fn numbers_with_no_total_are_shards_only_where_they_look_like_shards() {
        let whole = |files| grouped(files, BareNumbers::InWholeList).len();
        assert_eq!(["o-00000.pt o-00001.pt o-00002.pt", "c.00.pth c.01.pth", "m_0.pt m_1.pt"].map(whole), [1; 3]);
        let apart = ["a-1.pt a-2.pt", "a-00005.pt a-00010.pt", "epoch_00.pt epoch_01.pt", "a-000001.pt a.pt"];
        assert_eq!(apart.map(whole), [2; 4]);
        assert_eq!(grouped("o-00000.pt o-00002.pt", BareNumbers::InWholeList), ["o-00000.pt o-00001.pt? o-00002.pt"]);
        assert_eq!(grouped("o-00002.pt", BareNumbers::InPartialList), ["o-00001.pt? o-00002.pt"]);
        assert_eq!(grouped("o-00001.pt", BareNumbers::InPartialList), ["o-00001.pt o-00002.pt?"]);
        assert_eq!(grouped("shard_1.pt shard_3.pt", BareNumbers::InPartialList), ["shard_1.pt shard_2.pt? shard_3.pt"]);
    }
}
