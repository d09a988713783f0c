//! File locks, as the other clients take them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fs2::FileExt;

use super::access::require_writable;
use super::area::Area;
use super::entry::if_present;
use super::platform::{
    create_lock_file, is_lock_held, locks_reach_every_user, open_lock_file, refuses_locks, stat_entry, stat_open,
};
use super::read::is_on_network;
use super::temporary::Temporary;
use crate::base::control::Cancel;
use crate::base::error::{Context, Error, ErrorKind, Result};

const LONGEST_PAUSE: Duration = Duration::from_millis(50);
/// A soft lock guards a few renames, so one this old was left by a crash.
const SOFT_LOCK_LIFETIME: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LockMode {
    Shared,
    Exclusive,
    /// Exclusive, open to every user, and a `.soft` file where the file system has no locks: the shared store's kind.
    Store,
}

/// A lock, released when dropped. Where the file system has no locks it may hold nothing.
pub struct Lock {
    held: Option<(File, PathBuf)>,
    _soft: Option<Temporary>,
    process: u32,
}

impl Lock {
    pub fn nothing() -> Self {
        Self { held: None, _soft: None, process: std::process::id() }
    }

    /// Waits for the lock. Polling is what lets the wait time out and be cancelled without a signal.
    pub fn acquire(area: Area, path: &Path, mode: LockMode, timeout: Duration, cancel: &Cancel) -> Result<Self> {
        let start = Instant::now();
        let mut pause = Duration::from_micros(200);
        loop {
            cancel.check()?;
            if let Some(lock) = Self::attempt(area, path, mode)? {
                return Ok(lock);
            }
            if start.elapsed() >= timeout {
                let cause = format!("another client still holds it after {timeout:?}; try again when that one is done");
                return Err(Error::cannot(ErrorKind::Busy, "lock", path, cause));
            }
            std::thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    /// A lock for a moment's work, of which only a network has need. After any trouble the work goes on without it.
    pub fn if_on_network(area: Area, path: &Path) -> Option<Self> {
        const PATIENCE: Duration = Duration::from_secs(5);
        area.top().filter(|top| is_on_network(top))?;
        Self::acquire(area, path, LockMode::Exclusive, PATIENCE, &Cancel::new()).ok()
    }

    /// `None` when somebody else holds it.
    pub fn attempt(area: Area, path: &Path, mode: LockMode) -> Result<Option<Self>> {
        let permissions = if mode == LockMode::Store { 0o666 } else { 0o664 };
        let file = match area.with_parent(path, &|| create_lock_file(path, permissions)) {
            // Python makes the folder of locks under its user's umask. Locks only save work, so that keeps no other
            // user out of a cache that they may write to. Nobody holds a lock that has no file.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && mode != LockMode::Store => {
                let is_writer = area.top().is_some_and(|top| require_writable(top).is_ok());
                let nearest = path.ancestors().find(|above| stat_entry(above).is_ok());
                let is_shut = nearest.is_some_and(|folder| folder != path && require_writable(folder).is_err());
                return if is_writer && is_shut { Ok(Some(Self::nothing())) } else { Err(error).at("lock", path) };
            }
            opened => opened.at("lock", path)?,
        };
        Self::take(file, path, mode).at("lock", path)
    }

    /// Like [`attempt`](Self::attempt), but writes nothing: nobody holds a lock that has no file.
    pub fn attempt_existing(path: &Path) -> Result<Option<Self>> {
        match if_present(open_lock_file(path)).at("lock", path)? {
            Some(file) => Self::take(file, path, LockMode::Exclusive).at("lock", path),
            None => Ok(Some(Self::nothing())),
        }
    }

    fn take(file: File, path: &Path, mode: LockMode) -> io::Result<Option<Self>> {
        let attempt = if mode == LockMode::Shared { FileExt::try_lock_shared } else { FileExt::try_lock_exclusive };
        let mut lock = Self::nothing();
        match attempt(&file) {
            Ok(()) => {
                // Some clients unlink the file on release, so the path may name another one by now.
                let inode = stat_open(&file)?.inode;
                let is_current = if_present(stat_entry(path))?.is_some_and(|now| now.inode == inode);
                lock.held = Some((file, path.to_owned()));
                Ok(is_current.then_some(lock))
            }
            Err(error) if is_lock_held(&error) => Ok(None),
            Err(error) if !refuses_locks(&error) => Err(error),
            Err(_) if mode == LockMode::Store => {
                lock._soft = take_soft(path.with_added_extension("soft"))?;
                Ok(lock._soft.is_some().then_some(lock))
            }
            Err(_) => Ok(Some(lock)),
        }
    }

    /// Whether holding this exclusive lock proves that no other locking client, on any machine, holds it.
    pub fn is_trustworthy(&self) -> bool {
        let Some((file, path)) = &self.held else { return false };
        let excludes = |second: File| FileExt::try_lock_exclusive(&second).is_err_and(|error| is_lock_held(&error));
        locks_reach_every_user(file) && open_lock_file(path).is_ok_and(excludes)
    }
}

fn take_soft(path: PathBuf) -> io::Result<Option<Temporary>> {
    match File::create_new(&path) {
        Ok(_) => Ok(Some(Temporary::at(path))),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            if stat_entry(&path).is_ok_and(|stat| stat.age() > SOFT_LOCK_LIFETIME) {
                if_present(std::fs::remove_file(&path))?;
            }
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a fork shares the descriptor, and a fork must not release its parent's lock.
        if let Some((file, _)) = self.held.as_ref().filter(|_| self.process == std::process::id()) {
            let _ = FileExt::unlock(file);
        }
    }
}
