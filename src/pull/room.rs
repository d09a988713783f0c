//! Room for a download: evicting before it, and removing the old version after it.

use super::api;
use super::call::Call;
use super::failure::Subject;
use super::item::Item;
use super::mirror::Mirror;
use super::session::Session;
use crate::base::control::NoticeKind;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::repo::Repo;
use crate::base::size::human_size;
use crate::change::delete::prune::PruneOptions;
use crate::change::plan::item::Reason;
use crate::change::plan::proposal::Report;
use crate::change::plan::removed::Removed;
use crate::change::update::compare::Update;
use crate::model::description::some_of;
use crate::read::cache::Cache;
use crate::write::content::Content;
use crate::write::download::Download;
use crate::write::reservation::Reservation;

/// What a plan meant to evict may have been leased or read by the time that it runs. The next plan takes other models.
const MOST_PLANS: usize = 3;

/// Evicts until `download` and the running ones fit under the cap and on the disk.
pub fn make(session: &Session, download: &Download, max_size: u64) -> Result<Reservation> {
    let Session { call, subject, .. } = session;
    let (cache, control) = (call.cache(), call.control());
    let (reservations, mut needed) = (cache.lock_reservations(&control)?, 0);
    for _ in 0..MOST_PLANS {
        needed = reservations.needed_with(download)?;
        let plan = cache.plan_prune(PruneOptions::new().max_size(max_size).make_room(needed), &control)?;
        if !plan.meets_cap() {
            break;
        }
        if !plan.lost_models().is_empty() {
            require_access(session, download)?;
        }
        let report = plan.execute(&control)?;
        tell_evicted(call, &report);
        if report.freed_bytes() >= plan.freed_bytes() {
            return reservations.add(download, &control);
        }
    }
    call.cancel.check()?;
    let place =
        if max_size == u64::MAX { String::new() } else { format!("under the cap of {} and ", human_size(max_size)) };
    let cause = format!(
        "with the pulls that are running it needs {}, and evicting would not leave that much {place}on the disk",
        human_size(needed)
    );
    Err(subject.error(ErrorKind::NoSpace, cause))
}

/// The Hub lists a gated repo for everybody, and refuses only its files. No model should go for those.
fn require_access(session: &Session, download: &Download) -> Result<()> {
    let wanted = download.files.iter().filter(|file| !file.is_stored).max_by_key(|file| file.content.size);
    let Some(file) = wanted else { return Ok(()) };
    let session = Session::new(session.call, Subject { path: Some(&file.path), ..session.subject }, &|| true);
    let has_it = |mirror: &Mirror| {
        let session = Session { settings: &mirror.settings, ..session.clone() };
        mirror.is_usable() && matches!(api::describe(&session, &file.path), Ok(api::Described::File(..)))
    };
    let is_refusal = |error: &Error| matches!(error.kind(), ErrorKind::GatedRepo | ErrorKind::Unauthorized);
    match api::describe(&session, &file.path) {
        Err(error) if is_refusal(&error) && !session.call.hub.0.mirrors.iter().any(has_it) => Err(error),
        _ => Ok(()),
    }
}

fn tell_evicted(call: &Call, report: &Report) {
    let name = |removed: &Removed| removed.model.as_ref().map_or_else(|| removed.repo.to_string(), ToString::to_string);
    if !report.removed().is_empty() {
        let (names, undo) = (some_of(report.removed().iter().map(name)), report.undo_commands().join("; "));
        let undo = if undo.is_empty() { undo } else { format!("; to fetch the same again: {undo}") };
        call.notify(NoticeKind::Evicted, format_args!("evicted {names} to make room{undo}"));
    }
}

/// Fails when the disk is known to be too small for all of `items`.
pub fn require(cache: &Cache, subject: Subject, stored_as: &Repo, items: &[Item], overwrites: bool) -> Result<()> {
    let (uses_copies, blobs) = (cache.uses_copies()?, cache.layout().repo(stored_as).blobs());
    let require = |for_first_file: &dyn Fn(&Content) -> Result<u64>| {
        let mut needed = 0_u64;
        for Item { content, files, .. } in items {
            let further_copies = if uses_copies { files.len() as u64 - 1 } else { 0 };
            needed = needed
                .saturating_add(for_first_file(content)?)
                .saturating_add(content.size.saturating_mul(further_copies));
        }
        cache.require_space(&blobs, needed, &subject)
    };
    // Looking for what is there already is worth it only when the whole does not fit.
    match require(&|content| Ok(content.size)) {
        Err(_) if !overwrites => require(&|content| cache.bytes_needed(stored_as, content)),
        fits => fits,
    }
}

/// Removes the versions that `rows` have replaced, and gives the bytes freed. The new ones are whole by now, so an old
/// one that stays is no failure.
pub fn remove_replaced(call: &Call, rows: &[Update]) -> u64 {
    let (Some(first), control) = (rows.first(), call.control()) else { return 0 };
    let tell = |cause: &dyn std::fmt::Display| {
        call.notify(NoticeKind::LeftBehind, format_args!("the old version of {} stays: {cause}", first.repo));
    };
    match call.cache().plan_delete_superseded(rows, &control).and_then(|plan| plan.execute(&control)) {
        Ok(report) => {
            let is_obstacle = |reason| matches!(reason, Reason::Leased | Reason::Busy | Reason::Failed);
            report.items().iter().find(|item| is_obstacle(item.reason)).inspect(|item| tell(&item.detail));
            report.freed_bytes()
        }
        Err(error) => {
            tell(&error);
            0
        }
    }
}
