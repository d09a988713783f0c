//! The links inside entries that the layout has no place for, such as a renamed repo. What they lead to is in use.

use std::path::Path;

use super::findings::Findings;
use super::route::UnknownLink;
use super::walk::Walk;
use crate::base::limits::MAX_REMOVAL_DEPTH;
use crate::base::names::repo::Repo;
use crate::fs;

impl Walk<'_> {
    /// Follows every link at or below `top`. What cannot be read may link anything, and is a warning.
    pub fn follow_unknown(&self, top: &Path, repo: Option<&Repo>, findings: &mut Findings) {
        let entries = walkdir::WalkDir::new(top).follow_root_links(false).max_depth(MAX_REMOVAL_DEPTH);
        for entry in entries.into_iter().take_while(|_| !self.cancel.is_cancelled()) {
            match entry {
                Ok(link) if link.path_is_symlink() => {
                    let route = self.follow(link.path(), &|_| None);
                    route.obstacle.iter().for_each(|cause| findings.unreadable(repo, link.path().to_owned(), cause));
                    if !route.stops.is_empty() || route.shared.is_some() {
                        findings.unknown_links.push(UnknownLink { path: link.into_path(), route });
                    }
                }
                Ok(folder) if folder.depth() == MAX_REMOVAL_DEPTH && folder.file_type().is_dir() => {
                    findings.too_deep(repo, folder.into_path());
                }
                Ok(_) => {}
                Err(error) => {
                    if let Some(cause) = error.io_error().filter(|cause| !fs::is_missing(cause)) {
                        findings.unreadable(repo, error.path().unwrap_or(top).to_owned(), cause);
                    }
                }
            }
        }
    }
}
