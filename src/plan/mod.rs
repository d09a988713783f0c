//! Plan, then execute: the shape of every call that removes or replaces something.

mod item;
mod journal;
mod ledger;

pub use item::{Action, Item, ItemKind, Reason};
pub(crate) use journal::{Journal, Outcome, Spared, unchanged};
pub(crate) use ledger::{Freed, Ledger};

use crate::mend::{Fixes, Shares};
use crate::{Control, Result, Scan, delete};

/// What execution needs besides the items.
#[derive(Debug)]
pub(crate) enum Work {
    Removal,
    Repair(Fixes),
    Dedupe(Shares),
}

/// What would change, and why. Making one writes nothing, and it never changes.
#[derive(Debug)]
pub struct Plan {
    scan: Scan,
    items: Vec<Item>,
    work: Work,
    max_size: Option<u64>,
}

impl Plan {
    pub(crate) fn new(scan: Scan, items: Vec<Item>, work: Work) -> Self {
        Self { scan, items, work, max_size: None }
    }

    pub(crate) fn with_cap(self, max_size: Option<u64>) -> Self {
        Self { max_size, ..self }
    }

    /// What changes and what is spared.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Whether executing it would change anything.
    pub fn has_changes(&self) -> bool {
        self.items.iter().any(Item::is_change)
    }

    /// The bytes that it frees: those of blobs, copies, shared files and partial downloads, and not of refs or trees.
    pub fn freed_bytes(&self) -> u64 {
        self.items.iter().map(|item| item.freed_bytes).sum()
    }

    /// What [`Scan::size_on_disk`] will be afterwards.
    pub fn size_after(&self) -> u64 {
        self.scan.size_on_disk().saturating_sub(self.items.iter().map(|item| item.shrinkage).sum())
    }

    /// False when a size cap was asked for, and all that may go is not enough.
    pub fn meets_cap(&self) -> bool {
        self.max_size.is_none_or(|max_size| self.size_after() <= max_size)
    }

    /// The scan that it was made from.
    pub fn scan(&self) -> &Scan {
        &self.scan
    }

    /// Checks each item again under locks, and does what is still safe. Nothing that the plan does not list changes.
    ///
    /// An item that fails is reported, and the rest goes on. Cancelling once the work has begun gives a report too.
    pub fn execute(&self, control: &Control) -> Result<Report> {
        control.cancel.check()?;
        let mut journal = Journal::new(&self.items, control);
        match &self.work {
            _ if !self.has_changes() => {}
            Work::Removal => delete::execute(&self.scan, &mut journal)?,
            Work::Repair(fixes) => fixes.execute(&self.scan.cache, &mut journal),
            Work::Dedupe(shares) => shares.execute(&self.scan.cache, &mut journal),
        }
        Ok(journal.into_report())
    }
}

/// What executing a plan did.
#[derive(Clone, Debug)]
pub struct Report {
    items: Vec<Item>,
}

impl Report {
    /// The plan's items in the same order. One that was not done is [`Action::Keep`], with the reason.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The bytes that were really freed.
    pub fn freed_bytes(&self) -> u64 {
        self.items.iter().map(|item| item.freed_bytes).sum()
    }

    /// How many items are [`Reason::Failed`].
    pub fn failure_count(&self) -> usize {
        self.items.iter().filter(|item| item.reason == Reason::Failed).count()
    }

    /// Whether a cancel left items undone. Planning and executing again finishes the job.
    pub fn is_cancelled(&self) -> bool {
        self.items.iter().any(|item| item.reason == Reason::Cancelled)
    }
}
