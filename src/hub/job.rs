//! What a download's workers share out.

use std::collections::HashMap;

use crate::base::names::hash::EtagKind;
use crate::base::repo_path::RepoPath;
use crate::write::content::Content;
use crate::write::download::DownloadFile;

/// A file up to this size costs one request.
pub const LARGEST_SINGLE_REQUEST: u64 = 4 << 20;

/// Files with the same bytes. They are one job, since a second would only wait for the first one's lock.
pub struct Job<'a> {
    pub content: &'a Content,
    pub paths: Vec<&'a RepoPath>,
    /// Whether any of the paths needs it to stay out of the shared store.
    pub stays_in_repo: bool,
}

impl Job<'_> {
    /// Without a hash, nothing would show that ranges from different replies belong together.
    pub fn is_ranged(&self) -> bool {
        self.content.size > LARGEST_SINGLE_REQUEST && self.content.etag.kind() != EtagKind::Opaque
    }
}

/// The largest come first, so that the download does not end with one worker on a large file.
pub fn jobs<'a>(files: impl Iterator<Item = &'a DownloadFile>) -> Vec<Job<'a>> {
    let (mut jobs, mut indexes) = (Vec::new(), HashMap::new());
    for DownloadFile { path, content, .. } in files {
        let index = *indexes.entry((content.size, &content.etag)).or_insert(jobs.len());
        if index == jobs.len() {
            jobs.push(Job { content, paths: Vec::new(), stays_in_repo: false });
        }
        jobs[index].stays_in_repo |= content.stays_in_repo;
        jobs[index].paths.push(path);
    }
    jobs.sort_unstable_by(|a, b| (b.content.size, &a.content.etag).cmp(&(a.content.size, &b.content.etag)));
    jobs
}
