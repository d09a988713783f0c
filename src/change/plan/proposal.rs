//! A plan, and the report of what executing it did.

use super::execution::Execution;
use super::item::{Item, ItemKind, Reason};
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
    /// Below zero when room was asked for that an empty cache would not leave.
    max_size: Option<i128>,
    lost_models: Vec<ModelName>,
}

impl Plan {
    pub(crate) fn new(scan: Scan, items: Vec<Item>, work: impl Work + 'static) -> Self {
        Self { scan, items, work: Box::new(work), max_size: None, lost_models: Vec::new() }
    }

    pub(crate) fn with_cap(self, max_size: Option<i128>) -> Self {
        Self { max_size, ..self }
    }

    pub(crate) fn with_lost_models(self, lost_models: Vec<ModelName>) -> Self {
        Self { lost_models, ..self }
    }

    /// The models that are whole now and that a removal or a prune leaves with no whole copy.
    pub fn lost_models(&self) -> &[ModelName] {
        &self.lost_models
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
        self.scan.size_on_disk().saturating_sub(self.items.iter().map(|item| item.shrinkage).sum())
    }

    /// False when a size cap or room was asked for, and removing everything eligible would not meet it.
    pub fn meets_cap(&self) -> bool {
        self.max_size.is_none_or(|max_size| i128::from(self.size_after()) <= max_size)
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
        Ok(Report::new(&self.items, execution.into_items()))
    }
}

/// What executing a plan did.
#[derive(Clone, Debug)]
pub struct Report {
    items: Vec<Item>,
    is_complete: bool,
}

impl Report {
    fn new(planned: &[Item], items: Vec<Item>) -> Self {
        let is_left_undone = |(planned, item): (&Item, &Item)| match (item.kind, item.reason) {
            _ if item.is_change() => false,
            (_, Reason::Vanished | Reason::NotCached) => false,
            // Content that something else has come to use is meant to stay.
            (ItemKind::Blob | ItemKind::SharedFile, Reason::InUse) => false,
            (kind, _) => item.is_named || planned.is_change() || kind == ItemKind::Target,
        };
        Self { is_complete: !planned.iter().zip(&items).any(is_left_undone), items }
    }

    /// Whether all that was named is gone, and all that was planned is done.
    ///
    /// It is false when something was spared for a lease or for another writer too, which is no failure.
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
