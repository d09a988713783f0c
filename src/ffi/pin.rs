//! Pinning a revision.
//!
//! A ref can move between two lookups. Pin it first, and all files of a model come from the same commit.

use std::ffi::{CString, c_char};

use super::cache::{cache_of, hfc_cache};
use super::call::{call_for, call_for_option};
use super::error::{hfc_error, hfc_status};
use super::guard::free;
use super::input::{repo, repo_path, required, revision_or_main};
use super::lookup::hfc_lookup;
use super::output::{c_text, lend};
use super::repo_type::{RepoTypes, hfc_repo_type};
use crate::base::error::Result;
use crate::base::names::revision::{Pin, PinSource, Revision};

/// Where a pin's commit came from: one of `HFC_PIN_FROM_*`.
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

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref moves.
pub struct hfc_pin {
    pin: Pin,
    repo_id: CString,
    requested: CString,
    commit: CString,
}

impl From<Pin> for hfc_pin {
    fn from(pin: Pin) -> Self {
        let (requested, commit) = (c_text(pin.requested().to_string()), c_text(pin.commit().as_str()));
        Self { repo_id: c_text(pin.repo().id()), requested, commit, pin }
    }
}

pub(super) fn revision_of(pin: Option<&hfc_pin>) -> Result<Revision> {
    Ok(required("pin", pin)?.pin.clone().into())
}

/// Resolves a revision once, from the cache alone. Free `*out` with `hfc_pin_free`.
///
/// `revision` may be NULL for "main". When its ref is not cached, the call succeeds and `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_pin(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    revision: *const c_char,
    out: *mut *mut hfc_pin,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for_option(error, out, || cache_of(cache)?.pin(&repo(repo_type, repo_id)?, &revision_or_main(revision)?))
}

/// Like `hfc_cache_resolve`, at the pinned commit. For a repo other than the pin's, the ref or commit that the pin was
/// made from is resolved in that repo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_resolve_pinned(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    pin: Option<&hfc_pin>,
    filename: *const c_char,
    out: *mut *mut hfc_lookup,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.resolve(&repo(repo_type, repo_id)?, &revision_of(pin)?, &repo_path(filename)?)
    })
}

/// Returns the type of the repo that the pin was made for.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_repo_type(pin: Option<&hfc_pin>) -> hfc_repo_type {
    RepoTypes::encode(pin.map(|handle| handle.pin.repo().repo_type()).unwrap_or_default())
}

/// Returns the id of the repo that the pin was made for.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_repo_id(pin: Option<&hfc_pin>) -> *const c_char {
    lend(pin.map(|handle| &handle.repo_id))
}

/// Returns the ref or commit that was asked for.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_requested(pin: Option<&hfc_pin>) -> *const c_char {
    lend(pin.map(|handle| &handle.requested))
}

/// Returns the pinned commit.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_commit(pin: Option<&hfc_pin>) -> *const c_char {
    lend(pin.map(|handle| &handle.commit))
}

/// Returns where the commit came from.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_get_source(pin: Option<&hfc_pin>) -> hfc_pin_source {
    pin.map_or(HFC_PIN_FROM_CALLER, |handle| PinSources::encode(handle.pin.source()))
}

/// Returns the `revision` argument for a call that takes no pin. For the pin's own repo it is the commit. For any other
/// repo it is the ref or commit that the pin was made from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_pin_revision_for(
    pin: Option<&hfc_pin>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
) -> *const c_char {
    let is_own = |handle: &hfc_pin| repo(repo_type, repo_id).is_ok_and(|asked| asked == *handle.pin.repo());
    lend(pin.map(|handle| if is_own(handle) { &handle.commit } else { &handle.requested }))
}

/// Frees the pin. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_pin_free(pin: *mut hfc_pin) {
    free(pin);
}
