//! What `rm`, `prune`, `repair` and `dedupe` have in common: show the plan, ask, execute it, and tell how it went.

pub mod consent;
pub mod group;
mod models;

use std::io::{self, Write};

use hfcache::{Action, Item, ItemKind, Plan, Reason, Removed, human_size};

use self::consent::Consent;
use self::group::{Group, group};
use super::context::Context;
use super::failure::{Failure, Result};
use super::output::printer::Format;
use super::output::record::Record;
use super::output::table::{Layout, Table};
use super::output::text::{count, counts};

/// One number of a result. It is `key` in a dry run's JSON, and `key_<past tense>` afterwards, as in `hf cache`.
#[derive(Clone, Copy)]
pub struct Tally {
    pub key: &'static str,
    pub noun: &'static str,
    pub counts: fn(&Item) -> bool,
}

pub const FILES: Tally = Tally { key: "files", noun: "file", counts: |item| item.kind == ItemKind::File };

/// How one command speaks of its change.
pub struct Change<'a> {
    /// As in "Nothing to delete".
    pub verb: &'static str,
    /// Beside the progress bar.
    pub doing: &'static str,
    /// As in "Deleted 2 repos".
    pub done: &'static str,
    pub tallies: &'a [Tally],
}

/// How a change ended or, in a dry run, how it would.
pub struct Made {
    items: Vec<Item>,
    removed: Vec<Removed>,
    undo: Vec<String>,
    pub meets_cap: bool,
}

impl std::ops::Deref for Made {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.items
    }
}

fn changes(items: &[Item]) -> Vec<Group<'_>> {
    group(items.iter().filter(|item| item.is_change()))
}

fn spared(items: &[Item]) -> Vec<Group<'_>> {
    group(items.iter().filter(|item| !item.is_change() && item.kind != ItemKind::Target))
}

fn freed_bytes(items: &[Item]) -> u64 {
    items.iter().map(|item| item.freed_bytes).sum()
}

impl Change<'_> {
    /// Shows the plan and, with consent, executes it.
    ///
    /// `caution` warns, after the plan and before the question.
    pub fn make(&self, cx: &Context, consent: &Consent, plan: &Plan, caution: impl FnOnce()) -> Result<Made> {
        let owned = |commands: Vec<&str>| commands.into_iter().map(str::to_owned).collect();
        consent.show(cx, |out| self.write_plan(cx, plan, out))?;
        if !cx.out.is_prose() {
            let is_news = |group: &Group| !matches!(group.first.reason, Reason::InUse | Reason::Protected);
            spared(plan.items()).into_iter().filter(is_news).for_each(|group| warn_spared(cx, plan, &group));
        }
        caution();
        if consent.dry_run || !plan.has_changes() {
            let (items, removed, undo) = (plan.items().to_vec(), plan.removed().to_vec(), owned(plan.undo_commands()));
            return Ok(Made { items, removed, undo, meets_cap: plan.meets_cap() });
        }
        consent.ask()?;
        let report = cx.work(self.doing, |control| plan.execute(control))?;
        let undone = plan.items().iter().zip(report.items()).filter(|(planned, item)| {
            planned.is_change() && !item.is_change() && !matches!(item.reason, Reason::Cancelled | Reason::Vanished)
        });
        group(undone.map(|(_, item)| item)).iter().for_each(|group| warn_spared(cx, plan, group));
        let (items, removed, undo) =
            (report.items().to_vec(), report.removed().to_vec(), owned(report.undo_commands()));
        Ok(Made { items, removed, undo, meets_cap: report.meets_cap() })
    }

    /// Prints the result, with what `extend` adds to it. Fails if a step failed or Ctrl-C left some undone.
    pub fn conclude(
        &self,
        cx: &Context,
        consent: &Consent,
        items: &Made,
        extend: impl FnOnce(Record) -> Record,
    ) -> Result {
        let (mut record, suffix, size_key) = match consent.dry_run {
            true => (Record::new().with("dry_run", true), String::new(), "size"),
            false => (Record::new(), format!("_{}", self.done.to_lowercase()), "freed"),
        };
        for (tally, (number, _)) in self.tallies.iter().zip(self.numbers(items)) {
            record = record.with(&format!("{}{suffix}", tally.key), number);
        }
        record = extend(record.with_size(size_key, freed_bytes(items)));
        if cx.out.format() == Format::Json {
            let records = |groups: Vec<Group>| groups.iter().map(Group::record).collect::<Vec<_>>();
            record = record.with("changes", records(changes(items))).with("spared", records(spared(items)));
            record = record
                .with("removed", items.removed.iter().map(models::record).collect::<Vec<_>>())
                .with("undo", items.undo.clone());
        }
        let has_changes = items.iter().any(Item::is_change);
        let sentence = match (has_changes, consent.dry_run) {
            (true, true) => "Dry run: nothing was changed.".into(),
            (true, false) if items.iter().all(|item| matches!(item.action, Action::Copy | Action::Keep)) => {
                format!("Copied {}.", self.summary(items))
            }
            (true, false) => {
                format!("{} {}; freed {}.", self.done, self.summary(items), human_size(freed_bytes(items)))
            }
            (false, _) if spared(items).is_empty() => format!("Nothing to {}.", self.verb),
            (false, _) => "Nothing was changed.".into(),
        };
        if has_changes || cx.out.format() != Format::Quiet {
            cx.out.result(sentence, &record)?;
        }
        if !consent.dry_run {
            models::tell_undo(cx, &items.undo)?;
        }
        match [Reason::Cancelled, Reason::Failed]
            .map(|reason| items.iter().filter(|item| item.reason == reason).count())
        {
            [0, 0] => Ok(()),
            [0, failed] => Err(Failure::failed(format_args!(
                "{} failed; run the command again once the cause is gone",
                count(failed, "step")
            ))),
            _ => Err(Failure::failed("interrupted; run the command again to finish")),
        }
    }

    fn numbers(&self, items: &[Item]) -> Vec<(usize, &'static str)> {
        let number = |tally: &Tally| items.iter().filter(|item| item.is_change() && (tally.counts)(item)).count();
        self.tallies.iter().map(|tally| (number(tally), tally.noun)).collect()
    }

    fn summary(&self, items: &[Item]) -> String {
        Some(counts(&self.numbers(items))).filter(|text| !text.is_empty()).unwrap_or_else(|| "leftovers".into())
    }

    fn write_plan(&self, cx: &Context, plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
        let (changes, spared) = (changes(plan.items()), spared(plan.items()));
        if !changes.is_empty() {
            let (summary, size) = (self.summary(plan.items()), human_size(plan.freed_bytes()));
            let is_copy = plan.items().iter().any(|item| item.action == Action::Copy);
            let need =
                if is_copy { format!("take {} there, ", human_size(plan.needed_bytes())) } else { String::new() };
            writeln!(out, "Plan: {} {summary}; {need}free {size}.", self.verb)?;
            let mut table = Table::new([Layout::Left, Layout::Right, Layout::Left]).indented();
            let is_eviction =
                plan.items().iter().any(|item| item.is_change() && item.reason == Reason::LeastRecentlyUsed);
            if is_eviction {
                models::write_table(cx, plan.removed(), out)?;
            }
            for group in changes.iter().filter(|group| !is_eviction || !models::is_in_table(group.first)) {
                let step = format!("{} {}", group.verb(), group.describe(cx, plan.scan()));
                table.push([group.place(), group.size(), step]);
            }
            table.fit(cx.out.width());
            table.write(out)?;
        }
        if !spared.is_empty() {
            writeln!(out, "Spared:")?;
            let mut table = Table::new([Layout::Left; 2]).indented();
            for group in spared {
                table.push([group.place(), group.describe(cx, plan.scan())]);
            }
            table.fit(cx.out.width());
            table.write(out)?;
        }
        Ok(())
    }
}

fn warn_spared(cx: &Context, plan: &Plan, group: &Group) {
    cx.out.warn(format_args!("{}: spared {}", group.place(), group.describe(cx, plan.scan())));
}
