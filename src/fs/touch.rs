//! Syncing a file, and setting its access time.

use std::fs::File;
use std::io::{self};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::entry::{Reading, Stat};
use super::platform::{open_no_follow, restore_access_time, sync, sync_folder};
use super::read::{open, open_unnoticed};
use crate::base::error::{Context, Result};

/// Puts a file that somebody else wrote on disk.
pub fn sync_file(path: &Path) -> io::Result<()> {
    // Windows syncs only what is open for writing.
    sync(&if cfg!(windows) {
        open_no_follow(File::options().write(true), path)?
    } else {
        open(path, Reading::NoLink)?.0
    })
}

/// Puts files and folders on disk, which all lie on that of the first.
pub fn sync_all(paths: &[PathBuf]) -> Result<()> {
    // Thousands of small files would each wait for the disk.
    #[cfg(target_os = "linux")]
    if paths.len() > 64 && super::platform::sync_disk(&paths[0]).at("sync", &paths[0])? {
        return Ok(());
    }
    paths.iter().try_for_each(|path| if path.is_dir() { sync_folder(path) } else { sync_file(path) }.at("sync", path))
}

/// Lets the file at `path` look as recently used as the one that it replaces.
pub fn keep_access_time(path: &Path, replaced: &Stat) {
    if let Ok((file, now)) = open_unnoticed(path)
        && now.accessed < replaced.accessed
    {
        restore_access_time(&file, replaced);
    }
}

/// Sets the file's access time to now. Gives false if this user may not.
pub fn mark_read(path: &Path) -> bool {
    let now = std::fs::FileTimes::new().set_accessed(SystemTime::now());
    open_unnoticed(path).and_then(|(file, _)| file.set_times(now)).is_ok()
}
