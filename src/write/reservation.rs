//! Room that a running download has set aside, so that another which makes room under a cap does not count on it.

use std::collections::HashSet;

use super::download::Download;
use super::unfinished::read_record;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::fs::{self, Lock, LockMode, Temporary};
use crate::read::cache::Cache;

/// A record of the download, which counts while its lock is held, and so ends with its process.
pub(crate) struct Reservation {
    _files: [Temporary; 2],
    _lock: Lock,
}

/// The sole right to count and to add reservations.
pub(crate) struct Reservations<'a> {
    cache: &'a Cache,
    _lock: Lock,
}

impl Cache {
    pub(crate) fn lock_reservations(&self, control: &Control) -> Result<Reservations<'_>> {
        let path = self.layout().reservations().with_added_extension("lock");
        let lock =
            Lock::acquire(self.layout().area(), &path, LockMode::Exclusive, control.lock_timeout, &control.cancel)?;
        Ok(Reservations { cache: self, _lock: lock })
    }
}

impl Reservations<'_> {
    /// The bytes that `download` and the running ones still need. Ask before the cache is measured: what arrives in
    /// between then counts twice, and never not at all.
    pub fn needed_with(&self, download: &Download) -> Result<u64> {
        let mut downloads = vec![download.clone()];
        let entries = self.cache.layout().reservations().read_dir().into_iter().flatten().flatten();
        for lock in entries.map(|entry| entry.path()).filter(|path| path.extension() == Some("lock".as_ref())) {
            let record = lock.with_extension("json");
            match Lock::attempt_existing(&lock) {
                Ok(Some(_ended)) => drop([record, lock].map(Temporary::at)),
                _ => downloads.extend(read_record(record)),
            }
        }
        let (mut counted, mut needed) = (HashSet::new(), 0_u64);
        for download in &mut downloads {
            self.cache.mark_stored(download)?;
            self.cache.forecast(download)?;
            for file in download.files.iter().filter(|file| file.needed_bytes > 0) {
                if counted.insert((download.repo.clone(), file.path.clone(), file.content.etag.clone())) {
                    needed = needed.saturating_add(file.needed_bytes);
                }
            }
        }
        Ok(needed)
    }

    pub fn add(&self, download: &Download, control: &Control) -> Result<Reservation> {
        let layout = self.cache.layout();
        let record = layout.reservations().join(fs::unique_suffix()).with_extension("json");
        let path = record.with_extension("lock");
        let lock = Lock::acquire(layout.area(), &path, LockMode::Exclusive, control.lock_timeout, &control.cancel)?;
        let reservation = Reservation { _files: [record.clone(), path].map(Temporary::at), _lock: lock };
        self.cache.write_record(record, download).map(|()| reservation)
    }
}
