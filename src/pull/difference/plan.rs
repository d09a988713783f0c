//! Which tensors of a new file seem to be here already. It is a function of the bytes that have arrived, so a resumed
//! download fetches no header and no sample again.

use std::collections::HashSet;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::old_files::{OldReader, OldTensors, Place};
use super::samples::Samples;
use crate::base::limits::MAX_RANGES;
use crate::base::ranges::RangeSet;
use crate::base::repo_path::RepoPath;
use crate::model::facts::spans::{Span, SpanTable};

/// How much longer than the old header a new one is expected to be at most. A chat template has a few kilobytes.
const HEADER_GROWTH: u64 = 32 << 10;
/// Comparing is not worth its requests unless this part of the file may be saved.
const LEAST_PART_SAVED: u64 = 50;
/// Nor where the tensors are so small that a request for each would take longer than their bytes.
const LEAST_BYTES_A_SAMPLE: u64 = 16 << 10;
/// Each sample is a piece of the writer's file.
const MOST_SAMPLES: usize = MAX_RANGES / 4;

/// A new file, of which some ranges have arrived.
pub trait NewFile {
    fn size(&self) -> u64;
    fn held(&self) -> RangeSet;
    /// Fills `bytes` from a range that is held, and gives whether it could.
    fn read(&self, offset: u64, bytes: &mut [u8]) -> bool;
}

/// A tensor whose samples agree with an old one.
pub struct Unchanged {
    /// Where it belongs in the new file.
    pub bytes: Range<u64>,
    pub from: Place,
    /// When the hash shows that a sample has missed a change, the lowest is fetched first.
    pub trust: Trust,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// Its samples are one byte over and over, which says little.
    Blank,
    /// A fix may change only the rows of a few tokens.
    Vocabulary,
    /// The same tensor of another layer has changed.
    FamilyChanged,
    Ordinary,
}

pub enum Next {
    /// Fetch these ranges, of which none is held, and ask again.
    Fetch(RangeSet),
    /// Copy these, which are in order, and fetch the rest. With none it is an ordinary download.
    Copy(Vec<Unchanged>),
}

const GIVE_UP: Next = Next::Copy(Vec::new());

/// A new tensor, and the old ones of its name, type and shape.
struct Match {
    span: Span,
    candidates: Vec<Place>,
}

fn length(bytes: &Range<u64>) -> u64 {
    bytes.end - bytes.start
}

pub fn next(old: &OldTensors, name: &RepoPath, new: &dyn NewFile) -> Next {
    let (held, size, namesakes) = (new.held(), new.size(), old.namesakes(name));
    let mut prefix = Prefix { new, length: held.prefix(), position: 0, has_run_out: false };
    let table = match old.format.read(&mut prefix, size) {
        Ok(table) => table,
        Err(_) if prefix.has_run_out && prefix.length < size => {
            let end = expected_header(old, &namesakes, prefix.length).min(size);
            return Next::Fetch(RangeSet::up_to(end).without(&held));
        }
        Err(_) => return GIVE_UP,
    };
    let matches = matches(table, old, &namesakes);
    let tensors: Vec<_> = matches.iter().map(|found| found.span.bytes.clone()).collect();
    let matched_bytes: u64 = tensors.iter().map(length).sum();
    if matched_bytes <= size / LEAST_PART_SAVED {
        return GIVE_UP;
    }
    let samples = Samples::of(&tensors, size);
    let all = samples.all();
    if all.count() > MOST_SAMPLES || all.count() as u64 * LEAST_BYTES_A_SAMPLE > matched_bytes {
        return GIVE_UP;
    }
    let first = RangeSet::from_iter(samples.first.iter().map(|(_, sample)| sample.clone())).without(&held);
    if first.count() > 0 {
        return Next::Fetch(first);
    }
    let mut judge = Judge { new, old: OldReader::new(old) };
    let agrees = |(index, sample): &(usize, _)| judge.first_agreeing(&matches[*index], std::slice::from_ref(sample));
    if samples.first.iter().find_map(agrees).is_none() {
        return GIVE_UP;
    }
    match all.without(&held) {
        rest if rest.count() > 0 => Next::Fetch(rest),
        _ => Next::Copy(judge.unchanged(&matches, &samples)),
    }
}

/// How much of the file to have for the next try at its header, when `held` bytes were too few.
fn expected_header(old: &OldTensors, namesakes: &[bool], held: u64) -> u64 {
    let lengths = old.files.iter().map(|file| file.header_bytes.saturating_add(HEADER_GROWTH));
    let of_namesake = lengths.clone().zip(namesakes).find_map(|(length, is_namesake)| is_namesake.then_some(length));
    // Only the first of a GGUF model's shards has the vocabulary, so another name starts small.
    let guesses = [of_namesake.or(Some(HEADER_GROWTH)), lengths.max()];
    let grown = held.saturating_add((held / 4).max(2 * HEADER_GROWTH));
    guesses.into_iter().flatten().find(|guess| *guess > held).unwrap_or(grown)
}

fn matches(table: SpanTable, old: &OldTensors, namesakes: &[bool]) -> Vec<Match> {
    let with_candidates = |mut span: Span| {
        let mut candidates = old.candidates(span.key, namesakes);
        // Lengths differ by their padding, and where an old file is cut short.
        let common = candidates.iter().map(|place| length(&place.bytes)).max()?.min(length(&span.bytes));
        candidates.retain(|place| length(&place.bytes) >= common);
        span.bytes.end = span.bytes.start + common;
        Some(Match { span, candidates })
    };
    table.spans.into_iter().filter_map(with_candidates).collect()
}

/// Compares samples that have arrived with the old files.
struct Judge<'a> {
    new: &'a dyn NewFile,
    old: OldReader<'a>,
}

impl Judge<'_> {
    /// The first candidate that has all of `samples`, and whether those are blank.
    fn first_agreeing(&mut self, Match { span, candidates }: &Match, samples: &[Range<u64>]) -> Option<(Place, bool)> {
        let read = |sample: &Range<u64>| {
            let mut bytes = vec![0; length(sample) as usize];
            self.new.read(sample.start, &mut bytes).then_some((sample.start - span.bytes.start, bytes))
        };
        let fetched: Vec<_> = samples.iter().map(read).collect::<Option<_>>()?;
        let agrees = |place: &&Place| {
            fetched.iter().all(|(offset, bytes)| {
                let mut theirs = vec![0; bytes.len()];
                self.old.read(place.file, place.bytes.start + offset, &mut theirs) && theirs == *bytes
            })
        };
        let is_blank = fetched.iter().all(|(_, bytes)| bytes.iter().all(|byte| *byte == bytes[0]));
        candidates.iter().find(agrees).map(|place| (place.clone(), is_blank))
    }

    fn unchanged(&mut self, matches: &[Match], samples: &Samples) -> Vec<Unchanged> {
        let judged =
            matches.iter().zip(&samples.by_tensor).map(|(found, own)| (&found.span, self.first_agreeing(found, own)));
        let judged: Vec<_> = judged.collect();
        let changed: HashSet<_> =
            judged.iter().filter(|(_, same)| same.is_none()).map(|(span, _)| span.family).collect();
        let describe = |(span, same): (&Span, Option<(Place, bool)>)| {
            let (from, is_blank) = same?;
            let trust = match () {
                () if is_blank => Trust::Blank,
                () if span.is_vocabulary => Trust::Vocabulary,
                () if changed.contains(&span.family) => Trust::FamilyChanged,
                () => Trust::Ordinary,
            };
            Some(Unchanged { bytes: span.bytes.clone(), from, trust })
        };
        judged.into_iter().filter_map(describe).collect()
    }
}

/// What has arrived of the file's beginning, for the header's reader.
struct Prefix<'a> {
    new: &'a dyn NewFile,
    length: u64,
    position: u64,
    has_run_out: bool,
}

impl Read for Prefix<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.length.saturating_sub(self.position).min(bytes.len() as u64) as usize;
        self.has_run_out |= count == 0 && !bytes.is_empty();
        if self.has_run_out || !self.new.read(self.position, &mut bytes[..count]) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Prefix<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.new.size().checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
