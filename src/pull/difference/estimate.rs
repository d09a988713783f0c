//! What a pull would copy from old versions, by the same header and samples. They are kept in memory, and not stored.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use url::Url;

use super::old_files::OldFiles;
use super::plan::{self, NewFile, Next};
use crate::base::error::Result;
use crate::base::limits::MAX_ESTIMATE_BYTES;
use crate::base::names::hash::Commit;
use crate::base::parallel;
use crate::base::ranges::RangeSet;
use crate::pull::failure::{Attempt, Subject};
use crate::pull::item::is_ranged;
use crate::pull::range;
use crate::pull::session::Session;
use crate::write::download::DownloadFile;

/// A header comes in pieces of this size, over several connections.
const PIECE: u64 = 1 << 20;

/// Sets what each of `files` is expected to copy. Where anything goes wrong, that is nothing.
pub fn sample<'f>(
    session: &Session,
    old_files: &OldFiles,
    commit: &Commit,
    files: impl Iterator<Item = &'f mut DownloadFile>,
) -> Result<()> {
    if session.call.settings().has_quick_estimates || session.call.hub.is_offline() {
        return Ok(());
    }
    for file in files.filter(|file| file.needed_bytes > 0 && is_ranged(&file.content, false)) {
        let session = Session { subject: Subject { path: Some(&file.path), ..session.subject }, ..session.clone() };
        match unchanged_bytes(&session, old_files, commit, file) {
            Ok(bytes) => file.reusable_bytes = file.needed_bytes.saturating_sub(file.content.size - bytes),
            // The next file would most likely wait for the same failure.
            Err(_) => break,
        }
    }
    session.cancel.check()
}

/// Counts no sample, since a pull fetches those.
fn unchanged_bytes(session: &Session, old_files: &OldFiles, commit: &Commit, file: &DownloadFile) -> Attempt<u64> {
    let Some(old) = old_files.like(&file.path) else { return Ok(0) };
    let (url, size) = (session.file_url(commit.as_str(), &file.path)?, file.content.size);
    let mut new = InMemory { session, url, size, signed: Mutex::new(None), pieces: BTreeMap::new() };
    loop {
        match plan::next(old, &file.path, &new) {
            Next::Fetch(ranges) if new.held().bytes() + ranges.bytes() > MAX_ESTIMATE_BYTES => return Ok(0),
            Next::Fetch(ranges) => new.fetch_all(&ranges)?,
            Next::Copy(unchanged) => {
                return Ok(RangeSet::from_iter(unchanged.into_iter().map(|it| it.bytes)).without(&new.held()).bytes());
            }
        }
    }
}

struct InMemory<'a> {
    session: &'a Session<'a>,
    url: Url,
    size: u64,
    /// Where the Hub led.
    signed: Mutex<Option<Url>>,
    /// By their offsets. None lies over another.
    pieces: BTreeMap<u64, Vec<u8>>,
}

impl NewFile for InMemory<'_> {
    fn size(&self) -> u64 {
        self.size
    }

    fn held(&self) -> RangeSet {
        self.pieces.iter().map(|(start, piece)| *start..start + piece.len() as u64).collect()
    }

    fn read(&self, mut offset: u64, mut bytes: &mut [u8]) -> bool {
        while !bytes.is_empty() {
            let piece = self.pieces.range(..=offset).next_back();
            let Some(rest @ [_, ..]) = piece.and_then(|(start, piece)| piece.get((offset - start) as usize..)) else {
                return false;
            };
            let (filled, unfilled) = bytes.split_at_mut(rest.len().min(bytes.len()));
            filled.copy_from_slice(&rest[..filled.len()]);
            (offset, bytes) = (offset + filled.len() as u64, unfilled);
        }
        true
    }
}

impl InMemory<'_> {
    fn fetch_all(&mut self, ranges: &RangeSet) -> Attempt<()> {
        let split = |Range { start, end }: Range<u64>| {
            (start..end).step_by(PIECE as usize).map(move |at| at..end.min(at.saturating_add(PIECE)))
        };
        let mut wanted: Vec<_> = ranges.ranges().flat_map(split).collect();
        let budget = &self.session.call.hub.0.budget;
        let (_counted, _own) = (budget.transferring.try_take(), budget.workers.take(&self.session.cancel)?);
        // The first request goes alone, and finds the link for the others.
        if self.pieces.is_empty() {
            let first = wanted.remove(0);
            self.pieces.insert(first.start, self.fetch(self.session, &first)?);
        }
        let helpers: Vec<_> = std::iter::from_fn(|| budget.workers.try_take()).take(budget.fair_share() - 1).collect();
        let session = Session { cancel: self.session.cancel.child(), ..self.session.clone() };
        let fetch = |range| self.fetch(&session, range).inspect_err(|_| session.cancel.cancel());
        let fetched = parallel::map(&wanted, 1 + helpers.len(), fetch);
        for (range, piece) in wanted.iter().zip(fetched) {
            self.pieces.insert(range.start, piece?);
        }
        Ok(())
    }

    fn fetch(&self, session: &Session, range: &Range<u64>) -> Attempt<Vec<u8>> {
        range::read(session, &self.url, &self.signed, range, self.size)
    }
}
