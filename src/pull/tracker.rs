//! The progress and the notices of one job, gathered from its threads. No count ever goes back.

use std::collections::HashMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::base::control::{Control, Notice, Phase, Progress};
use crate::base::names::hash::Etag;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::base::threads::locked;
use crate::write::download::DownloadFile;

/// How far one file of a job has come. Files of a repo that have the same bytes count as the first of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileProgress {
    /// The repo.
    pub repo: Repo,
    /// Its path in the repo.
    pub path: RepoPath,
    /// Its own counts. It is one item, and its phase is [`Phase::Working`] until its turn comes.
    pub progress: Progress,
}

#[derive(Default)]
struct State {
    progress: Progress,
    files: Vec<FileProgress>,
    /// What each file holds now. That is less than it shows after it has started again.
    held: Vec<u64>,
    rows: HashMap<(Repo, Etag, u64), usize>,
    /// The rows that are being worked on.
    open: Vec<usize>,
    shown: Option<usize>,
    /// The last state of each phase that has ended since the last report, so that a short one is seen too.
    passed: Vec<(Option<usize>, Progress)>,
    notices: Vec<Notice>,
    is_finished: bool,
}

impl State {
    /// Counts for a file and for the whole job alike.
    fn count(&mut self, row: usize, change: impl Fn(&mut Progress)) {
        change(&mut self.files[row].progress);
        change(&mut self.progress);
    }

    /// Gives how many more bytes are done.
    fn hold(&mut self, row: usize, held: u64) -> u64 {
        let Progress { done_bytes, total_bytes, .. } = self.files[row].progress;
        let gained = held.min(total_bytes).saturating_sub(done_bytes);
        self.held[row] = held;
        self.count(row, |progress| progress.done_bytes = progress.done_bytes.saturating_add(gained));
        gained
    }

    fn found(&mut self, row: usize, held: u64) {
        let gained = self.hold(row, held);
        self.count(row, |progress| progress.found_bytes = progress.found_bytes.saturating_add(gained));
    }

    fn finish(&mut self, row: usize) {
        if self.files[row].progress.done_items == 0 {
            self.found(row, self.files[row].progress.total_bytes);
            self.count(row, |progress| progress.done_items += 1);
        }
    }

    fn show(&mut self, row: Option<usize>, phase: Phase) {
        let before = self.progress;
        let is_worth_telling = before.phase != Phase::Downloading || before.network_bytes > 0;
        if before.phase != phase
            && is_worth_telling
            && self.passed.iter().all(|(_, passed)| passed.phase != before.phase)
        {
            self.passed.push((self.shown, before));
        }
        (self.shown, self.progress.phase) = (row, phase);
    }

    /// Of several files, the job shows the largest of those that are doing the most.
    fn choose(&mut self) {
        let rank = |row: &&usize| {
            let Progress { phase, total_bytes, .. } = self.files[**row].progress;
            let order = [Phase::Downloading, Phase::Checking, Phase::Waiting];
            (order.iter().take_while(|first| **first != phase).count(), u64::MAX - total_bytes)
        };
        if let Some(&row) = self.open.iter().min_by_key(rank) {
            self.show(Some(row), self.files[row].progress.phase);
        }
    }
}

pub struct Tracker {
    state: Mutex<State>,
    finished: Condvar,
}

impl Tracker {
    pub fn new() -> Self {
        let progress = Progress { phase: Phase::Listing, ..Progress::default() };
        Self { state: Mutex::new(State { progress, ..State::default() }), finished: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    /// Adds to the totals the files that are not in them yet, all at once, and gives the row of each.
    pub fn expect<'a>(&self, files: impl IntoIterator<Item = (&'a Repo, &'a DownloadFile)>) -> Vec<usize> {
        let mut state = self.state();
        let mut row_of = |(repo, DownloadFile { path, content, .. }): (&Repo, &DownloadFile)| {
            let next = state.files.len();
            let row = *state.rows.entry((repo.clone(), content.etag.clone(), content.size)).or_insert(next);
            if row == next {
                if state.progress.phase == Phase::Listing {
                    state.show(None, Phase::Downloading);
                }
                state.files.push(FileProgress {
                    repo: repo.clone(),
                    path: path.clone(),
                    progress: Progress::default(),
                });
                state.held.push(0);
                state.count(row, |progress| {
                    progress.total_bytes = progress.total_bytes.saturating_add(content.size);
                    progress.total_items += 1;
                });
            }
            row
        };
        files.into_iter().map(&mut row_of).collect()
    }

    pub fn enter(&self, row: usize, phase: Phase) {
        let mut state = self.state();
        state.files[row].progress.phase = phase;
        if !state.open.contains(&row) {
            state.open.push(row);
        }
        state.choose();
    }

    /// The file has this many bytes, which were on disk.
    pub fn found(&self, row: usize, held: u64) {
        self.state().found(row, held);
    }

    /// The file has this many bytes, and `copied` of them are from an old version.
    pub fn copied(&self, row: usize, held: u64, copied: u64) {
        let mut state = self.state();
        let before = state.files[row].progress.copied_bytes;
        state.found(row, held);
        state.count(row, |progress| progress.copied_bytes = progress.copied_bytes - before + copied);
    }

    /// `bytes` have arrived, of which `new` were not held before.
    pub fn received(&self, row: usize, bytes: u64, new: u64) {
        let mut state = self.state();
        let held = state.held[row].saturating_add(new);
        state.hold(row, held);
        state.count(row, |progress| progress.network_bytes += bytes);
    }

    pub fn finish_file(&self, row: usize) {
        let mut state = self.state();
        state.finish(row);
        state.open.retain(|open| *open != row);
        state.choose();
    }

    /// No file is being worked on any more, finished or not.
    pub fn close_files(&self) {
        self.state().open.clear();
    }

    /// After a success, what was expected and then not needed counts as done.
    pub fn finish_all_files(&self) {
        let mut state = self.state();
        (0..state.files.len()).for_each(|row| state.finish(row));
    }

    pub fn tell(&self, notice: Notice) {
        self.state().notices.push(notice);
    }

    pub fn end(&self) {
        self.state().is_finished = true;
        self.finished.notify_all();
    }

    /// Whether the job has ended within `timeout`.
    pub fn wait(&self, timeout: Duration) -> bool {
        let state = self.state();
        if state.is_finished || timeout.is_zero() {
            return state.is_finished;
        }
        let waited = self.finished.wait_timeout_while(state, timeout, |state| !state.is_finished);
        waited.unwrap_or_else(PoisonError::into_inner).0.is_finished
    }

    pub fn progress(&self) -> Progress {
        self.state().progress
    }

    pub fn current_file(&self) -> Option<FileProgress> {
        let state = self.state();
        state.shown.map(|row| state.files[row].clone())
    }

    pub fn files(&self) -> Vec<FileProgress> {
        self.state().files.clone()
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut self.state().notices)
    }

    /// Passes what has happened since the last time to the callbacks, which run without the lock.
    pub fn report(&self, control: &Control) {
        let mut state = self.state();
        let passed = std::mem::take(&mut state.passed).into_iter().chain([(state.shown, state.progress)]);
        let reports: Vec<_> =
            passed.map(|(row, progress)| (row.map(|row| state.files[row].path.clone()), progress)).collect();
        drop(state);
        reports.iter().for_each(|(file, progress)| control.report_on(file.as_ref(), *progress));
        self.take_notices().into_iter().for_each(|notice| control.tell(notice));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write::content::Content;

    fn file(name: &str, etag: &str, size: u64) -> DownloadFile {
        DownloadFile::new(name.parse().unwrap(), Content::new(etag.parse().unwrap(), size))
    }

    #[test]
    fn content_counts_once_however_often_it_is_expected_or_starts_again() {
        let (tracker, repo) = (Tracker::new(), Repo::model("acme/tiny").unwrap());
        let files = [file("a", "x", 100), file("b", "y", 10), file("twin", "x", 100)];
        for _ in 0..2 {
            assert_eq!(tracker.expect(files.iter().map(|file| (&repo, file))), [0, 1, 0]);
        }
        tracker.found(0, 40);
        tracker.received(0, 20, 20);
        tracker.found(0, 0);
        tracker.received(0, 50, 50);
        let counts =
            |now: Progress| [now.done_bytes, now.found_bytes, now.network_bytes, now.total_bytes, now.done_items];
        assert_eq!(counts(tracker.progress()), [60, 40, 70, 110, 0]);
        tracker.received(0, 50, 50);
        tracker.finish_file(0);
        tracker.finish_file(0);
        assert_eq!(counts(tracker.files()[0].progress), [100, 40, 120, 100, 1]);
        assert_eq!(counts(tracker.progress()), [100, 40, 120, 110, 1]);
    }
}
