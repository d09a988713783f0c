//! Pinning a revision.
//!
//! A ref can move between two lookups. Pin it first, and all files of a model come from the same commit.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for, call_for_option};
use super::error::hfc_status;
use super::guard::free;
use super::input::{repo, repo_path, required, revision_or_main};
use super::lookup::hfc_lookup;
use super::output::Table;
use super::repo_type::{RepoTypes, hfc_repo_type};
use super::row::copy_row;
use super::types::{Info, Out, OutIfFound, Owned, RepoId, RevisionOrMain, Text, kind};
use crate::base::error::Result;
use crate::base::names::revision::{Pin, PinSource, Revision};

/// Where a pin's commit came from.
pub type hfc_pin_source = u32;
/// The caller gave the commit.
pub const HFC_PIN_FROM_CALLER: hfc_pin_source = 0;
/// It came from the cached ref.
pub const HFC_PIN_FROM_CACHE: hfc_pin_source = 1;
/// It came from the Hub.
pub const HFC_PIN_FROM_HUB: hfc_pin_source = 2;
/// It came from the cached ref, because the Hub could not be reached or offline mode is on. It may be out of date.
pub const HFC_PIN_FROM_FALLBACK: hfc_pin_source = 3;

codes!(PinSources: PinSource as hfc_pin_source, "source" {
    Caller = HFC_PIN_FROM_CALLER,
    Cache = HFC_PIN_FROM_CACHE,
    Hub = HFC_PIN_FROM_HUB,
    Fallback = HFC_PIN_FROM_FALLBACK,
});

/// What a pin was made from, and its commit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_pin_info {
    /// The repo that the pin was made for.
    pub repo_id: RepoId,
    /// The ref or commit that was asked for.
    pub requested: Text,
    /// The pinned commit. Give it as the revision to a call that takes no pin.
    pub commit: Text,
    /// The type of the repo.
    pub repo_type: hfc_repo_type,
    /// Where the commit came from.
    pub source: hfc_pin_source,
}

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref moves.
pub struct hfc_pin {
    pin: Pin,
    info: Table<hfc_pin_info>,
}

impl kind::Object for hfc_pin {}

impl From<Pin> for hfc_pin {
    fn from(pin: Pin) -> Self {
        let info = Table::new([&pin], |pin, strings| hfc_pin_info {
            repo_id: strings.text(pin.repo().id()),
            requested: strings.text(pin.requested().to_string()),
            commit: strings.text(pin.commit().as_str()),
            repo_type: RepoTypes::encode(pin.repo().repo_type()),
            source: PinSources::encode(pin.source()),
        });
        Self { pin, info }
    }
}

pub(super) fn revision_of(pin: Option<&hfc_pin>) -> Result<Revision> {
    Ok(required("pin", pin)?.pin.clone().into())
}

/// Resolves a revision once, from the cache alone.
///
/// `revision` may be NULL for "main". When its ref is not cached, the call succeeds and `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_pin(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    out: OutIfFound<hfc_pin>,
    error: OutError,
) -> hfc_status {
    call_for_option(error, out, || cache_of(cache)?.pin(&repo(repo_type, repo_id)?, &revision_or_main(revision)?))
}

/// Works like `hfc_cache_resolve`, at the pinned commit. For a repo other than the pin's, the ref or commit that the
/// pin was made from is resolved in that repo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_resolve_pinned(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    pin: Option<&hfc_pin>,
    filename: Text,
    out: Out<hfc_lookup>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.resolve(&repo(repo_type, repo_id)?, &revision_of(pin)?, &repo_path(filename)?)
    })
}

/// Copies the pin's repo and commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_pin_copy_info(pin: Option<&hfc_pin>, row: Info<hfc_pin_info>, row_size: usize) -> usize {
    copy_row(row, row_size, || pin?.info.first())
}

/// Frees the pin. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_pin_free(pin: Owned<hfc_pin>) {
    free(pin);
}
