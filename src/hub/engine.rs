//! Running the jobs of one download on several threads, while the calling thread reports and listens for a cancel.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::board::{Board, RangeTask, SMALLEST_RANGE, Step, Task};
use super::budget::Budget;
use super::client::Hub;
use super::failure::{Attempt, Failure, Subject};
use super::gauge::Gauge;
use super::job::Job;
use super::retry::Backoff;
use super::session::Session;
use super::{range, transfer};
use crate::base::control::{Cancel, Control, Phase};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::base::threads::alongside;
use crate::fs;
use crate::write::begin::Begin;
use crate::write::content::{Content, Destination};
use crate::write::writer::Writer;

const REPORT_INTERVAL: Duration = Duration::from_millis(50);
/// A range that is cut after this many bytes is asked for again at once.
const WORTHWHILE_BYTES: u64 = 64 << 10;

/// What one call fetches, and where it goes.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub subject: Subject<'a>,
    pub stored_as: &'a Repo,
    pub commit: &'a Commit,
    pub jobs: &'a [Job<'a>],
    pub force: bool,
}

struct Engine<'a> {
    hub: &'a Hub,
    order: Order<'a>,
    caller: Cancel,
    /// Set when the caller cancels or a worker fails.
    stop: Cancel,
    lock_timeout: Duration,
    gauge: Gauge<'a>,
    board: Mutex<Board>,
    changed: Condvar,
    ended: Condvar,
}

impl Hub {
    /// Links what the cache has, and fetches the rest.
    ///
    /// Gives the files that this system cannot store under their names. Any other failure stops all.
    pub(super) fn run(&self, order: Order, control: &Control) -> Result<Vec<(RepoPath, Error)>> {
        let settings = &self.0.settings;
        let budget =
            Budget::new(settings.connections, settings.workers, self.rate_limit().get().is_some(), Instant::now());
        let engine = Engine {
            hub: self,
            order,
            caller: control.cancel.clone(),
            stop: Cancel::new(),
            lock_timeout: control.lock_timeout,
            gauge: Gauge::new(order.jobs),
            board: Mutex::new(Board::new(order.jobs, budget, settings.workers)),
            changed: Condvar::new(),
            ended: Condvar::new(),
        };
        let at_once = |job: &Job| if job.is_ranged() { job.content.size.div_ceil(SMALLEST_RANGE) } else { 1 };
        let useful = order.jobs.iter().map(at_once).fold(0, u64::saturating_add);
        engine.gauge.report(control);
        alongside(
            useful.min(settings.connections as u64) as usize,
            || engine.work(),
            |workers| match workers {
                0 => engine.work(),
                _ => engine.watch(control),
            },
        );
        engine.gauge.report(control);
        let mut board = engine.board();
        match board.failure.take() {
            Some(failure) => Err(failure),
            None if board.is_done() => Ok(std::mem::take(&mut board.unstored)),
            None => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
        }
    }
}

/// Stops the download when its thread leaves, which before the end it does only by a panic.
struct StopOnExit<'a>(&'a Engine<'a>);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        self.0.stop_all();
    }
}

impl<'a> Engine<'a> {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'g>(&self, on: &Condvar, board: MutexGuard<'g, Board>) -> MutexGuard<'g, Board> {
        on.wait_timeout(board, REPORT_INTERVAL).unwrap_or_else(PoisonError::into_inner).0
    }

    fn is_stopped(&self) -> bool {
        self.stop.is_cancelled() || self.caller.is_cancelled()
    }

    fn stop_all(&self) {
        let board = self.board();
        self.stop.cancel();
        board.stop_ranges();
        self.changed.notify_all();
        self.ended.notify_all();
    }

    fn watch(&'a self, control: &Control) {
        let _stop = StopOnExit(self);
        loop {
            let board = self.board();
            if self.is_stopped() {
                return;
            }
            let mut board = self.wait(&self.ended, board);
            let in_use = board.in_use;
            board.budget.observe(Instant::now(), self.gauge.network_bytes(), in_use);
            drop(board);
            self.changed.notify_all();
            self.gauge.report(control);
        }
    }

    fn work(&'a self) {
        let _stop = StopOnExit(self);
        while let Some(task) = self.next_task() {
            let done = match task {
                Task::Open(job) => self.open(job),
                Task::Range(task) => self.fetch_range(task),
            };
            if let Err(error) = done {
                // Whoever was only stopped by another's failure has nothing to add.
                if error.kind() != ErrorKind::Cancelled {
                    self.board().failure.get_or_insert(error);
                }
                return;
            }
        }
    }

    fn next_task(&self) -> Option<Task> {
        let mut board = self.board();
        while !self.is_stopped() && !board.is_done() {
            match board.next_task(self.hub.rate_limit().get()) {
                Some(task) => return Some(task),
                None => board = self.wait(&self.changed, board),
            }
        }
        None
    }

    /// For the writer's calls. Their progress goes to the gauge.
    fn control(&self, job: usize) -> Control<'_> {
        Control::new().with_cancel(&self.stop).with_lock_timeout(self.lock_timeout).with_progress(move |progress| {
            self.gauge.enter(job, progress.phase);
            if progress.found_bytes > 0 {
                self.gauge.found(job, progress.found_bytes);
            }
        })
    }

    fn file(&self, job: usize, path: usize) -> (Destination, Content) {
        let (Order { stored_as, commit, .. }, job) = (self.order, &self.order.jobs[job]);
        (
            Destination::new(stored_as, commit, job.paths[path]),
            Content { stays_in_repo: job.stays_in_repo, ..job.content.clone() },
        )
    }

    fn session(&self, job: usize, path: usize, cancel: &Cancel) -> Result<(Session<'a>, url::Url)> {
        let path = self.order.jobs[job].paths[path];
        let subject = Subject { path: Some(path), ..self.order.subject };
        let session = self.hub.session(subject, &Control::new().with_cancel(cancel))?;
        session.file_url(self.order.commit.as_str(), path).map(|url| (session, url))
    }

    fn open(&self, job: usize) -> Result<()> {
        let ((file, content), overwrites) = (self.file(job, 0), self.order.force);
        let turn = if overwrites { None } else { self.hub.cache().take_turn(&file, &content, &self.control(job)) };
        self.go_on(Step { job, path: 0, overwrites, is_second_try: false, is_pieced: false, turn })
    }

    /// Stores the job's paths from `step` on, until one needs ranges. That one goes on the board.
    fn go_on(&self, mut step: Step) -> Result<()> {
        let job = &self.order.jobs[step.job];
        while step.path < job.paths.len() {
            let stored = match self.begin(&mut step) {
                Ok(Some(writer)) if job.is_ranged() && writer.held().bytes() < writer.size() => {
                    self.gauge.enter(step.job, Phase::Downloading);
                    self.board().add_file(step, writer);
                    self.changed.notify_all();
                    return Ok(());
                }
                Ok(Some(mut writer)) => self.stream(&mut step, &mut writer).and_then(|()| self.commit(&step, writer)),
                other => other.map(drop),
            };
            self.settle(&mut step, stored)?;
        }
        self.gauge.finish(step.job);
        drop(step);
        self.board().end_job();
        self.changed.notify_all();
        Ok(())
    }

    /// `None` when the cache had the content.
    fn begin(&self, step: &mut Step) -> Result<Option<Writer>> {
        let ((file, content), cache, control) =
            (self.file(step.job, step.path), self.hub.cache(), self.control(step.job));
        let writer = match step.overwrites {
            true => cache.begin_overwrite(&file, &content, &control)?,
            false => match cache.begin_write(&file, &content, &control)? {
                Begin::Cached(_) => return Ok(None),
                Begin::Writer(writer) => *writer,
            },
        };
        let held = writer.held().bytes();
        step.is_pieced = held > 0;
        self.gauge.found(step.job, held);
        Ok(Some(writer))
    }

    fn commit(&self, step: &Step, writer: Writer) -> Result<()> {
        self.gauge.enter(step.job, Phase::Verifying);
        writer.commit(&self.control(step.job)).map(drop)
    }

    /// Moves on to the next path, or to a second try at this one.
    fn settle(&self, step: &mut Step, stored: Result<()>) -> Result<()> {
        let path = self.order.jobs[step.job].paths[step.path];
        match stored {
            Ok(()) => (step.overwrites, step.turn) = (false, None),
            // The fault may lie in the part that an earlier download or reply left.
            Err(error)
                if error.kind() == ErrorKind::Mismatch
                    && error.path().is_some()
                    && step.is_pieced
                    && !step.is_second_try =>
            {
                (step.overwrites, step.is_second_try) = (true, true);
                return Ok(());
            }
            Err(error) if is_about_name(&error, path) => self.board().unstored.push((path.clone(), error)),
            Err(error) => return Err(error),
        }
        step.path += 1;
        Ok(())
    }

    /// Fetches the rest of a small file with one request.
    fn stream(&self, step: &mut Step, writer: &mut Writer) -> Result<()> {
        if writer.offset() == writer.size() {
            return Ok(());
        }
        let mut board = self.board();
        board.queued += 1;
        while board.in_use >= board.budget.limit && !self.is_stopped() {
            board = self.wait(&self.changed, board);
        }
        (board.queued, board.in_use) = (board.queued - 1, board.in_use + 1);
        drop(board);
        self.gauge.enter(step.job, Phase::Downloading);
        let filled = self.session(step.job, step.path, &self.stop).and_then(|(session, url)| {
            let watcher = transfer::Watcher {
                rate: self.hub.rate_limit(),
                restarted_at: &|offset| self.gauge.found(step.job, offset),
                received: &|bytes, new| self.gauge.received(step.job, bytes, new),
                failed: &|failure| self.note_objection(&mut self.board(), failure),
            };
            transfer::fill(&session, &url, writer, &watcher)
        });
        self.board().in_use -= 1;
        self.changed.notify_all();
        filled.map(|is_pieced| step.is_pieced |= is_pieced)
    }

    fn note_objection(&self, board: &mut Board, failure: &Failure) {
        if matches!(failure, Failure::Transient(transient) if transient.is_objection) {
            board.budget.back_off(Instant::now(), board.in_use);
        }
    }

    fn fetch_range(&self, task: RangeTask) -> Result<()> {
        let (session, url) = self.session(task.job, task.path, &task.claim.stop)?;
        let gained = std::cell::Cell::new(0);
        let received = self.request_range(&session, &url, &task, &|bytes, new| {
            gained.set(gained.get() + new);
            self.gauge.received(task.job, bytes, new);
        });
        let (mut board, is_received) = (self.board(), received.is_ok());
        received.as_ref().err().inspect(|failure| self.note_objection(&mut board, failure));
        if let Some(file) = board.file(task.job) {
            let is_first_to_fail = file.failures == task.failures_before;
            if gained.get() > 0 {
                file.failures = 0;
            }
            match received {
                Ok(()) => {}
                // Other connections take over.
                Err(Failure::Final(error)) if error.kind() == ErrorKind::Cancelled && !self.is_stopped() => {}
                Err(failure) => {
                    let failures = if is_first_to_fail { file.failures } else { file.failures.saturating_sub(1) };
                    let pause = Backoff::after(&session, failures).pause_after(failure)?;
                    (file.failures, file.step.is_pieced) = (failures + 1, true);
                    if gained.get() < WORTHWHILE_BYTES {
                        file.pauses_until = file.pauses_until.max(Instant::now() + pause);
                    }
                }
            }
        }
        // Its connection is back in the pool before the next range is handed out.
        drop(session);
        let is_measure = is_received && task.claim.received.load(Relaxed) > 0;
        let whole = board.release(task, is_measure);
        drop(board);
        self.changed.notify_all();
        let Some((mut step, writer)) = whole else { return Ok(()) };
        let stored = self.commit(&step, writer);
        self.settle(&mut step, stored).and_then(|()| self.go_on(step))
    }

    fn request_range(
        &self,
        session: &Session,
        url: &url::Url,
        task: &RangeTask,
        count: &dyn Fn(u64, u64),
    ) -> Attempt<()> {
        let RangeTask { job, claim, writer, signed, .. } = task;
        let answer = range::ask(session, url, signed.as_ref(), claim, writer.size())?;
        if let Some(file) = self.board().file(*job) {
            // The token reaches the Hub behind a mirror only by way of the mirror's redirect.
            let place = if session.settings.is_hub(answer.url()) { url } else { answer.url() };
            file.signed = Some(place.clone()).filter(|_| !answer.is_whole_file());
        }
        self.changed.notify_all();
        // Only a connection that asked alone may take the whole file.
        if answer.is_whole_file() && signed.is_some() {
            return Err(Failure::transient(format!("{} stopped serving ranges", super::failure::origin(answer.url()))));
        }
        range::receive(session, answer, claim, writer, self.hub.rate_limit(), count)
    }
}

fn is_about_name(error: &Error, path: &RepoPath) -> bool {
    path.require_storable().is_err()
        || error.kind() == ErrorKind::AlreadyExists
        || error.os_error().is_some_and(fs::refuses_name)
}
