//! A removal by model: the short list that an eviction shows, and how to undo it.

use std::io::{self, Write};
use std::time::SystemTime;

use hfcache::{Item, ItemKind, ModelName, Reason, Removed, human_size};

use crate::cli::context::Context;
use crate::cli::failure::Result;
use crate::cli::output::record::Record;
use crate::cli::output::table::{Layout, Table};
use crate::cli::output::text::ago;

/// JSON has them all.
const MOST_COMMANDS: usize = 20;

/// Whether the table of models stands for an item.
pub fn is_in_table(item: &Item) -> bool {
    item.kind != ItemKind::Partial
        && matches!(item.reason, Reason::LeastRecentlyUsed | Reason::Detached | Reason::Unused | Reason::Empty)
}

pub fn write_table(cx: &Context, removed: &[Removed], out: &mut dyn Write) -> io::Result<()> {
    let (mut table, now) = (Table::new([Layout::Left, Layout::Right, Layout::Left]).indented(), SystemTime::now());
    for row in removed {
        let name = match &row.model {
            Some(name) if !row.is_old_version => name.to_string(),
            Some(name) => format!("{name}@{:.8}", row.commit),
            None => format!("{}@{:.8}", row.repo, row.commit),
        };
        table.push([name, human_size(row.size), format!("last used {}", ago(row.last_used, now))]);
    }
    table.fit(cx.out.width());
    table.write(out)
}

pub fn record(row: &Removed) -> Record {
    Record::new()
        .with("id", row.model.as_ref().map_or_else(|| row.repo.to_string(), ModelName::id))
        .with("revision", row.commit.as_str())
        .with("size_bytes", row.size)
        .with("last_used_seconds", row.last_used)
        .with("old_version", row.is_old_version)
}

pub fn tell_undo(cx: &Context, commands: &[String]) -> Result {
    if !commands.is_empty() {
        cx.out.line("To fetch the same again:")?;
    }
    commands.iter().take(MOST_COMMANDS).try_for_each(|command| cx.out.line(format_args!("  {command}")))?;
    match commands.len().saturating_sub(MOST_COMMANDS) {
        0 => Ok(()),
        more => cx.out.line(format_args!("  and {more} more, which --json lists")),
    }
}
