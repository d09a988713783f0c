//! A revision that is resolved once.

use std::ffi::{CString, c_char};

use super::cache::{cache_of, hfc_cache};
use super::call::{call_for, call_for_option};
use super::error::{hfc_error, hfc_status};
use super::guard::free;
use super::input::{repo, repo_path, required, revision_or_main};
use super::lookup::hfc_lookup;
use super::output::{c_text, lend};
use super::repo_type::{RepoTypes, hfc_repo_type};
use crate::{Pin, PinSource, Result, Revision};

/// Where a pin's commit came from: one of `HFC_PIN_FROM_*`.
pub type hfc_pin_source = u32;
/// The caller gave the commit.
pub const HFC_PIN_FROM_CALLER: hfc_pin_source = 0;
/// The cached ref.
pub const HFC_PIN_FROM_CACHE: hfc_pin_source = 1;
/// The Hub.
pub const HFC_PIN_FROM_HUB: hfc_pin_source = 2;
/// The cached ref, because the Hub could not be reached or offline mode is on. It may be out of date.
pub const HFC_PIN_FROM_FALLBACK: hfc_pin_source = 3;

codes!(PinSources: PinSource as hfc_pin_source, "source" {
    Caller = HFC_PIN_FROM_CALLER,
    Cache = HFC_PIN_FROM_CACHE,
    Hub = HFC_PIN_FROM_HUB,
    Fallback = HFC_PIN_FROM_FALLBACK,
});

/// A name resolved once, so that many files come from one commit even if the name moves meanwhile.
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

/// Like `hfc_cache_resolve`, at the pinned commit. In another repo than the pin's, its name is resolved again.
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

/// The type of the repo in which the name was resolved.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_repo_type(pin: Option<&hfc_pin>) -> hfc_repo_type {
    RepoTypes::encode(pin.map(|handle| handle.pin.repo().repo_type()).unwrap_or_default())
}

/// The id of that repo.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_repo_id(pin: Option<&hfc_pin>) -> *const c_char {
    lend(pin.map(|handle| &handle.repo_id))
}

/// The ref or commit that was asked for.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_requested(pin: Option<&hfc_pin>) -> *const c_char {
    lend(pin.map(|handle| &handle.requested))
}

/// The commit that it resolved to.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_commit(pin: Option<&hfc_pin>) -> *const c_char {
    lend(pin.map(|handle| &handle.commit))
}

/// Where the commit came from.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_pin_get_source(pin: Option<&hfc_pin>) -> hfc_pin_source {
    pin.map_or(HFC_PIN_FROM_CALLER, |handle| PinSources::encode(handle.pin.source()))
}

/// What to give as `revision` to a call that takes no pin: the commit in the pin's own repo, and the name that was
/// asked for in any other.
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
