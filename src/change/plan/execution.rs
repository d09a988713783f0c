//! The outcome of each item while a plan is executed.

use std::fmt::Display;
use std::path::Path;

use super::item::{Item, Reason};
use crate::base::control::{Control, Progress};
use crate::base::error::{Error, ErrorKind, Result};

/// Why a step was not taken.
#[derive(Clone, Debug)]
pub(crate) struct Spared {
    pub reason: Reason,
    pub detail: String,
    /// Whether the user lacks the right, so that trying again will not help.
    pub is_refusal: bool,
}

impl Spared {
    pub fn because(reason: Reason, detail: impl Display) -> Self {
        Self { reason, detail: detail.to_string(), is_refusal: false }
    }

    pub fn used_by(link: &Path) -> Self {
        Self::because(Reason::InUse, format_args!("{} leads to it", link.display()))
    }

    pub fn no_manifest() -> Self {
        Self::because(Reason::NoManifest, "its users are not known; repair the cache first")
    }

    pub fn apply_to(self, item: Item) -> Item {
        item.kept(self.reason, self.detail)
    }
}

impl From<Reason> for Spared {
    fn from(reason: Reason) -> Self {
        Self::because(reason, "")
    }
}

impl From<Error> for Spared {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Busy => Self::because(Reason::Busy, error),
            ErrorKind::Cancelled => Reason::Cancelled.into(),
            kind => Self { is_refusal: kind == ErrorKind::PermissionDenied, ..Self::because(Reason::Failed, error) },
        }
    }
}

/// The result of a step: by default, the bytes that it freed.
pub(crate) type Outcome<T = u64> = Result<T, Spared>;

pub(crate) struct Execution<'a> {
    pub items: &'a [Item],
    pub control: &'a Control<'a>,
    outcomes: Vec<Option<Outcome>>,
    progress: Progress,
    /// Off for work that counts something better than its items.
    pub is_reporting: bool,
}

impl<'a> Execution<'a> {
    pub fn new(items: &'a [Item], control: &'a Control<'a>) -> Self {
        let total_items = items.iter().filter(|item| item.is_change()).count() as u64;
        let total_bytes = items.iter().map(|item| item.freed_bytes).sum();
        let progress = Progress { total_items, total_bytes, ..Progress::default() };
        control.report(progress);
        Self { items, control, outcomes: vec![None; items.len()], progress, is_reporting: true }
    }

    pub fn is_cancelled(&self) -> bool {
        self.control.cancel.is_cancelled()
    }

    pub fn outcome(&self, index: usize) -> Option<&Outcome> {
        self.outcomes[index].as_ref()
    }

    /// A later outcome replaces an earlier one.
    pub fn record(&mut self, index: usize, outcome: Outcome) {
        let freed = outcome.as_ref().map_or(0, |freed| *freed);
        self.progress.done_bytes = self.progress.total_bytes.min(self.progress.done_bytes + freed);
        self.progress.done_items += u64::from(self.outcomes[index].replace(outcome).is_none());
        if self.is_reporting {
            self.control.report(self.progress);
        }
    }

    /// Takes a step, unless the call is cancelled.
    pub fn attempt(&mut self, index: usize, step: impl FnOnce(&'a Item) -> Outcome) {
        if !self.is_cancelled() {
            self.record(index, step(&self.items[index]));
        }
    }

    pub fn into_items(self) -> Vec<Item> {
        let settle = |(item, outcome): (&Item, Option<Outcome>)| match outcome {
            _ if !item.is_change() => item.clone(),
            Some(Ok(freed_bytes)) => Item { freed_bytes, ..item.clone() },
            Some(Err(spared)) => spared.apply_to(item.clone()),
            None => item.clone().kept(Reason::Cancelled, ""),
        };
        self.items.iter().zip(self.outcomes).map(settle).collect()
    }
}
