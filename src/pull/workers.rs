//! Storing the files of one download on several threads, each from the first source that has it.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::budget::{Budget, Permit};
use super::connection_limit::ConnectionLimit;
use super::difference::old_files::OldFiles;
use super::difference::transfer::{self, Rounds, Surroundings};
use super::failure::{Attempt, Failure, Subject};
use super::item::{Item, LARGEST_SINGLE_REQUEST};
use super::mirror::{Mirror, MirrorRequest};
use super::retry::Backoff;
use super::schedule::{RangeTask, SMALLEST_RANGE, Schedule, Step, Task};
use super::session::Session;
use super::tracker::Tracker;
use super::{range, stream};
use crate::base::control::{Cancel, Control, Phase};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::{Commit, EtagKind};
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::base::threads::{locked, with_workers};
use crate::fs;
use crate::read::cache::Cache;
use crate::write::begin::Begin;
use crate::write::candidates::Candidates;
use crate::write::content::{Content, Destination};
use crate::write::writer::Writer;

/// How often a thread that has nothing to do looks again.
const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// A range that is cut after this many bytes is asked for again at once.
const WORTHWHILE_BYTES: u64 = 64 << 10;

/// What is to be stored, where it goes, and where it may come from.
pub struct Order<'a> {
    pub session: &'a Session<'a>,
    pub cache: &'a Cache,
    pub stored_as: &'a Repo,
    pub commit: &'a Commit,
    pub items: &'a [Item<'a>],
    pub candidates: &'a Candidates,
    pub old_files: Option<&'a OldFiles<'a>>,
    pub overwrites: bool,
    /// If not, a file that needs bytes is left out.
    pub may_fetch: bool,
    /// Whether others may read the files as they arrive.
    pub is_passed_on: bool,
}

struct Workers<'a> {
    order: Order<'a>,
    /// Each item's row in the tracker.
    rows: Vec<usize>,
    /// Set when the caller cancels, a worker fails or all is done.
    stop: Cancel,
    schedule: Mutex<Schedule>,
    changed: Condvar,
    ended: Condvar,
}

/// Gives the files that this system cannot store under their names. Any other failure stops all.
pub fn store_all(order: Order) -> Result<Vec<(RepoPath, Error)>> {
    let Session { call, settings, .. } = order.session;
    let (budget, is_slowed) = (&call.hub.0.budget, settings.rate_limit.get().is_some());
    let connections = ConnectionLimit::new(budget.workers.most, settings.workers, is_slowed, Instant::now());
    let stop = call.cancel.child();
    let workers = Workers {
        rows: call.tracker.expect(order.items.iter().map(|item| (order.stored_as, item.files[0]))),
        schedule: Mutex::new(Schedule::new(order.items, connections, settings.workers, &stop)),
        order,
        stop,
        changed: Condvar::new(),
        ended: Condvar::new(),
    };
    let _counted = budget.transferring.try_take();
    with_workers(|permit| workers.work(permit), |start| workers.supervise(start));
    call.tracker.close_files();
    let mut schedule = workers.schedule();
    match schedule.failure.take() {
        Some(failure) => Err(failure),
        None if schedule.is_done() => {
            transfer::tell_saving(call, &workers.rows);
            Ok(std::mem::take(&mut schedule.unstored))
        }
        None => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
    }
}

/// Stops the download when its thread panics.
struct StopOnPanic<'a>(&'a Cancel);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}

impl<'a> Workers<'a> {
    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        locked(&self.schedule)
    }

    fn tracker(&self) -> &Tracker {
        &self.order.session.call.tracker
    }

    fn budget(&self) -> &Budget {
        &self.order.session.call.hub.0.budget
    }

    fn wait<'g>(&self, on: &Condvar, schedule: MutexGuard<'g, Schedule>) -> MutexGuard<'g, Schedule> {
        on.wait_timeout(schedule, LOOK_INTERVAL).unwrap_or_else(PoisonError::into_inner).0
    }

    /// Starts as many workers as are of use and as the handle's budget has free, and measures what they achieve.
    fn supervise(&self, start: &mut dyn FnMut(Permit) -> bool) {
        let _stop = StopOnPanic(&self.stop);
        let at_once = |item: &Item| if item.is_ranged() { item.content.size.div_ceil(SMALLEST_RANGE) } else { 1 };
        let useful = self.order.items.iter().map(at_once).fold(0, u64::saturating_add);
        let mut schedule = self.schedule();
        while !self.stop.is_cancelled() && !schedule.is_done() {
            while (schedule.workers as u64) < useful.min(self.budget().fair_share() as u64)
                && let Some(permit) = self.budget().workers.try_take()
            {
                if !start(permit) {
                    if schedule.workers == 0 {
                        schedule.failure =
                            Some(self.order.session.subject.error(ErrorKind::Io, "no thread can be started"));
                        return;
                    }
                    break;
                }
                schedule.workers += 1;
            }
            schedule = self.wait(&self.ended, schedule);
            let in_use = schedule.in_use;
            schedule.connections.observe(Instant::now(), self.tracker().progress().network_bytes, in_use);
        }
        self.changed.notify_all();
    }

    fn work(&self, _permit: Permit) {
        let _stop = StopOnPanic(&self.stop);
        while let Some(task) = self.next_task() {
            let done = match task {
                Task::Open(item) => self.open(item),
                Task::Range(task) => self.fetch_range(task),
            };
            if let Err(error) = done {
                // Whoever was only stopped by another's failure has nothing to add.
                if error.kind() != ErrorKind::Cancelled {
                    self.schedule().failure.get_or_insert(error);
                }
                self.stop.cancel();
            }
        }
        self.ended.notify_all();
    }

    /// `None` at the end, and for a worker that another pull is owed. A pull always keeps its last one.
    fn next_task(&self) -> Option<Task> {
        let mut schedule = self.schedule();
        while !self.stop.is_cancelled() && !schedule.is_done() && schedule.workers <= self.budget().fair_share() {
            match schedule.next_task(self.order.session.settings.rate_limit.get()) {
                Some(task) => return Some(task),
                None => schedule = self.wait(&self.changed, schedule),
            }
        }
        schedule.workers -= 1;
        None
    }

    /// For the writer's calls. Their progress goes to the tracker.
    fn control(&self, item: usize) -> Control<'_> {
        self.order.session.call.control().with_cancel(&self.stop).with_file_progress(move |progress, _| {
            let phase = if progress.phase == Phase::Working { Phase::Checking } else { progress.phase };
            self.tracker().enter(self.rows[item], phase);
            if progress.found_bytes > 0 {
                self.tracker().found(self.rows[item], progress.found_bytes);
            }
        })
    }

    fn file(&self, item: usize, path: usize) -> (Destination, &Content) {
        let Item { files, content, .. } = &self.order.items[item];
        (Destination::new(self.order.stored_as, self.order.commit, &files[path].path), content)
    }

    fn mirrors(&self) -> &'a [Mirror] {
        &self.order.session.call.hub.0.mirrors
    }

    /// The first usable mirror from `start` on. Only a hash can judge one, and one that stands in for the endpoint has
    /// no other before it.
    fn next_mirror(&self, item: usize, start: usize) -> Option<usize> {
        let may_ask =
            self.order.items[item].content.etag.kind() != EtagKind::Opaque && !self.order.session.settings.is_mirror;
        (start..self.mirrors().len()).find(|index| may_ask && self.mirrors()[*index].is_usable())
    }

    /// Gives the source to turn to after a mirror's failure. One of the disk, or a cancel, is passed on.
    fn after_mirror(&self, item: usize, mirror: usize, error: Error) -> Result<Option<usize>> {
        if error.kind() == ErrorKind::Cancelled || (error.path().is_some() && error.kind() != ErrorKind::Mismatch) {
            return Err(error);
        }
        self.order.session.call.blame(&self.mirrors()[mirror], &error);
        Ok(self.next_mirror(item, mirror + 1))
    }

    fn session(
        &self,
        item: usize,
        path: usize,
        mirror: Option<usize>,
        cancel: &Cancel,
    ) -> Result<(Session<'a>, url::Url)> {
        let path = &self.order.items[item].files[path].path;
        let subject = Subject { path: Some(path), ..self.order.session.subject };
        let mut session = Session { cancel: cancel.clone(), ..self.order.session.about(subject) };
        if let Some(mirror) = mirror.map(|index| &self.mirrors()[index]) {
            (session.settings, session.to_mirror) = (&mirror.settings, Some(MirrorRequest::new(mirror)));
        }
        session.file_url(self.order.commit.as_str(), path).map(|url| (session, url))
    }

    fn open(&self, item: usize) -> Result<()> {
        let ((file, content), Order { overwrites, may_fetch, cache, session, .. }) = (self.file(item, 0), &self.order);
        // A download for another repo that has stopped is waited for no longer than a server would be.
        let control =
            self.control(item).with_lock_timeout(session.settings.download_timeout.min(session.call.lock_timeout));
        let content_lock = (*may_fetch && !overwrites).then(|| cache.lock_content(&file, content, &control)).flatten();
        let overwrites = *overwrites;
        self.go_on(Step {
            item,
            path: 0,
            overwrites,
            is_second_try: false,
            has_earlier_bytes: false,
            content_lock,
            mirror: self.next_mirror(item, 0),
            mirror_used: None,
            offer: None,
            rounds: Rounds::default(),
            signed: None,
        })
    }

    /// Stores the item's paths from `step` on, until one needs ranges. That one goes on the schedule.
    fn go_on(&self, mut step: Step) -> Result<()> {
        let item = &self.order.items[step.item];
        while step.path < item.files.len() {
            let stored = match self.begin(&mut step) {
                Ok(Some(writer)) if !self.order.may_fetch && writer.held().bytes() < writer.size() => Ok(()),
                Ok(Some(writer)) if item.is_ranged() && writer.held().bytes() < writer.size() => {
                    self.tracker().enter(self.rows[step.item], Phase::Downloading);
                    if self.order.is_passed_on {
                        let (arrivals, path) = (&self.order.session.call.arrivals, &item.files[step.path].path);
                        step.offer = Some(Arc::new(arrivals.begin(path, writer.open_again()?, writer.size())));
                    }
                    return self.next_round(step, writer);
                }
                Ok(Some(mut writer)) => match (self.stream(&mut step, &mut writer), step.mirror) {
                    (Err(error), Some(mirror)) => {
                        step.mirror = self.after_mirror(step.item, mirror, error)?;
                        continue;
                    }
                    (streamed, _) => streamed.and_then(|()| self.commit(&step, writer)),
                },
                other => other.map(drop),
            };
            self.settle(&mut step, stored)?;
        }
        self.tracker().finish_file(self.rows[step.item]);
        drop(step);
        self.schedule().end_item();
        self.changed.notify_all();
        Ok(())
    }

    /// Puts the ranges that the file needs next on the schedule or, with none, commits it.
    fn next_round(&self, mut step: Step, mut writer: Writer) -> Result<()> {
        let item = &self.order.items[step.item];
        let around = Surroundings {
            old_files: self.order.old_files.filter(|_| !step.overwrites && item.content.size > LARGEST_SINGLE_REQUEST),
            name: &item.files[step.path].path,
            tracker: self.tracker(),
            row: self.rows[step.item],
            control: &self.control(step.item),
        };
        if let Some(wanted) = step.rounds.next(&mut writer, &around)? {
            self.tracker().enter(self.rows[step.item], Phase::Downloading);
            self.schedule().add_file(step, writer, wanted);
            self.changed.notify_all();
            return Ok(());
        }
        let stored = self.commit(&step, writer);
        self.settle(&mut step, stored).and_then(|()| self.go_on(step))
    }

    /// `None` when a whole file on this machine had the content. Otherwise the writer has what a partial held.
    fn begin(&self, step: &mut Step) -> Result<Option<Writer>> {
        let ((file, content), cache, control) =
            (self.file(step.item, step.path), self.order.cache, self.control(step.item));
        let writer = match step.overwrites {
            true => cache.begin_overwrite(&file, content, &control)?,
            false => match cache.begin_from(self.order.candidates, &file, content, &control)? {
                Begin::Cached(_) => return Ok(None),
                Begin::Writer(writer) => *writer,
            },
        };
        let held = writer.held().bytes();
        step.has_earlier_bytes = held > 0;
        self.tracker().found(self.rows[step.item], held);
        Ok(Some(writer))
    }

    fn commit(&self, step: &Step, writer: Writer) -> Result<()> {
        self.tracker().enter(self.rows[step.item], Phase::Verifying);
        writer.commit(&self.control(step.item))?;
        step.offer.iter().for_each(|offer| offer.pass());
        Ok(())
    }

    /// Moves on to the next path, or to a second try at this one.
    fn settle(&self, step: &mut Step, stored: Result<()>) -> Result<()> {
        let ((file, content), Order { cache, candidates, .. }) = (self.file(step.item, step.path), &self.order);
        let mirror_used = step.mirror_used.take();
        (step.offer, step.rounds, step.signed) = (None, Rounds::default(), None);
        match stored {
            Ok(()) => {
                (step.overwrites, step.content_lock) = (false, None);
                // Where there are no links, the item's next file is a copy of this one.
                if step.path + 1 < self.order.items[step.item].files.len() {
                    candidates.add(cache.layout().repo(&file.repo).file(&file.commit, &file.path), content);
                }
            }
            // The fault may lie in the part that an earlier download or reply left.
            Err(error)
                if error.kind() == ErrorKind::Mismatch
                    && error.path().is_some()
                    && step.has_earlier_bytes
                    && !step.is_second_try =>
            {
                (step.overwrites, step.is_second_try) = (true, true);
                return Ok(());
            }
            Err(error)
                if error.kind() == ErrorKind::Mismatch
                    && let Some(mirror) = mirror_used =>
            {
                (step.overwrites, step.mirror) = (true, self.after_mirror(step.item, mirror, error)?);
                return Ok(());
            }
            Err(error) if is_about_name(&error, &file.path) => self.schedule().unstored.push((file.path, error)),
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
        let mut schedule = self.schedule();
        schedule.queued += 1;
        while schedule.in_use >= schedule.connections.current && !self.stop.is_cancelled() {
            schedule = self.wait(&self.changed, schedule);
        }
        (schedule.queued, schedule.in_use) = (schedule.queued - 1, schedule.in_use + 1);
        drop(schedule);
        self.tracker().enter(self.rows[step.item], Phase::Downloading);
        step.mirror = step.mirror.and_then(|mirror| self.next_mirror(step.item, mirror));
        step.mirror_used = step.mirror;
        let filled = self.session(step.item, step.path, step.mirror, &self.stop).and_then(|(session, url)| {
            let observer = stream::Observer {
                restarted_at: &|offset| self.tracker().found(self.rows[step.item], offset),
                received: &|bytes, new| self.tracker().received(self.rows[step.item], bytes, new),
                failed: &|failure| self.note_objection(&session, &mut self.schedule(), failure),
            };
            stream::fill(&session, &url, writer, &observer)
        });
        self.schedule().in_use -= 1;
        self.changed.notify_all();
        filled.map(|has_earlier_bytes| step.has_earlier_bytes |= has_earlier_bytes)
    }

    fn note_objection(&self, session: &Session, schedule: &mut Schedule, failure: &Failure) {
        // A mirror that is away says nothing about how many connections the endpoint takes.
        if matches!(failure, Failure::Transient(transient) if transient.is_objection && !(transient.is_outage && session.to_mirror.is_some()))
        {
            schedule.connections.back_off(Instant::now(), schedule.in_use);
        }
    }

    fn fetch_range(&self, task: RangeTask) -> Result<()> {
        let (session, url) = self.session(task.item, task.path, task.mirror, &task.claim.stop)?;
        let gained = std::cell::Cell::new(0);
        let received = self.request_range(&session, &url, &task, &|range, new| {
            let bytes = range.end - range.start;
            gained.set(gained.get() + new);
            // Where the file had some of them already, it keeps those of another source.
            if let Some(offer) = task.offer.as_ref().filter(|_| new == bytes && !session.settings.is_mirror) {
                offer.add(range);
            }
            self.tracker().received(self.rows[task.item], bytes, new);
        });
        let (mut schedule, is_received) = (self.schedule(), received.is_ok());
        received.as_ref().err().inspect(|failure| self.note_objection(&session, &mut schedule, failure));
        if let Some(file) = schedule.file(task.item) {
            let is_first_to_fail = file.failures == task.failures_before;
            if gained.get() > 0 {
                file.failures = 0;
                file.step.mirror_used = task.mirror.or(file.step.mirror_used);
            }
            match received {
                Ok(()) => {}
                // Other connections take over.
                Err(Failure::Final(error)) if error.kind() == ErrorKind::Cancelled && !self.stop.is_cancelled() => {}
                Err(_) if task.mirror != file.step.mirror && !self.stop.is_cancelled() => {}
                Err(failure) => {
                    let failures = if is_first_to_fail { file.failures } else { file.failures.saturating_sub(1) };
                    file.step.has_earlier_bytes |= gained.get() > 0 || task.mirror.is_none();
                    match (Backoff::for_bytes(&session, failures).pause_after(failure), task.mirror) {
                        (Err(error), Some(mirror)) => file.turn_to(self.after_mirror(task.item, mirror, error)?),
                        (pause, _) => {
                            let pause =
                                if gained.get() < WORTHWHILE_BYTES { pause? } else { pause.and(Ok(Duration::ZERO))? };
                            (file.failures, file.pauses_until) =
                                (failures + 1, file.pauses_until.max(Instant::now() + pause));
                        }
                    }
                }
            }
        }
        let is_measure = is_received && task.claim.received.load(Relaxed) > 0;
        let whole = schedule.release(task, is_measure);
        drop(schedule);
        self.changed.notify_all();
        whole.map_or(Ok(()), |(step, writer)| self.next_round(step, writer))
    }

    fn request_range(
        &self,
        session: &Session,
        url: &url::Url,
        task: &RangeTask,
        count: &dyn Fn(Range<u64>, u64),
    ) -> Attempt<()> {
        let RangeTask { item, claim, writer, signed, .. } = task;
        if session.to_mirror.is_some_and(|request| !request.mirror.is_usable()) {
            return Err(session.fail(ErrorKind::Network, "the mirror has failed for another file"));
        }
        let answer = range::ask(session, url, signed.as_ref(), claim, writer.size())?;
        if let Some(file) = self.schedule().file(*item).filter(|file| file.step.mirror == task.mirror) {
            file.step.signed = answer.link(session, url);
        }
        self.changed.notify_all();
        // Only a connection that asked alone may take the whole file.
        if answer.is_whole_file() && signed.is_some() {
            return Err(Failure::transient(format!("{} stopped serving ranges", super::failure::origin(answer.url()))));
        }
        range::receive(session, answer, claim, writer.size(), &mut |offset, bytes| {
            writer.put(offset, bytes).map(|new| count(offset..offset + bytes.len() as u64, new))
        })
    }
}

fn is_about_name(error: &Error, path: &RepoPath) -> bool {
    path.require_storable().is_err()
        || error.kind() == ErrorKind::AlreadyExists
        || error.os_error().is_some_and(fs::refuses_name)
}
