//! What could be reclaimed and what is damaged, each with the command that deals with it.

use hfcache::{DEFAULT_MIN_AGE, DOWNLOAD_IDLE_TIME, LeftoverKind, Scan, Warning, WarningKind, human_size};

use crate::cli::context::Context;
use crate::cli::failure::Result;
use crate::cli::output::printer::Format;
use crate::cli::output::table::{Layout, Table};
use crate::cli::output::text::count;

pub fn reclaimable(cx: &Context, scan: &Scan) -> Result {
    if cx.out.format() == Format::Quiet {
        return Ok(());
    }
    let space = scan.reclaimable();
    let once_old = |what: &str, kinds: &[LeftoverKind]| {
        let mut leftovers = scan.leftovers().iter().filter(|leftover| kinds.contains(&leftover.kind));
        let is_any_young =
            leftovers.any(|leftover| leftover.last_modified.elapsed().unwrap_or_default() < DEFAULT_MIN_AGE);
        format!("{what}{}", if is_any_young { ", once an hour old" } else { "" })
    };
    let unlinked = [LeftoverKind::UnlinkedBlob, LeftoverKind::UnusedSharedFile];
    let kinds = [
        (space.detached_bytes, "detached revisions".into(), "prune --detached"),
        (space.partial_bytes, once_old("partial downloads", &[LeftoverKind::Partial]), "prune"),
        (space.unlinked_bytes, once_old("unlinked blobs", &unlinked), "prune"),
        (space.duplicate_bytes, "duplicates".into(), "dedupe"),
    ];
    let kinds: Vec<_> = kinds.into_iter().filter(|(bytes, ..)| *bytes > 0).collect();
    if kinds.is_empty() || cx.out.format() != Format::Human {
        for (bytes, what, command) in kinds {
            cx.out.hint(format_args!("{} can reclaim {} of {what}", cx.command(command), human_size(bytes)));
        }
    } else {
        let total = human_size(kinds.iter().map(|(bytes, ..)| bytes).sum());
        let mut table = Table::new([Layout::Right, Layout::Left, Layout::Left]).indented();
        for (bytes, what, command) in kinds {
            table.push([human_size(bytes), what, cx.command(command)]);
        }
        cx.out.write(|out| {
            writeln!(out, "\nAbout {total} can be reclaimed:")?;
            table.write(out)
        })?;
    }
    // Finding out whether any is paused would take a second scan.
    if space.partial_bytes > 0 {
        let (downloads, days) = (cx.command("downloads"), DOWNLOAD_IDLE_TIME.as_secs() / 86_400);
        cx.out.hint(format_args!("a prune spares what {downloads} lists as paused, until it is idle for {days} days"));
    }
    Ok(())
}

fn remedy(cx: &Context, kind: WarningKind) -> String {
    match kind {
        WarningKind::UnknownEntry | WarningKind::ForeignStore => "move it away if it is not needed there".into(),
        WarningKind::Unreadable => "check its owner and mode".into(),
        WarningKind::TooDeep => "remove its revision, or flatten the folders".into(),
        WarningKind::InterruptedRemoval => format!("run {}", cx.command("prune")),
        _ => format!("run {}", cx.command("repair --quick")),
    }
}

pub fn show_warnings(cx: &Context, warnings: &[Warning]) {
    for warning in warnings {
        cx.out.warn(format_args!("{}; {}", warning.message, remedy(cx, warning.kind)));
    }
}

pub fn count_warnings(cx: &Context, warnings: &[Warning]) {
    match warnings {
        // They would tell the user to move the real cache away.
        _ if cx.inner_cache_hint().is_some() => {}
        [] | [_] => show_warnings(cx, warnings),
        _ => {
            let (problems, command) = (count(warnings.len(), "problem"), cx.command("ls --show-warnings"));
            cx.out.warn(format_args!("the cache has {problems}; {command} names each, with its remedy"));
        }
    }
}
