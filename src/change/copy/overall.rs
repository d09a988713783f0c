//! One count of progress for all the repos of a copy.

use std::cell::Cell;

use super::selection::RepoToCopy;
use crate::base::control::{Control, Progress};

pub(super) struct Overall<'a> {
    control: &'a Control<'a>,
    /// The files and the bytes of the repos that have begun.
    begun: Cell<(u64, u64)>,
    reported: Cell<Progress>,
}

fn files_and_bytes(repo: &RepoToCopy) -> (u64, u64) {
    (repo.contents.len() as u64, repo.contents.iter().map(|content| content.size).sum())
}

impl<'a> Overall<'a> {
    pub fn new(repos: &[RepoToCopy], control: &'a Control<'a>) -> Self {
        let add = |sum: (u64, u64), (files, bytes)| (sum.0 + files, sum.1 + bytes);
        let (total_items, total_bytes) = repos.iter().map(files_and_bytes).fold((0, 0), add);
        Self {
            control,
            begun: Cell::default(),
            reported: Cell::new(Progress { total_items, total_bytes, ..Progress::default() }),
        }
    }

    /// The control for the next repo. Its later steps count again from zero, which must not show.
    pub fn next(&self, repo: &RepoToCopy) -> Control<'_> {
        let ((files_before, bytes_before), (files, bytes)) = (self.begun.get(), files_and_bytes(repo));
        self.begun.set((files_before + files, bytes_before + bytes));
        self.control.for_part(move |part, file| {
            let mut now = self.reported.get();
            now.done_items = now.done_items.max(files_before + part.done_items.min(files));
            now.done_bytes = now.done_bytes.max(bytes_before + part.done_bytes.min(bytes));
            self.reported.set(now);
            self.control.report_on(file, now);
        })
    }
}
