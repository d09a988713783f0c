//! The one place where a file is opened for reading. It never waits for a pipe, and reads no more than its bound.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::entry::{Name, Reading, Stat, is_missing, retry_if_stale, stale_if_missing};
use super::platform::{Dir, locks_reach_every_user, open_for_reading, stat_open};
use crate::base::error::{Context, Error, ErrorKind, Result};

/// Where a file is.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    At(&'a Path),
    In(&'a Dir, &'a Name),
}

/// Opens a regular file. A pipe or a device in its place is an error.
pub fn open(path: &Path, how: Reading) -> io::Result<(File, Stat)> {
    let file = open_for_reading(None, path, how)?;
    let stat = stat_open(&file)?;
    if stat.is_file() { Ok((file, stat)) } else { Err(io::Error::other("it is not a regular file")) }
}

pub fn open_regular(path: &Path) -> io::Result<(File, Stat)> {
    open(path, Reading::Plain)
}

pub fn open_unnoticed(path: &Path) -> io::Result<(File, Stat)> {
    open(path, Reading::Unnoticed)
}

/// Reads a file that is shorter than `buffer` with one call, which spares a lookup a `stat`. `None` for anything else.
pub fn read_small<'b>(place: Place, buffer: &'b mut [u8]) -> io::Result<Option<&'b [u8]>> {
    let open = || match place {
        Place::At(path) => open_for_reading(None, path, Reading::Plain),
        Place::In(folder, name) => open_for_reading(Some(folder), name.as_path(), Reading::Plain),
    };
    match retry_if_stale(|| open()?.read(buffer).map_err(stale_if_missing)) {
        Err(error) if matches!(error.kind(), io::ErrorKind::IsADirectory | io::ErrorKind::WouldBlock) => Ok(None),
        read => read.map(|length| (length < buffer.len()).then(|| &buffer[..length])),
    }
}

/// Opens a regular file of at most `limit` bytes, if it exists.
pub fn open_bounded(path: &Path, limit: u64) -> Result<Option<impl Read + use<>>> {
    // The first read is the one that finds a replaced file missing.
    let open = || match open_with_size(path, Reading::Plain, limit) {
        Ok(Some((file, _))) => {
            let mut file = BufReader::new(file);
            file.fill_buf().map_err(stale_if_missing)?;
            Ok(Ok(Some(file)))
        }
        unopened => Ok(unopened.map(|_| None)),
    };
    retry_if_stale(open).at("read", path)?
}

fn open_with_size(path: &Path, how: Reading, limit: u64) -> Result<Option<(io::Take<File>, u64)>> {
    let (file, stat) = match retry_if_stale(|| open(path, how)) {
        // A link that is refused must not pass for no file at all.
        Err(error) if error.kind() == io::ErrorKind::NotFound || (is_missing(&error) && how != Reading::NoLink) => {
            return Ok(None);
        }
        opened => opened.at("read", path)?,
    };
    if stat.size > limit {
        let cause = format!("it has {} bytes, and the limit is {limit}", stat.size);
        return Err(Error::cannot(ErrorKind::LimitExceeded, "read", path, cause));
    }
    Ok(Some((file.take(limit), stat.size)))
}

/// Reads a whole file of at most `limit` bytes, if it exists.
pub fn read_bounded(path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    read_bounded_as(path, Reading::Plain, limit)
}

pub fn read_bounded_as(path: &Path, how: Reading, limit: u64) -> Result<Option<Vec<u8>>> {
    let read = || match open_with_size(path, how, limit) {
        Ok(Some((mut file, size))) => {
            let mut bytes = Vec::with_capacity(size as usize);
            file.read_to_end(&mut bytes).map_err(stale_if_missing).map(|_| Ok(Some(bytes)))
        }
        unopened => Ok(unopened.map(|_| None)),
    };
    retry_if_stale(read).at("read", path)?
}

/// Whether other machines may change the folder.
pub(super) fn is_on_network(folder: &Path) -> bool {
    open_for_reading(None, folder, Reading::Plain).is_ok_and(|folder| !locks_reach_every_user(&folder))
}
