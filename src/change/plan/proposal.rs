//! A plan, and the report of what executing it did.

use super::execution::Execution;
use super::item::{Item, ItemKind, Reason};
use super::removed::{Removed, Summary};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::model::ModelName;
use crate::read::scan::result::Scan;

/// One kind of plan: what executing it needs besides the items.
pub(crate) trait Work: std::fmt::Debug + Send + Sync {
    fn execute(&self, planned: &Scan, execution: &mut Execution) -> Result<()>;
}

/// What would change, and why. Making one writes nothing, and it never changes.
#[derive(Debug)]
pub struct Plan {
    scan: Scan,
    items: Vec<Item>,
    work: Box<dyn Work>,
    cap: Option<Cap>,
    summary: Summary,
    detached_bytes: u64,
}

#[derive(Clone, Copy, Debug)]
struct Cap {
    /// Below zero when more was asked for than an empty cache would give.
    max_size: i128,
    /// With the partial downloads.
    size_before: u64,
}

impl Cap {
    fn is_met_by(self, items: &[Item]) -> bool {
        i128::from(self.size_before.saturating_sub(items.iter().map(|item| item.shrinkage).sum())) <= self.max_size
    }
}

impl Plan {
    pub(crate) fn new(scan: Scan, items: Vec<Item>, work: impl Work + 'static) -> Self {
        Self { scan, items, work: Box::new(work), cap: None, summary: Summary::default(), detached_bytes: 0 }
    }

    pub(crate) fn with_cap(self, max_size: Option<i128>, size_before: u64) -> Self {
        Self { cap: max_size.map(|max_size| Cap { max_size, size_before }), ..self }
    }

    pub(crate) fn with_summary(self, summary: Summary) -> Self {
        Self { summary, ..self }
    }

    pub(crate) fn with_detached_bytes(self, detached_bytes: u64) -> Self {
        Self { detached_bytes, ..self }
    }

    /// The models that a removal or a prune takes, and the revisions that have none, from the least recently used.
    pub fn removed(&self) -> &[Removed] {
        &self.summary.removed
    }

    /// The models that are whole now and that a removal or a prune leaves with no whole copy.
    pub fn lost_models(&self) -> &[ModelName] {
        &self.summary.lost_models
    }

    /// The command lines that would fetch the same revisions again.
    pub fn undo_commands(&self) -> Vec<&str> {
        self.summary.undo_commands()
    }

    /// For a prune: the bytes that [`detached`](crate::PruneOptions::detached) would free besides.
    pub fn detached_bytes(&self) -> u64 {
        self.detached_bytes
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

    /// The bytes that a copy or a move takes in the other cache.
    pub fn needed_bytes(&self) -> u64 {
        self.items.iter().map(|item| item.needed_bytes).sum()
    }

    /// What [`Scan::size_on_disk`] will be afterwards.
    pub fn size_after(&self) -> u64 {
        let counted = self.items.iter().filter(|item| item.kind != ItemKind::Partial);
        self.scan.size_on_disk().saturating_sub(counted.map(|item| item.shrinkage).sum())
    }

    /// False when a size cap, room or an amount to free was asked for, and all that may go is not enough.
    pub fn meets_cap(&self) -> bool {
        self.cap.is_none_or(|cap| cap.is_met_by(&self.items))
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
        let mut execution = Execution::new(&self.items, control);
        if self.has_changes() {
            self.work.execute(&self.scan, &mut execution)?;
        }
        Ok(Report::new(self, execution.into_items()))
    }
}

/// What executing a plan did.
#[derive(Clone, Debug)]
pub struct Report {
    items: Vec<Item>,
    is_complete: bool,
    meets_cap: bool,
    summary: Summary,
}

impl Report {
    fn new(plan: &Plan, items: Vec<Item>) -> Self {
        let is_left_undone = |(planned, item): (&Item, &Item)| match (item.kind, item.reason) {
            _ if item.is_change() => false,
            (_, Reason::Vanished) => false,
            // Content that something else has come to use is meant to stay.
            (ItemKind::Blob | ItemKind::SharedFile, Reason::InUse) => false,
            (kind, _) => item.is_named || planned.is_change() || kind == ItemKind::Target,
        };
        // What somebody else has removed meanwhile is gone too.
        let as_gone =
            |(planned, item): (&Item, &Item)| if item.reason == Reason::Vanished { planned } else { item }.clone();
        Self {
            is_complete: !plan.items.iter().zip(&items).any(is_left_undone),
            meets_cap: plan
                .cap
                .is_none_or(|cap| cap.is_met_by(&Vec::from_iter(plan.items.iter().zip(&items).map(as_gone)))),
            summary: plan.summary.clone().of_done(&items),
            items,
        }
    }

    /// What [`Plan::meets_cap`] says, of what was really removed.
    pub fn meets_cap(&self) -> bool {
        self.meets_cap
    }

    /// Those of [`Plan::removed`] that went.
    pub fn removed(&self) -> &[Removed] {
        &self.summary.removed
    }

    /// The command lines that fetch what went again, at the same revisions.
    pub fn undo_commands(&self) -> Vec<&str> {
        self.summary.undo_commands()
    }

    /// Whether all that was named was there and is gone, and all that was planned is done.
    ///
    /// It is false for a target that is not cached, and when a root spared something. Neither is a failure.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The plan's items in the same order. One that was not done is [`Action::Keep`](crate::Action::Keep),
    /// with the reason.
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
