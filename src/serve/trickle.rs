//! Keeping a client from timing out while its bytes are held back, by sending it single bytes from upstream.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use hfcache::{Cancel, Commit, Control, Hub, Repo, RepoPath};

use super::locked;

/// A client that has had nothing for this long gets a byte. Python gives up after 10 seconds.
pub const INTERVAL: Duration = Duration::from_secs(3);
/// One request to upstream then lasts for most of an hour.
const BLOCK_BYTES: u64 = 1024;
const MOST_BLOCKS: usize = 4096;
/// A block that has not come is asked for again after this long.
const RETRY_INTERVAL: Duration = Duration::from_secs(15);

enum Block {
    AskedAt(Instant),
    Fetched(Vec<u8>),
}

/// Small blocks of one file, which are fetched beside its pull and shared by its clients.
pub struct Trickle {
    hub: Hub,
    file: (Repo, Commit, RepoPath),
    size: u64,
    /// By their offsets.
    blocks: Mutex<HashMap<u64, Block>>,
    ended: Cancel,
}

/// The bytes that clients may have got, by their offsets. No hash has covered them.
pub struct Trickled(Vec<(u64, Vec<u8>)>);

impl Trickle {
    pub fn new(hub: Hub, file: (Repo, Commit, RepoPath), size: u64) -> Arc<Self> {
        Arc::new(Self { hub, file, size, blocks: Mutex::default(), ended: Cancel::new() })
    }

    fn blocks(&self) -> MutexGuard<'_, HashMap<u64, Block>> {
        locked(&self.blocks)
    }

    /// Gives upstream's byte at `offset` if it is here, and otherwise starts to fetch it.
    pub fn byte_at(self: &Arc<Self>, offset: u64) -> Option<u8> {
        let (start, mut blocks) = (offset - offset % BLOCK_BYTES, self.blocks());
        match blocks.get(&start) {
            _ if self.ended.is_cancelled() => {}
            Some(Block::Fetched(bytes)) => return bytes.get((offset - start) as usize).copied(),
            Some(Block::AskedAt(time)) if time.elapsed() < RETRY_INTERVAL => {}
            None if blocks.len() >= MOST_BLOCKS => {}
            _ => {
                blocks.insert(start, Block::AskedAt(Instant::now()));
                let trickle = self.clone();
                tokio::task::spawn_blocking(move || trickle.fetch(start));
            }
        }
        None
    }

    /// A failure is not logged, since the pull tells of any that matters.
    fn fetch(&self, start: u64) {
        let ((repo, commit, path), control) = (&self.file, Control::new().with_cancel(&self.ended));
        if let Ok(bytes) = self.hub.read_range(repo, commit, path, self.size, start..start + BLOCK_BYTES, &control)
            && let Some(block @ Block::AskedAt(_)) = self.blocks().get_mut(&start)
        {
            *block = Block::Fetched(bytes);
        }
    }

    /// No byte is given after this.
    pub fn end(&self) -> Trickled {
        self.ended.cancel();
        let fetched = |(start, block)| if let Block::Fetched(bytes) = block { Some((start, bytes)) } else { None };
        Trickled(self.blocks().drain().filter_map(fetched).collect())
    }
}

impl Trickled {
    /// Whether they are all in the finished file. That is opened only if there are any.
    pub fn are_right(&self, open: impl FnOnce() -> Option<File>) -> bool {
        let has = |mut file: &File, (start, bytes): &(u64, Vec<u8>)| {
            let mut found = vec![0; bytes.len()];
            file.seek(SeekFrom::Start(*start)).and_then(|_| file.read_exact(&mut found)).is_ok() && found == *bytes
        };
        self.0.is_empty() || open().is_some_and(|file| self.0.iter().all(|block| has(&file, block)))
    }
}
