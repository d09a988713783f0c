//! Keeping models.
//!
//! No prune, size cap or update takes what is kept. A keep lasts until it is lifted or a removal names its target, and
//! follows its name through an update, a copy and a move. An import with no commit of the Hub is kept from the start.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::free;
use super::input::parsed;
use super::output::Table;
use super::row::copy_rows;
use super::types::{Out, Owned, Rows, Text, kind};
use crate::change::target::Target;

/// Something that is kept.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_keep_info {
    /// As `hfc_cache_unkeep` and `hfc_targets_add` take it.
    pub target: Text,
}

/// All that is kept.
pub struct hfc_keep_list(Table<hfc_keep_info>);

impl kind::List for hfc_keep_list {}

impl From<Vec<Target>> for hfc_keep_list {
    fn from(targets: Vec<Target>) -> Self {
        Self(Table::new(&targets, |target, strings| hfc_keep_info { target: strings.text(target.to_string()) }))
    }
}

/// Keeps a model such as "org/name:Q4_K_M", a repo such as "org/name", or a revision or file as `hfc_targets_add` takes it.
///
/// `HFC_NOT_FOUND`: it is not cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_keep(
    cache: Option<&hfc_cache>,
    target: Text,
    control: Option<&hfc_control>,
    error: OutError,
) -> hfc_status {
    call(error, || cache_of(cache)?.keep(&parsed("target", target)?, &control_of(control)).map(drop))
}

/// Lifts the keep of a target. For a repo, that is every keep in it.
///
/// `HFC_NOT_FOUND`: it is not kept by that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_unkeep(
    cache: Option<&hfc_cache>,
    target: Text,
    control: Option<&hfc_control>,
    error: OutError,
) -> hfc_status {
    call(error, || cache_of(cache)?.unkeep(&parsed("target", target)?, &control_of(control)).map(drop))
}

/// Lists all that is kept, sorted by repo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_list_keeps(
    cache: Option<&hfc_cache>,
    control: Option<&hfc_control>,
    out: Out<hfc_keep_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.keeps(&control_of(control)))
}

/// Copies the keeps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_keep_list_copy(
    keeps: Option<&hfc_keep_list>,
    first: usize,
    rows: Rows<hfc_keep_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || Some(keeps?.0.starting_at(first)))
}

/// Frees the list. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_keep_list_free(keeps: Owned<hfc_keep_list>) {
    free(keeps);
}
