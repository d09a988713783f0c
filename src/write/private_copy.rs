//! A private copy of somebody else's file, hashed on its way into a repo.

use std::io::Write;
use std::path::Path;

use crate::base::digest::{BATCH, Digests, Hasher, Wanted};
use crate::base::error::{Context, Result};
use crate::disk::layout::RepoFolder;
use crate::fs::{self, Temporary, hashing};
use crate::read::cache::Cache;

pub(crate) type Advance<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

/// A file under a temporary name in a repo, and its hashes. It is not synced yet.
pub(crate) struct Staged {
    pub file: Temporary,
    pub digests: Digests,
}

impl Cache {
    /// Clones `source` where the disk can, and copies it otherwise. What is hashed is what the copy holds, so no edit
    /// of the source, now or later, can reach the cache.
    pub(crate) fn stage(&self, folder: &RepoFolder, source: &Path, wanted: Wanted, advance: Advance) -> Result<Staged> {
        let (input, stat) = fs::open_unnoticed(source).at("read", source)?;
        let path = folder.new_temporary();
        let mut output = folder.area().create_file(&path).at("create", &path)?;
        let file = Temporary::at(path);
        if stat.size >= BATCH as u64 {
            let clone = Temporary::at(folder.new_temporary());
            let cloned = source.canonicalize().and_then(|real| reflink_copy::reflink(real, clone.path()));
            if cloned.and_then(|()| fs::copy_access(&output, clone.path())).is_ok() {
                let digests = hashing::digest(clone.path(), wanted, self.threads(), advance)?.digests;
                return Ok(Staged { file: clone, digests });
            }
            self.require_space(folder.path(), stat.size, &format_args!("copy {}", source.display()))?;
        }
        let (mut hasher, mut batches) = (Hasher::new(wanted, stat.size, self.threads()), 0);
        hashing::each_batch(&input, source, stat.size, |batch| {
            hasher.update_during(batch, || output.write_all(batch)).at("write", file.path())?;
            batches += 1;
            if batches % 8 == 0 {
                fs::start_writeback(&output);
            }
            advance(batch.len() as u64)
        })?;
        Ok(Staged { file, digests: hasher.finish() })
    }
}
