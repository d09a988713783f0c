//! The folders in which other apps keep models, and the files in them that may be the cache's too.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::base::control::{Control, NoticeKind};
use crate::base::digest::{Digests, Wanted};
use crate::base::error::Result;
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::hash::{Etag, EtagKind};
use crate::fs;
use crate::read::cache::Cache;

/// A file that has the size of one that is sought.
pub(crate) struct Candidate {
    pub path: PathBuf,
    /// What a name or a record says that it is.
    pub claimed: Option<Etag>,
    /// The hashes that were computed for it, if any.
    pub hashed: Option<(Wanted, Digests)>,
}

/// The hash in the name of one of Ollama's blobs.
fn hash_in_name(path: &Path) -> Option<Etag> {
    let name = path.file_name()?.to_str()?.strip_prefix("sha256")?.strip_prefix(['-', ':'])?;
    Etag::from_file_name(name).filter(|hash| hash.kind() == EtagKind::Sha256)
}

/// Walks each folder once, through links, and adds each file to the list of its size, if that size has one.
pub(crate) fn find_by_size(
    folders: &[PathBuf],
    by_size: &mut HashMap<u64, Vec<Candidate>>,
    control: &Control,
) -> Result<()> {
    for (index, folder) in folders.iter().enumerate() {
        let covers = |(position, other): (usize, &PathBuf)| {
            let (own, other) = (fs::future_real_path(folder), fs::future_real_path(other));
            own.starts_with(&other) && (own != other || position < index)
        };
        if by_size.is_empty() || folders.iter().enumerate().any(covers) {
            continue;
        }
        for entry in walkdir::WalkDir::new(folder).follow_links(true).max_depth(MAX_PATH_DEPTH) {
            control.cancel.check()?;
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    if let Some(list) = fs::stat(entry.path()).ok().and_then(|stat| by_size.get_mut(&stat.size)) {
                        list.push(Candidate {
                            claimed: hash_in_name(entry.path()),
                            path: entry.into_path(),
                            hashed: None,
                        });
                    }
                }
                Err(error) if error.depth() == 0 => {
                    let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                    control.notify(
                        NoticeKind::SkippedFolder,
                        None,
                        format_args!("{} is skipped: {cause}", folder.display()),
                    );
                }
                _ => {}
            }
        }
    }
    Ok(())
}

impl Cache {
    /// The model folders of Ollama and LM Studio that exist on this machine, at their default places or `OLLAMA_MODELS`.
    pub fn other_app_folders(&self) -> Vec<PathBuf> {
        let (environment, mut folders) = (self.environment(), Vec::new());
        let in_home = |name: &str| Some(environment.user_home()?.join(name));
        match environment.get("OLLAMA_MODELS") {
            Some(named) => folders.extend(environment.expand(named.as_ref())),
            // The second is that of the Linux service.
            None => {
                folders.extend(in_home(".ollama/models").into_iter().chain(["/usr/share/ollama/.ollama/models".into()]))
            }
        }
        folders.extend([".lmstudio/models", ".cache/lm-studio/models"].into_iter().filter_map(in_home));
        folders.retain(|folder| folder.is_dir());
        folders
    }
}
