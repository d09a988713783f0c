//! Publishing many files of a held repo after one sync, since each would otherwise wait for the disk.

use std::collections::HashMap;
use std::path::PathBuf;

use super::content::{Content, Destination};
use super::hold::Hold;
use super::private_copy::Staged;
use super::publish::Publisher;
use crate::base::control::Control;
use crate::base::digest::Digests;
use crate::base::error::{Context, Result};
use crate::base::names::hash::XetHash;
use crate::fs::{self, Stat};

/// Checked content, and the names that it gets.
pub(crate) struct BatchEntry {
    pub content: Content,
    /// At least one.
    pub names: Vec<Destination>,
    /// Whether the names are real files, in place of links to a blob.
    pub as_copies: bool,
    /// `None` when the bytes are in place already: in the blob or, for copies, under the first name.
    pub staged: Option<Staged>,
}

#[derive(Default)]
pub(crate) struct Published {
    /// Each name in a snapshot, and what it led to.
    pub files: HashMap<PathBuf, Stat>,
    /// The paths whose folders are not synced yet.
    pub written: Vec<PathBuf>,
}

impl Hold {
    fn publisher<'a>(&'a self, entry: &'a BatchEntry, name: usize, control: &'a Control) -> Publisher<'a> {
        let (destination, content) = (&entry.names[name], &entry.content);
        Publisher { repo: self, destination, content, as_copy: entry.as_copies, control }
    }

    /// Puts the entry's bytes in place, from a shared file that the caller has found good. False when that fails.
    pub(crate) fn adopt_shared(&self, entry: &BatchEntry, hash: &XetHash, control: &Control) -> bool {
        self.publisher(entry, 0, control).adopt_shared(hash).unwrap_or(false)
    }

    /// Syncs all the bytes, and then gives them their names.
    pub(crate) fn publish_batch(&self, entries: &[BatchEntry], control: &Control) -> Result<Published> {
        let home = |first: Publisher| if first.as_copy { first.path() } else { first.blob() };
        let (mut files, mut published) = (Vec::new(), Published::default());
        for entry in entries {
            let home = home(self.publisher(entry, 0, control));
            files.push(match &entry.staged {
                Some(staged) => staged.file.path().to_owned(),
                // Another client may have written it, and it may be about to be the only copy.
                None => home.canonicalize().at("read", &home)?,
            });
        }
        fs::sync_all(&files)?;
        let real_root = fs::future_real_path(self.cache.root());
        for entry in entries {
            control.cancel.check()?;
            let home = home(self.publisher(entry, 0, control));
            for name in 0..entry.names.len() {
                let publisher = self.publisher(entry, name, control);
                let path = publisher.path();
                match &entry.staged {
                    Some(Staged { file, digests }) if name == 0 => publisher.publish(file.path(), digests),
                    _ if !entry.as_copies => publisher.link(),
                    _ if name == 0 || (!path.is_symlink() && fs::is_same_file(&path, &home)) => publisher.finish(),
                    _ => {
                        let copy = self.folder.area().duplicate(&home, self.folder.new_temporary())?;
                        publisher.publish(copy.path(), &Digests::default())
                    }
                }?;
                published.files.insert(path.clone(), fs::stat(&path).at("read", &path)?);
                published.written.push(path);
            }
            if home.is_symlink()
                && let Ok(shared) = home.canonicalize().at("read", &home)?.strip_prefix(&real_root)
            {
                published.written.push(self.cache.root().join(shared));
            }
            published.written.push(home);
        }
        Ok(published)
    }
}
