//! Filling a writer in rounds: the header, the samples, what has changed and, if the hash is wrong, what was copied.

use std::ops::Range;

use super::old_files::{OldFiles, OldReader, OldTensors};
use super::plan::{self, NewFile, Next, Unchanged};
use crate::base::control::{Control, Notice, NoticeKind};
use crate::base::digest::BATCH;
use crate::base::error::Result;
use crate::base::ranges::RangeSet;
use crate::base::repo_path::RepoPath;
use crate::base::size::human_size;
use crate::pull::call::Call;
use crate::pull::tracker::Tracker;
use crate::write::writer::Writer;

/// After a wrong hash, this part of the file is fetched before the next look. The rounds then grow by half, so that a
/// file is hashed about ten times at most.
const FIRST_PART_DOUBTED: u64 = 32;

/// What a file's rounds work with.
pub struct Surroundings<'a> {
    /// `None` where nothing may be copied.
    pub old_files: Option<&'a OldFiles<'a>>,
    pub name: &'a RepoPath,
    pub tracker: &'a Tracker,
    pub row: usize,
    pub control: &'a Control<'a>,
}

/// How far one file has come.
#[derive(Default)]
pub struct Rounds {
    /// The tensors that were copied, the likeliest to be wrong first. `None` until they are known.
    suspects: Option<Vec<Range<u64>>>,
    doubted_bytes: u64,
}

impl NewFile for Writer {
    fn size(&self) -> u64 {
        self.size()
    }

    fn held(&self) -> RangeSet {
        self.held()
    }

    fn read(&self, offset: u64, bytes: &mut [u8]) -> bool {
        self.read_at(offset, bytes).is_ok()
    }
}

impl Rounds {
    /// The ranges to fetch before asking again, or `None` when it is time to commit.
    pub fn next(&mut self, writer: &mut Writer, around: &Surroundings) -> Result<Option<RangeSet>> {
        let missing = |writer: &Writer| RangeSet::up_to(writer.size()).without(&writer.held());
        if self.suspects.is_none() {
            let (mut unchanged, mut old) = (Vec::new(), None);
            if let Some(old_files) = around.old_files {
                writer.adopt_copies();
                old = old_files.like(around.name);
            }
            around.report(writer);
            // A server without ranges has sent it all by now.
            if let Some(old) = old.filter(|_| missing(writer).count() > 0 || writer.copied().count() > 0) {
                match plan::next(old, around.name, writer) {
                    Next::Fetch(ranges) => return Ok(Some(ranges)),
                    Next::Copy(found) => unchanged = found,
                }
                copy(old, &unchanged, writer, around)?;
            }
            // Each tensor is about as likely to have changed, and a small one costs less to find out about.
            unchanged.sort_by_key(|tensor| (tensor.trust, tensor.bytes.end - tensor.bytes.start));
            self.suspects = Some(unchanged.into_iter().map(|tensor| tensor.bytes).collect());
        }
        if missing(writer).count() == 0 {
            if writer.copied().count() == 0 || writer.is_right(around.control)? {
                return Ok(None);
            }
            self.doubt(writer);
            around.report(writer);
        }
        Ok(Some(missing(writer)))
    }

    fn doubt(&mut self, writer: &mut Writer) {
        let (mut copied, mut doubted) = (writer.copied(), Vec::new());
        let round = (writer.size() / FIRST_PART_DOUBTED).max(self.doubted_bytes / 2).max(BATCH as u64);
        let mut left = round;
        // An earlier attempt may have copied from a file that has gone since.
        for suspect in self.suspects.iter().flatten().cloned().chain(std::iter::once(0..writer.size())) {
            for piece in copied.within(suspect) {
                let piece = piece.start..piece.end.min(piece.start.saturating_add(left));
                left -= piece.end - piece.start;
                copied.remove(piece.clone());
                doubted.push(piece);
            }
        }
        self.doubted_bytes += round - left;
        writer.doubt(doubted.into_iter());
    }
}

impl Surroundings<'_> {
    fn report(&self, writer: &Writer) {
        let (held, copied) = (writer.held(), writer.copied());
        self.tracker.copied(self.row, held.bytes(), copied.bytes() - copied.without(&held).bytes());
    }
}

/// Tells how much of the tracker's `rows` came from old versions, if anything did.
pub fn tell_saving(call: &Call, rows: &[usize]) {
    if call.tracker.progress().copied_bytes == 0 {
        return;
    }
    let files = call.tracker.files();
    let counts = || rows.iter().map(|row| files[*row].progress);
    let (bytes, fetched) = (counts().map(|it| it.copied_bytes).sum(), counts().map(|it| it.network_bytes).sum());
    if bytes > 0 {
        let message = format!("copied {} from the old version, and fetched {}", human_size(bytes), human_size(fetched));
        call.tracker.tell(Notice { kind: NoticeKind::Reused, file: None, message, bytes });
    }
}

/// What cannot be read stays missing.
fn copy(old: &OldTensors, unchanged: &[Unchanged], writer: &mut Writer, around: &Surroundings) -> Result<()> {
    let (mut reader, held, mut buffer) = (OldReader::new(old), writer.held(), vec![0; BATCH]);
    let (mut held_bytes, mut copied_bytes) = (held.bytes(), writer.copied().bytes());
    for Unchanged { bytes, from, .. } in unchanged {
        for gap in held.gaps(bytes.clone()) {
            for start in gap.clone().step_by(BATCH) {
                around.control.cancel.check()?;
                let batch = &mut buffer[..(gap.end - start).min(BATCH as u64) as usize];
                if !reader.read(from.file, from.bytes.start + (start - bytes.start), batch) {
                    break;
                }
                let gained = writer.put_copy(start, batch)?;
                (held_bytes, copied_bytes) = (held_bytes + gained, copied_bytes + gained);
                around.tracker.copied(around.row, held_bytes, copied_bytes);
            }
        }
    }
    Ok(())
}
