//! Who fetches what next: the files and ranges of one download, under one limit on connections.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use url::Url;

use super::arriving::Offer;
use super::connection_limit::ConnectionLimit;
use super::difference::transfer::Rounds;
use super::item::{Item, LARGEST_SINGLE_REQUEST};
use super::range::RangeClaim;
use crate::base::control::Cancel;
use crate::base::error::Error;
use crate::base::ranges::RangeSet;
use crate::base::repo_path::RepoPath;
use crate::write::waiting::ContentLock;
use crate::write::writer::Writer;

pub const SMALLEST_RANGE: u64 = 1 << 20;
const LARGEST_RANGE: u64 = 64 << 20;
/// A range should take about this long, so that the wait for its reply counts little.
const SECONDS_A_RANGE: f64 = 2.0;
/// At the end, a connection that is this many times slower than the usual one loses its range.
const SLOWNESS: f64 = 3.0;
const TIME_TO_PROVE: Duration = Duration::from_millis(500);
/// When all connections are slow, taking over helps nobody.
const TAKEOVERS_IN_A_ROW: u32 = 2;

/// How far an item has come.
pub struct Step {
    pub item: usize,
    /// The index of the path that is being stored.
    pub path: usize,
    /// Whether what the cache holds of the content is to be ignored.
    pub overwrites: bool,
    pub is_second_try: bool,
    /// Whether its bytes come from more than one try, so that a wrong hash may be an earlier try's fault.
    pub has_earlier_bytes: bool,
    pub content_lock: Option<ContentLock>,
    /// The index of the mirror that is asked. `None` is the endpoint.
    pub mirror: Option<usize>,
    /// The last mirror that has given bytes to this try.
    pub mirror_used: Option<usize>,
    /// For those who read the file as it arrives.
    pub offer: Option<Arc<Offer>>,
    pub rounds: Rounds,
    /// Where the Hub led. Until a reply shows that ranges are served, it is `None`, and one connection asks alone.
    pub signed: Option<Url>,
}

/// A file that is being fetched in ranges.
pub struct OpenFile {
    pub step: Step,
    writer: Arc<Writer>,
    claims: Vec<Arc<RangeClaim>>,
    /// The ranges of this round.
    wanted: RangeSet,
    /// Failures in a row. Those that happen together count once.
    pub failures: u32,
    pub pauses_until: Instant,
    unclaimed: RangeSet,
}

impl OpenFile {
    fn refresh(&mut self) {
        let mut taken = self.writer.held();
        self.claims.iter().for_each(|claim| taken.insert(claim.start..claim.end));
        self.unclaimed = self.wanted.without(&taken);
    }

    /// Goes on with the next source. Its first request asks alone.
    pub fn turn_to(&mut self, mirror: Option<usize>) {
        (self.step.mirror, self.step.signed, self.failures, self.pauses_until) = (mirror, None, 0, Instant::now());
        self.claims.iter().for_each(|claim| claim.stop.cancel());
    }

    fn has_room(&self) -> bool {
        self.unclaimed.bytes() > 0 && (self.step.signed.is_some() || self.claims.is_empty())
    }
}

/// One range, with what its worker needs.
pub struct RangeTask {
    pub item: usize,
    pub path: usize,
    pub claim: Arc<RangeClaim>,
    pub writer: Arc<Writer>,
    pub signed: Option<Url>,
    pub failures_before: u32,
    pub mirror: Option<usize>,
    pub offer: Option<Arc<Offer>>,
}

pub enum Task {
    Open(usize),
    Range(RangeTask),
}

pub struct Schedule {
    pub connections: ConnectionLimit,
    /// Connections in use, and workers with a small file that wait for one.
    pub in_use: usize,
    pub queued: usize,
    large: VecDeque<(usize, u64)>,
    small: VecDeque<usize>,
    /// Items that have begun and not ended.
    begun: usize,
    most_begun: usize,
    /// The threads that are running. Each stands for one open file in the budget.
    pub workers: usize,
    stop: Cancel,
    files: Vec<OpenFile>,
    /// Bytes a second of one connection, once a range has ended.
    usual_speed: Option<f64>,
    takeovers: u32,
    pub failure: Option<Error>,
    pub unstored: Vec<(RepoPath, Error)>,
}

impl Schedule {
    pub fn new(items: &[Item], connections: ConnectionLimit, most_begun: usize, stop: &Cancel) -> Self {
        let of_kind = |is_ranged| items.iter().enumerate().filter(move |(_, item)| item.is_ranged() == is_ranged);
        Self {
            connections,
            in_use: 0,
            queued: 0,
            large: of_kind(true).map(|(index, item)| (index, item.content.size)).collect(),
            small: of_kind(false).map(|(index, _)| index).collect(),
            begun: 0,
            most_begun,
            workers: 0,
            stop: stop.clone(),
            files: Vec::new(),
            usual_speed: None,
            takeovers: 0,
            failure: None,
            unstored: Vec::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.begun == 0 && self.large.is_empty() && self.small.is_empty()
    }

    /// `None` when there is nothing to do right now.
    pub fn next_task(&mut self, rate_limit: Option<u64>) -> Option<Task> {
        if self.in_use + self.queued >= self.connections.current {
            return None;
        }
        let now = Instant::now();
        let ready = |file: &OpenFile| file.has_room() && file.pauses_until <= now;
        // A file whose lock we hold must get on, whatever the other workers are waiting for.
        let neglected = self.files.iter().position(|file| ready(file) && file.claims.is_empty());
        let with_room = self.files.iter().position(ready);
        let most_begun = self.most_begun.min(self.workers);
        if neglected.is_none() && self.begun < most_begun {
            // Small files mostly wait for replies, so they go along with the large ones and not after them.
            let is_large_due = self.begun == 0 || (with_room.is_none() && self.small.is_empty());
            let is_paused = self.files.iter().any(|file| file.pauses_until > now);
            let large = |schedule: &mut Self| schedule.large.pop_front().map(|(item, _)| item);
            let item = match is_large_due || (self.files.is_empty() && self.begun + 1 == most_begun) {
                _ if is_paused => None,
                true => large(self).or_else(|| self.small.pop_front()),
                false => self.small.pop_front(),
            };
            if let Some(item) = item {
                self.begun += 1;
                return Some(Task::Open(item));
            }
        }
        match neglected.or(with_room) {
            Some(index) => Some(Task::Range(self.claim(index, rate_limit))),
            None => rate_limit.is_none().then(|| self.take_over()).and(None),
        }
    }

    fn claim(&mut self, index: usize, rate_limit: Option<u64>) -> RangeTask {
        let unclaimed = self.files.iter().map(|file| file.unclaimed.bytes());
        let ahead = unclaimed.chain(self.large.iter().take(self.most_begun).map(|(_, size)| *size));
        // Ranges shrink towards the end, so that all connections finish together, and little is left to hash.
        let share = ahead.fold(0, u64::saturating_add) / (2 * self.connections.current) as u64;
        let timely = self.usual_speed.map_or(LARGEST_SINGLE_REQUEST, |speed| (speed * SECONDS_A_RANGE) as u64);
        let length = timely.min(share).min(rate_limit.unwrap_or(u64::MAX)).clamp(SMALLEST_RANGE, LARGEST_RANGE);
        let file = &mut self.files[index];
        let gap = file.unclaimed.ranges().next().unwrap_or_default();
        let claim = Arc::new(RangeClaim::new(gap.start, gap.end.min(gap.start.saturating_add(length)), &self.stop));
        file.claims.push(claim.clone());
        file.refresh();
        self.in_use += 1;
        let Step { item, path, mirror, offer, signed, .. } = &file.step;
        RangeTask {
            item: *item,
            path: *path,
            claim,
            writer: file.writer.clone(),
            signed: signed.clone(),
            failures_before: file.failures,
            mirror: *mirror,
            offer: offer.clone(),
        }
    }

    /// Stops a connection that would hold up the end. Its worker then gives its range back.
    fn take_over(&mut self) {
        let Some(usual) = self.usual_speed.filter(|_| self.takeovers < TAKEOVERS_IN_A_ROW) else { return };
        let is_slow = |claim: &&Arc<RangeClaim>| {
            let fair_time = TIME_TO_PROVE.as_secs_f64().max(1.5 * SMALLEST_RANGE as f64 / usual);
            !claim.stop.is_cancelled()
                && claim.began.elapsed().as_secs_f64() > fair_time
                && claim.speed() * SLOWNESS < usual
        };
        let with_ranges = self.files.iter().filter(|file| file.step.signed.is_some());
        if let Some(slow) = with_ranges.flat_map(|file| &file.claims).find(is_slow) {
            slow.stop.cancel();
            self.takeovers += 1;
        }
    }

    pub fn add_file(&mut self, step: Step, writer: Writer, wanted: RangeSet) {
        let (writer, claims, unclaimed) = (Arc::new(writer), Vec::new(), RangeSet::default());
        let mut file = OpenFile { step, writer, claims, wanted, failures: 0, pauses_until: Instant::now(), unclaimed };
        file.refresh();
        self.files.push(file);
    }

    pub fn file(&mut self, item: usize) -> Option<&mut OpenFile> {
        self.files.iter_mut().find(|file| file.step.item == item)
    }

    /// Ends a range. If that was the round's last, the file is given back.
    pub fn release(&mut self, task: RangeTask, is_received: bool) -> Option<(Step, Writer)> {
        let RangeTask { item, claim, writer, .. } = task;
        drop(writer);
        self.in_use -= 1;
        if is_received && claim.end - claim.start >= SMALLEST_RANGE {
            let speed = claim.speed();
            (self.usual_speed, self.takeovers) =
                (Some(self.usual_speed.map_or(speed, |usual| (3.0 * usual + speed) / 4.0)), 0);
        }
        let index = self.files.iter().position(|file| file.step.item == item)?;
        let file = &mut self.files[index];
        file.claims.retain(|other| !Arc::ptr_eq(other, &claim));
        file.refresh();
        if !file.claims.is_empty() || file.unclaimed.bytes() > 0 {
            return None;
        }
        let OpenFile { step, writer, .. } = self.files.remove(index);
        Some((step, Arc::into_inner(writer)?))
    }

    pub fn end_item(&mut self) {
        self.begun -= 1;
    }
}
