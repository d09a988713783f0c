//! A partial download under a name of our own, and the record of what it holds.
//!
//! Other clients resume a `.incomplete` file from its length, so ours has that name only while it has no hole.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::abandoned::{Abandoned, open_partial};
use super::slot::Slot;
use crate::base::control::Control;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_RANGES;
use crate::base::ranges::RangeSet;
use crate::base::threads::locked;
use crate::disk::records::{self, PartialRecord};
use crate::fs;
use crate::read::cache::Cache;
use crate::write::content::Destination;

/// How much may wait in memory before the disk is asked to start on it.
const WRITEBACK_STEP: u64 = 8 << 20;
/// A crash costs what arrived in this time, and in the time of one sync.
pub(super) const SAVE_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    InOrder,
    Ranged,
    /// The app has the path, and may write where we do not see it.
    Lent,
}

struct State {
    written: RangeSet,
    /// What is written, or being written. No byte is written twice, since it may be hashed already.
    claimed: RangeSet,
    form: Form,
    unflushed_bytes: u64,
    is_gone: bool,
    /// Whether bytes that were hashed have been made missing again, and whether others have taken their place since.
    has_released: bool,
    is_revised: bool,
}

struct Saved {
    at: Instant,
    bytes: Option<u64>,
    has_failed: bool,
}

pub(super) struct Partial {
    pub file: File,
    in_order_path: PathBuf,
    ranged_path: PathBuf,
    state: Mutex<State>,
    /// Where the file has bytes of an old version. They count as written only once they are adopted.
    copied: Mutex<RangeSet>,
    saved: Mutex<Saved>,
    cache: Cache,
    destination: Destination,
    size: u64,
    record_path: PathBuf,
    /// The partial whose bytes this one began with, when they had to be copied.
    pub origin: Option<Abandoned>,
    process: u32,
}

impl Partial {
    fn new(slot: &Slot, form: Form, control: &Control, make: &dyn Fn(&Path) -> Result<File>) -> Result<Self> {
        let _lock = slot.repo.lock(control)?;
        slot.repo.create_repo()?;
        let (in_order_path, ranged_path) = slot.repo.folder.new_partial(&slot.content.etag);
        let (written, claimed) = Default::default();
        Ok(Self {
            file: make(if form == Form::InOrder { &in_order_path } else { &ranged_path })?,
            in_order_path,
            ranged_path,
            state: Mutex::new(State {
                written,
                claimed,
                form,
                unflushed_bytes: 0,
                is_gone: false,
                has_released: false,
                is_revised: false,
            }),
            copied: Mutex::default(),
            saved: Mutex::new(Saved { at: Instant::now(), bytes: None, has_failed: false }),
            cache: slot.repo.cache.clone(),
            destination: slot.destination.clone(),
            size: slot.content.size,
            record_path: slot.repo.cache.layout().partial_record(&slot.destination.repo, &slot.content.etag),
            origin: None,
            process: std::process::id(),
        })
    }

    pub fn create(slot: &Slot, control: &Control) -> Result<Self> {
        Self::new(slot, Form::InOrder, control, &|path| slot.repo.folder.area().create_file(path).at("create", path))
    }

    /// Takes over an earlier attempt whose writer is gone.
    pub fn claim(slot: &Slot, earlier: &Abandoned, held: RangeSet, control: &Control) -> Result<Self> {
        let is_in_order = !earlier.is_ranged && held.prefix() == earlier.stat.size;
        let mut partial = Self::new(slot, if is_in_order { Form::InOrder } else { Form::Ranged }, control, &|path| {
            std::fs::rename(&earlier.path, path).at("resume", &earlier.path)?;
            let file = open_partial(path)?;
            fs::inherit_file(&file, path);
            if !is_in_order {
                fs::mark_sparse(&file);
            }
            Ok(file)
        })?;
        partial.set_held(held)?;
        *partial.copied() = earlier.copied.clone();
        partial.save().map(|()| partial)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    fn path_in(&self, form: Form) -> &Path {
        if form == Form::InOrder { &self.in_order_path } else { &self.ranged_path }
    }

    pub fn path(&self) -> &Path {
        self.path_in(self.state().form)
    }

    pub fn held(&self) -> RangeSet {
        self.state().written.clone()
    }

    pub fn copied(&self) -> MutexGuard<'_, RangeSet> {
        locked(&self.copied)
    }

    pub fn adopt_copies(&mut self) {
        let (copied, mut state) = (self.copied().clone(), self.state());
        for range in copied.ranges() {
            state.written.insert(range.clone());
            state.claimed.insert(range);
        }
    }

    /// Lets copied ranges be written once more.
    pub fn release(&mut self, ranges: impl Iterator<Item = Range<u64>>) {
        self.saved.get_mut().unwrap_or_else(PoisonError::into_inner).bytes = None;
        let mut state = self.state();
        state.has_released = true;
        for range in ranges {
            state.written.remove(range.clone());
            state.claimed.remove(range);
        }
    }

    /// Whether bytes that may have been hashed have changed since the last call.
    pub fn take_revision(&mut self) -> bool {
        std::mem::take(&mut self.state().is_revised)
    }

    /// Gives up the name under which other clients would resume it, and trust its bytes.
    pub fn leave_order(&self) -> Result<()> {
        self.allow_holes(&mut self.state())
    }

    pub fn prefix(&self) -> u64 {
        self.state().written.prefix()
    }

    pub fn is_lent(&self) -> bool {
        self.state().form == Form::Lent
    }

    pub fn is_in_order(&self) -> bool {
        self.state().form == Form::InOrder
    }

    /// Whether this is a fork's copy, while the parent may still be writing the file.
    pub fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    fn allow_holes(&self, state: &mut State) -> Result<()> {
        if state.form == Form::InOrder {
            fs::rename_over(&self.in_order_path, &self.ranged_path).at("write", &self.in_order_path)?;
            fs::mark_sparse(&self.file);
            state.form = Form::Ranged;
        }
        Ok(())
    }

    /// Gives the path to an app that writes the file itself. From now on, no record vouches for its ranges.
    pub fn lend(&self) -> &Path {
        let _no_save = locked(&self.saved);
        let mut state = self.state();
        if state.form != Form::Lent && !state.is_gone && self.allow_holes(&mut state).is_ok() {
            state.form = Form::Lent;
            self.write_record(Form::Lent, &state.written);
        }
        self.path_in(state.form)
    }

    /// Says which ranges the file holds, in place of what was known.
    pub fn set_held(&mut self, held: RangeSet) -> Result<()> {
        let length = fs::stat_open(&self.file).at("read", self.path())?.size;
        let mut state = self.state();
        if held.prefix() != length {
            self.allow_holes(&mut state)?;
        }
        (state.claimed, state.written) = (held.clone(), held);
        drop(state);
        self.saved.get_mut().unwrap_or_else(PoisonError::into_inner).bytes = None;
        Ok(())
    }

    /// The parts of `range` that nobody has written or is writing. The caller must write them.
    pub fn reserve(&self, range: Range<u64>) -> Result<Vec<Range<u64>>> {
        let mut state = self.state();
        let gaps = state.claimed.gaps(range.clone());
        let (Some(first), count) = (gaps.first(), state.claimed.count()) else { return Ok(gaps) };
        if first.start != state.written.prefix() {
            self.allow_holes(&mut state)?;
        }
        let around = range.start.saturating_sub(1)..range.end.saturating_add(1);
        if count >= MAX_RANGES && state.claimed.gaps(around.clone()) == [around] {
            let cause = format!("it would be in more than the limit of {MAX_RANGES} pieces; fill its gaps first");
            return Err(Error::cannot(ErrorKind::LimitExceeded, "write", self.path_in(state.form), cause));
        }
        state.claimed.insert(range);
        Ok(gaps)
    }

    /// Writes bytes that were reserved.
    pub fn write(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        let is_watched = |state: MutexGuard<State>| state.has_released && !state.is_revised;
        if is_watched(self.state()) {
            let mut before = vec![0; bytes.len()];
            let is_same = fs::read_exact_at(&self.file, &mut before, offset).is_ok() && before == bytes;
            self.state().is_revised |= !is_same;
        }
        self.store(offset, bytes)?;
        self.copied().remove(offset..offset + bytes.len() as u64);
        Ok(())
    }

    /// Like [`write`](Self::write), but what is marked as copied stays so.
    pub fn store(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        fs::write_all_at(&self.file, bytes, offset).or_else(|error| Err(error).at("write", self.path()))?;
        let mut state = self.state();
        state.written.insert(offset..offset + bytes.len() as u64);
        state.unflushed_bytes += bytes.len() as u64;
        if state.unflushed_bytes >= WRITEBACK_STEP {
            state.unflushed_bytes = 0;
            drop(state);
            fs::start_writeback(&self.file);
        }
        Ok(())
    }

    /// Notes what the file is for, so that it can be listed after a crash.
    pub fn introduce(&self) {
        if self.is_in_order() {
            self.write_record(Form::InOrder, &RangeSet::default());
        }
    }

    /// Without its record the partial is still resumed, so a failure here stops no download.
    fn write_record(&self, form: Form, synced: &RangeSet) {
        let copied = self.copied().clone();
        let pairs = |set: &RangeSet| set.ranges().map(|range| (range.start, range.end)).collect();
        let record = PartialRecord {
            partial: self.path_in(form).file_name().unwrap_or_default().to_string_lossy().into_owned(),
            commit: self.destination.commit.to_string(),
            path: self.destination.path.to_string(),
            size: self.size,
            ranges: (form != Form::Lent).then(|| pairs(&synced.without(&copied))),
            copied: pairs(&copied),
        };
        if records::write(self.cache.layout(), &self.record_path, &record).is_err() {
            let _ = records::remove(&self.record_path);
        }
    }

    /// Syncs what is written, and only then records it.
    pub fn save(&self) -> Result<()> {
        self.save_as(&mut locked(&self.saved))
    }

    /// Saves now and then, unless another thread is at it.
    pub fn save_if_due(&self) -> Result<()> {
        match self.saved.try_lock() {
            Ok(mut saved) if saved.at.elapsed() >= SAVE_INTERVAL => self.save_as(&mut saved),
            _ => Ok(()),
        }
    }

    fn save_as(&self, saved: &mut Saved) -> Result<()> {
        let state = self.state();
        let (form, written) = (state.form, state.written.clone());
        drop(state);
        if saved.bytes != Some(written.bytes()) && !saved.has_failed {
            saved.at = Instant::now();
            // After a failed sync the system may drop the bytes, and let the next one succeed.
            fs::sync(&self.file).inspect_err(|_| saved.has_failed = true).at("sync", self.path_in(form))?;
            self.write_record(form, &written);
            saved.bytes = Some(written.bytes());
        }
        Ok(())
    }

    pub fn truncate(&mut self) -> Result<()> {
        self.drop_origin();
        *self.copied() = RangeSet::default();
        // The record goes first, so that it never vouches for bytes that are gone.
        self.write_record(self.state().form, &RangeSet::default());
        self.file.set_len(0).at("write", self.path())?;
        self.set_held(RangeSet::default())
    }

    /// Opens it again by name, since the app that filled it may have put another file there.
    pub fn reopen(&mut self) -> Result<()> {
        self.file = open_partial(self.path())?;
        let length = fs::stat_open(&self.file).at("read", self.path())?.size;
        self.set_held(RangeSet::up_to(length))
    }

    /// Removes the partial that was copied, unless somebody is still writing it.
    fn drop_origin(&mut self) {
        if let Some(origin) = self.origin.take()
            && fs::stat_entry(&origin.path).is_ok_and(|now| now.is_unchanged_from(&origin.stat))
        {
            let _ = std::fs::remove_file(origin.path);
        }
    }

    /// Clears up once the file is published or removed.
    pub fn forget(&mut self) {
        self.drop_origin();
        self.state().is_gone = true;
        let _ = records::remove(&self.record_path);
    }

    pub fn remove(&mut self) -> Result<()> {
        self.forget();
        fs::if_present(std::fs::remove_file(self.path())).map(drop).at("remove", self.path())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        if self.is_inherited() || self.state().is_gone {
            return;
        }
        self.origin = None;
        match fs::stat_entry(self.path()) {
            Ok(stat) if stat.size == 0 => drop(self.remove()),
            Ok(_) => drop(self.save()),
            Err(_) => self.forget(),
        }
    }
}
