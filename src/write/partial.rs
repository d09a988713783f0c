//! A partial download under a name of our own, and how an abandoned one is taken over.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use super::content::Content;
use super::slot::Slot;
use crate::base::control::Control;
use crate::base::digest::{Digests, Hasher};
use crate::base::error::{Context, Result};
use crate::base::names::hash::EtagKind;
use crate::base::names::text::is_hex;
use crate::disk::layout::{PARTIAL_ENDING, RepoFolder};
use crate::fs::hashing::each_batch;
use crate::fs::{self, Stat, Temporary};

/// How much may wait in memory before the disk is asked to start on it.
const WRITEBACK_STEP: u64 = 8 << 20;

/// An earlier attempt at the same blob.
pub(super) struct Abandoned {
    path: PathBuf,
    stat: Stat,
    /// Whether its writer is known to be gone. If not, that writer could still change a file that we publish.
    can_be_claimed: bool,
}

impl Abandoned {
    /// The longest one that can be resumed.
    pub fn find(slot: &Slot) -> Option<Self> {
        let mut longest = Self::longest(&slot.hold.folder, &slot.content)?;
        longest.can_be_claimed &= slot.etag_lock.is_trustworthy() && open(&longest.path).is_ok();
        Some(longest)
    }

    /// Like [`find`](Self::find), for a look without the lock.
    pub fn longest(folder: &RepoFolder, content: &Content) -> Option<Self> {
        // Without a hash, nothing would catch a bad beginning.
        if content.etag.kind() == EtagKind::Opaque {
            return None;
        }
        let entries = std::fs::read_dir(folder.blobs()).ok()?.take(content.search_budget()).flatten();
        let candidates = entries.filter_map(|entry| {
            let name = entry.file_name();
            let middle = name.to_str()?.strip_prefix(content.etag.as_str())?.strip_suffix(PARTIAL_ENDING)?;
            let was_written_under_lock = middle.strip_prefix('.').is_some_and(|suffix| is_hex(suffix, 8));
            let stat = fs::stat_entry(&entry.path()).ok().filter(|stat| stat.is_file() && stat.size <= content.size)?;
            Some(Self { path: entry.path(), stat, can_be_claimed: was_written_under_lock && stat.hard_links <= 1 })
        });
        candidates.max_by_key(|candidate| candidate.stat.size)
    }

    pub fn length(&self) -> u64 {
        self.stat.size
    }

    /// The bytes that resuming it does not need space for.
    pub fn space_saved(&self) -> u64 {
        if self.can_be_claimed { self.stat.size } else { 0 }
    }
}

fn open(path: &Path) -> Result<File> {
    fs::open_no_follow(File::options().read(true).write(true), path).at("open", path)
}

pub(super) struct Partial {
    pub path: PathBuf,
    pub file: File,
    pub length: u64,
    /// The partial whose bytes this one began with, when they had to be copied.
    origin: Option<Abandoned>,
    process: u32,
}

impl Partial {
    pub fn create(slot: &Slot) -> Result<Self> {
        let path = slot.hold.folder.new_partial(&slot.content.etag);
        let file = slot.hold.folder.area().create_file(&path).at("create", &path)?;
        Ok(Self { path, file, length: 0, origin: None, process: std::process::id() })
    }

    /// Takes over an earlier attempt, and feeds what it holds to `hasher`.
    pub fn resume(slot: &Slot, earlier: Abandoned, hasher: &mut Hasher, control: &Control) -> Result<Self> {
        let mut advance = control.counter(earlier.stat.size);
        if earlier.can_be_claimed {
            let path = slot.hold.folder.new_partial(&slot.content.etag);
            std::fs::rename(&earlier.path, &path).at("resume", &earlier.path)?;
            let partial =
                Self { file: open(&path)?, path, length: earlier.stat.size, origin: None, process: std::process::id() };
            fs::inherit_file(&partial.file, &partial.path);
            hasher.read(&partial.file, &partial.path, partial.length, &mut advance)?;
            return Ok(partial);
        }
        let (source, _) = fs::open_regular(&earlier.path).at("resume", &earlier.path)?;
        let mut partial = Self::create(slot)?;
        let copied = each_batch(&source, &earlier.path, earlier.stat.size, |batch| {
            hasher.update_during(batch, || partial.append(batch))?;
            advance(batch.len() as u64)
        });
        copied.inspect_err(|_| drop(partial.remove()))?;
        partial.origin = Some(earlier);
        Ok(partial)
    }

    /// Whether this is a fork's copy, while the parent may still be writing the file.
    pub fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).at("write", &self.path)?;
        let before = self.length;
        self.length += bytes.len() as u64;
        if before / WRITEBACK_STEP != self.length / WRITEBACK_STEP {
            fs::start_writeback(&self.file);
        }
        Ok(())
    }

    pub fn truncate(&mut self) -> Result<()> {
        self.drop_origin();
        self.length = 0;
        self.file.set_len(0).and_then(|()| self.file.rewind()).at("write", &self.path)
    }

    /// Opens it again by name, since the app that filled it may have put another file there.
    pub fn reopen(&mut self) -> Result<()> {
        self.file = open(&self.path)?;
        self.length = fs::stat_open(&self.file).at("read", &self.path)?.size;
        Ok(())
    }

    /// A checked and synced copy, under a name that no writer resumes or removes.
    pub fn rescue(&mut self, slot: &Slot, control: &Control) -> Result<(Temporary, Digests)> {
        let path = slot.hold.folder.new_temporary();
        let mut file = slot.hold.folder.area().create_file(&path).at("create", &path)?;
        let (copy, mut hasher) = (Temporary::at(path), slot.hasher());
        self.file.rewind().at("read", &self.path)?;
        each_batch(&self.file, &self.path, self.length, |batch| {
            hasher.update_during(batch, || file.write_all(batch)).at("write", copy.path())?;
            control.cancel.check()
        })?;
        let digests = hasher.finish();
        slot.check(&digests)?;
        fs::sync(&file).at("sync", copy.path())?;
        Ok((copy, digests))
    }

    /// Removes the partial that was copied, unless somebody is still writing it.
    pub fn drop_origin(&mut self) {
        if let Some(origin) = self.origin.take()
            && fs::stat_entry(&origin.path).is_ok_and(|now| now.is_unchanged_from(&origin.stat))
        {
            let _ = std::fs::remove_file(origin.path);
        }
    }

    pub fn remove(&mut self) -> Result<()> {
        self.drop_origin();
        fs::if_present(std::fs::remove_file(&self.path)).map(drop).at("remove", &self.path)
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        if !self.is_inherited() && fs::stat_entry(&self.path).is_ok_and(|stat| stat.size == 0) {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}
