//! Looking past what this machine remembers of a disk that other machines write to as well.
//!
//! A client of NFS or GlusterFS keeps each name's kind, size and small content for a second or more, and taking a lock
//! does not make it forget. Listing the folder asks the server, and renews what is known of every name that it lists.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::entry::{Stat, if_present};
use super::paths::find_entry;
use super::read::is_on_network;
use crate::base::control::Cancel;
use crate::base::error::{Context, Result};

/// What `path` itself is now. Later looks at it and at its neighbours see no older state.
pub fn find_fresh(path: &Path) -> Result<Option<Stat>> {
    find_fresh_within(path, usize::MAX)
}

/// The same for a caller who asks of many names in one folder. In one of over `budget` entries, it is a plain look.
pub fn find_fresh_within(path: &Path, budget: usize) -> Result<Option<Stat>> {
    let Some(folder) = path.parent().filter(|folder| is_on_network(folder)) else { return find_entry(path) };
    let list = || folder.read_dir()?.take(budget).map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>();
    let names = if_present(list()).at("list", folder)?.unwrap_or_default();
    // A name that was removed is still remembered after the listing.
    let may_be_there = names.len() == budget || names.iter().any(|name| Some(&**name) == path.file_name());
    if may_be_there { find_entry(path) } else { Ok(None) }
}

/// Renews the look at a name that another machine may have just made a link.
pub fn refresh_link(path: &Path) -> Result<()> {
    // Opening the folder makes NFS forget the names that it found missing. GlusterFS does not remember those.
    let may_be_stale = path.parent().is_some_and(is_on_network) && find_entry(path)?.is_some_and(|stat| stat.is_file());
    if may_be_stale { find_fresh(path).map(drop) } else { Ok(()) }
}

/// On a network, waits until what was seen in `folder` before this call is forgotten, as GlusterFS does after a second.
pub fn outwait_stale_looks(folder: &Path, cancel: &Cancel) -> Result<()> {
    for _ in 0..if is_on_network(folder) { 22 } else { 0 } {
        cancel.check()?;
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}
