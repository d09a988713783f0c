//! The progress of one download, gathered from its workers. No count ever goes back.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::job::Job;
use crate::base::control::{Control, Phase, Progress};

#[derive(Clone, Copy, Default)]
struct Count {
    held: u64,
    /// The most that was ever held, so that a file which starts again counts each byte once.
    shown: u64,
}

struct State {
    progress: Progress,
    counts: Vec<Count>,
    /// The jobs that are being worked on.
    open: Vec<(usize, Phase)>,
    /// The job that is shown.
    shown: usize,
    /// The phases that were shown since the last report and have ended, so that a short one is seen too.
    passed: Vec<(usize, Phase)>,
}

pub struct Gauge<'a> {
    jobs: &'a [Job<'a>],
    state: Mutex<State>,
}

impl State {
    /// Gives how many more bytes are done.
    fn hold(&mut self, job: usize, held: u64) -> u64 {
        let count = &mut self.counts[job];
        let gained = held.saturating_sub(count.shown);
        *count = Count { held, shown: count.shown + gained };
        self.progress.done_bytes = self.progress.done_bytes.saturating_add(gained);
        gained
    }

    /// Of several files, the screen shows the largest of those that are doing the most.
    fn choose(&mut self) {
        let rank = |phase| {
            [Phase::Downloading, Phase::Checking, Phase::Waiting].iter().take_while(|first| **first != phase).count()
        };
        let Some(&(job, phase)) = self.open.iter().min_by_key(|(job, phase)| (rank(*phase), *job)) else { return };
        let before = std::mem::replace(&mut self.progress.phase, phase);
        if before != phase && self.passed.iter().all(|(_, passed)| *passed != before) {
            self.passed.push((self.shown, before));
        }
        self.shown = job;
    }
}

impl<'a> Gauge<'a> {
    pub fn new(jobs: &'a [Job<'a>]) -> Self {
        let progress = Progress {
            total_bytes: jobs.iter().map(|job| job.content.size).fold(0, u64::saturating_add),
            total_items: jobs.len() as u64,
            phase: Phase::Downloading,
            ..Progress::default()
        };
        let counts = vec![Count::default(); jobs.len()];
        Self { jobs, state: Mutex::new(State { progress, counts, open: Vec::new(), shown: 0, passed: Vec::new() }) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn enter(&self, job: usize, phase: Phase) {
        let mut state = self.state();
        state.open.retain(|(open, _)| *open != job);
        state.open.push((job, phase));
        state.choose();
    }

    /// The job's file has this many bytes, which were on disk.
    pub fn found(&self, job: usize, held: u64) {
        let mut state = self.state();
        state.progress.found_bytes = state.hold(job, held).saturating_add(state.progress.found_bytes);
    }

    /// `bytes` have arrived, of which `new` were not held before.
    pub fn received(&self, job: usize, bytes: u64, new: u64) {
        let mut state = self.state();
        let held = state.counts[job].held + new;
        state.hold(job, held);
        state.progress.network_bytes += bytes;
    }

    pub fn finish(&self, job: usize) {
        self.found(job, self.jobs[job].content.size);
        let mut state = self.state();
        state.progress.done_items += 1;
        state.open.retain(|(open, _)| *open != job);
        state.choose();
    }

    pub fn network_bytes(&self) -> u64 {
        self.state().progress.network_bytes
    }

    pub fn report(&self, control: &Control) {
        let mut state = self.state();
        let (progress, shown, mut phases) = (state.progress, state.shown, std::mem::take(&mut state.passed));
        drop(state);
        phases.retain(|(_, phase)| {
            *phase != progress.phase && (*phase != Phase::Downloading || progress.network_bytes > 0)
        });
        for (job, phase) in phases.into_iter().chain([(shown, progress.phase)]) {
            control.report_on(self.jobs[job].paths.first().copied(), Progress { phase, ..progress });
        }
    }
}
