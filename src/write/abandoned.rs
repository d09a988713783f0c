//! An earlier attempt at a blob, by any client, and which of its bytes are worth keeping.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::content::Content;
use super::slot::Slot;
use crate::base::error::{Context, Result};
use crate::base::limits::MAX_RANGES;
use crate::base::names::hash::{Etag, EtagKind};
use crate::base::names::repo::Repo;
use crate::base::ranges::RangeSet;
use crate::disk::layout::{self, LLAMA_PARTIAL_ENDING, Layout, PARTIAL_ENDING, RANGED_ENDING};
use crate::disk::records::{self, PartialRecord};
use crate::fs::hashing::each_batch;
use crate::fs::{self, Stat};

/// A block of this many zeros is taken for a hole. Where the zeros are real, they are only fetched twice.
const HOLE_BLOCK: usize = 2048;

pub(super) struct Abandoned {
    pub path: PathBuf,
    pub stat: Stat,
    /// Whether its writer is known to be gone. If not, that writer could still change a file that we publish.
    pub can_be_claimed: bool,
    /// Whether its name says that it may have holes.
    pub is_ranged: bool,
    allocated: u64,
    recorded: Option<RangeSet>,
    /// What it has from an old version, beside what it [holds](Self::held).
    pub copied: RangeSet,
}

impl Abandoned {
    /// The furthest one that can be resumed.
    pub fn find(slot: &Slot) -> Option<Self> {
        let mut furthest = Self::furthest(slot.repo.cache.layout(), &slot.destination.repo, &slot.content)?;
        furthest.can_be_claimed &= slot.etag_lock.is_trustworthy() && open_partial(&furthest.path).is_ok();
        Some(furthest)
    }

    /// Like [`find`](Self::find), for a look without the lock.
    pub fn furthest(layout: &Layout, repo: &Repo, content: &Content) -> Option<Self> {
        // Without a hash, nothing would catch a bad beginning.
        if content.etag.kind() == EtagKind::Opaque {
            return None;
        }
        Self::all(layout, repo, content).into_iter().max_by_key(Self::rough_bytes)
    }

    pub fn all(layout: &Layout, repo: &Repo, content: &Content) -> Vec<Self> {
        let entries = std::fs::read_dir(layout.repo(repo).blobs()).into_iter().flatten();
        let paths = entries.take(content.search_budget()).flatten().map(|entry| entry.path());
        let all = paths.filter_map(|path| Self::at(layout, repo, &content.etag, path));
        all.filter(|partial| partial.stat.size <= content.size).collect()
    }

    /// The file at `path`, if it is a partial of `etag` whose form we know.
    pub fn at(layout: &Layout, repo: &Repo, etag: &Etag, path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let rest = name.strip_prefix(etag.as_str()).filter(|rest| rest.starts_with('.'))?;
        let is_known =
            [PARTIAL_ENDING, RANGED_ENDING, LLAMA_PARTIAL_ENDING].iter().any(|ending| rest.ends_with(ending));
        let stat = is_known.then(|| fs::stat_entry(&path).ok().filter(Stat::is_file))??;
        let is_ranged = rest.ends_with(RANGED_ENDING);
        let record = records::read::<PartialRecord>(&layout.partial_record(repo, etag));
        let record = record.filter(|record| record.partial == name);
        let (ranges, copied) = record.map(|record| (record.ranges, record.copied)).unwrap_or_default();
        let set = |ranges: Vec<(u64, u64)>| {
            (ranges.len() <= MAX_RANGES)
                .then(|| ranges.into_iter().map(|(start, end)| start..end.min(stat.size)).collect())
        };
        // One that is written in order goes on past its record.
        let ranges = ranges.filter(|ranges| is_ranged || *ranges == [(0, stat.size)]);
        let recorded: Option<RangeSet> = ranges.and_then(set);
        let copied =
            set(copied).zip(recorded.as_ref().filter(|_| is_ranged)).map(|(copied, held)| copied.without(held));
        Some(Self {
            allocated: fs::allocated(&path).map_or(stat.size, |allocated| allocated.min(stat.size)),
            can_be_claimed: layout::is_written_under_lock(&path) && stat.hard_links <= 1,
            path,
            stat,
            is_ranged,
            recorded,
            copied: copied.unwrap_or_default(),
        })
    }

    /// About how many bytes it holds, without reading it.
    pub fn rough_bytes(&self) -> u64 {
        self.recorded.as_ref().map_or(self.allocated, |recorded| recorded.bytes() + self.copied.bytes())
    }

    /// The bytes that resuming it does not need space for.
    pub fn space_saved(&self) -> u64 {
        if self.can_be_claimed { self.allocated } else { 0 }
    }

    fn is_sparse(&self) -> bool {
        self.stat.size - self.allocated > 2 * HOLE_BLOCK as u64
    }

    /// Whether it may be the whole file, whatever zeros it has. Only the hash can tell.
    pub fn may_be_whole(&self, size: u64) -> bool {
        self.stat.size == size && self.recorded.is_none() && !self.is_sparse()
    }

    /// The ranges that it holds of a file of `size` bytes. With no record, one that may have holes is read.
    pub fn held(&self, size: u64, advance: &mut dyn FnMut(u64) -> Result<()>) -> Result<RangeSet> {
        match &self.recorded {
            Some(recorded) => Ok(recorded.clone()),
            None if self.is_ranged || self.is_sparse() || self.stat.size == size => {
                let (file, _) = fs::open_regular(&self.path).at("resume", &self.path)?;
                outside_holes(&file, &self.path, self.stat.size, advance)
            }
            None => Ok(RangeSet::up_to(self.stat.size)),
        }
    }
}

pub(super) fn open_partial(path: &Path) -> Result<File> {
    fs::open_no_follow(File::options().read(true).write(true), path).at("open", path)
}

/// What lies between the long runs of zeros. Zeros next to such a run, or at the end, belong to it.
pub(super) fn outside_holes(
    file: &File,
    path: &Path,
    length: u64,
    advance: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<RangeSet> {
    let (mut held, mut offset, mut is_in_hole) = (RangeSet::default(), 0, false);
    each_batch(file, path, length, |batch| {
        for block in batch.chunks(HOLE_BLOCK) {
            let is_set = |byte: &u8| *byte != 0;
            let set = block.iter().position(is_set).zip(block.iter().rposition(is_set));
            if let Some((first, last)) = set.filter(|_| held.count() < MAX_RANGES / 2) {
                held.insert(if is_in_hole { offset + first as u64 } else { held.end() }..offset + last as u64 + 1);
            }
            is_in_hole = set.is_none();
            offset += block.len() as u64;
        }
        advance(batch.len() as u64)
    })?;
    Ok(held)
}
