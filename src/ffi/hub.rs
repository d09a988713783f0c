//! Opening the Hub client.

use std::ffi::{CString, c_char};
use std::time::Duration;

use super::cache::{cache_of, hfc_cache};
use super::call::{call, call_for};
use super::control::{control_of, hfc_control};
use super::error::{hfc_error, hfc_status};
use super::guard::{free, owned};
use super::input::{optional_text, or_default, path, repo, required, revision_or_main, text};
#[cfg(not(feature = "hub"))]
use super::no_hub::{Hub, HubOptions};
use super::output::{c_text, lend};
use super::pin::hfc_pin;
use super::repo_type::hfc_repo_type;
use super::tree::hfc_tree;
use crate::base::error::Result;
#[cfg(feature = "hub")]
use crate::hub::client::Hub;
#[cfg(feature = "hub")]
use crate::hub::options::HubOptions;

/// How to reach the Hub. What is not set here comes from the cache's environment. `hfc_hub_open` checks the values.
#[derive(Default)]
pub struct hfc_hub_options(HubOptions);

/// A client of the Hub that downloads into one cache. Any number of threads may use it at once.
///
/// Its calls may also fail with `HFC_OFFLINE`, `HFC_NETWORK`, `HFC_BAD_REPLY`, `HFC_UNAUTHORIZED`, `HFC_GATED_REPO`,
/// `HFC_REPO_NOT_FOUND` and `HFC_REVISION_NOT_FOUND`, and always fail with `HFC_UNSUPPORTED` in the lean build.
pub struct hfc_hub {
    hub: Hub,
    endpoint: CString,
}

impl From<Hub> for hfc_hub {
    fn from(hub: Hub) -> Self {
        Self { endpoint: c_text(hub.endpoint()), hub }
    }
}

pub(super) fn hub_of(hub: Option<&hfc_hub>) -> Result<&Hub> {
    #[cfg(not(feature = "hub"))]
    let hub = Some(hub.ok_or_else(super::no_hub::unsupported)?);
    Ok(&required("hub", hub)?.hub)
}

/// Creates the default options. Never NULL. Free it with `hfc_hub_options_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_new() -> *mut hfc_hub_options {
    owned(hfc_hub_options::default())
}

/// Sets the Hub's address, instead of `HF_ENDPOINT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_set_endpoint(
    options: Option<&mut hfc_hub_options>,
    url: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.endpoint(text("url", url)?);
        Ok(())
    })
}

/// Sets the access token, instead of `HF_TOKEN` and the token file. NULL or an empty one sends none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_set_token(
    options: Option<&mut hfc_hub_options>,
    token: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.token(optional_text("token", token)?.unwrap_or_default());
        Ok(())
    })
}

/// Sends every request through this proxy, whatever `HTTPS_PROXY` and `NO_PROXY` say. NULL or an empty one is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_set_proxy(
    options: Option<&mut hfc_hub_options>,
    url: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.proxy(optional_text("url", url)?.unwrap_or_default());
        Ok(())
    })
}

/// Trusts only the certificates of this PEM file, instead of `SSL_CERT_FILE` and the system's roots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_set_certificates(
    options: Option<&mut hfc_hub_options>,
    file: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.certificates(path("file", file)?);
        Ok(())
    })
}

/// Puts the app's name, such as "my-app/1.2", at the start of the `User-Agent` header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_set_user_agent(
    options: Option<&mut hfc_hub_options>,
    app: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.user_agent(text("app", app)?);
        Ok(())
    })
}

/// Sets whether to answer from the cache alone, instead of `HFC_SWITCH_OFFLINE`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_offline(options: Option<&mut hfc_hub_options>, on: bool) {
    if let Some(options) = options {
        options.0.offline(on);
    }
}

/// Sets how long to wait for an answer about a revision or a file, overriding `HF_HUB_ETAG_TIMEOUT`. Here 0 means the
/// default, unlike in a lock timeout: that variable, or else 10 seconds.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_metadata_timeout(options: Option<&mut hfc_hub_options>, milliseconds: u64) {
    if let Some(options) = options {
        options.0.metadata_timeout(Duration::from_millis(milliseconds));
    }
}

/// Sets how long a transfer may stall, overriding `HF_HUB_DOWNLOAD_TIMEOUT`. Here 0 means the default, unlike in a lock
/// timeout: that variable, or else 10 seconds.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_download_timeout(options: Option<&mut hfc_hub_options>, milliseconds: u64) {
    if let Some(options) = options {
        options.0.download_timeout(Duration::from_millis(milliseconds));
    }
}

/// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_workers(options: Option<&mut hfc_hub_options>, workers: usize) {
    if let Some(options) = options {
        options.0.workers(workers);
    }
}

/// Sets the most connections that one download uses for all its files, up to 64. It uses fewer when more add no speed,
/// or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_connections(options: Option<&mut hfc_hub_options>, connections: usize) {
    if let Some(options) = options {
        options.0.connections(connections);
    }
}

/// Sets how many times a request is retried while it makes no progress. The default is 5.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_retries(options: Option<&mut hfc_hub_options>, retries: u32) {
    if let Some(options) = options {
        options.0.retries(retries);
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_free(options: *mut hfc_hub_options) {
    free(options);
}

/// Checks the options, and reads the token and the certificates. It makes no request. Free `*out` with `hfc_hub_free`.
///
/// `HFC_UNSUPPORTED`: this is the lean build.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_open(
    cache: Option<&hfc_cache>,
    options: Option<&hfc_hub_options>,
    out: *mut *mut hfc_hub,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for(error, out, || Hub::new(cache_of(cache)?, &or_default(options.map(|options| &options.0))))
}

/// Returns the Hub's address, with no trailing "/" and no password.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_endpoint(hub: Option<&hfc_hub>) -> *const c_char {
    lend(hub.map(|handle| &handle.endpoint))
}

/// Returns whether it answers from the cache alone.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_is_offline(hub: Option<&hfc_hub>) -> bool {
    hub.is_some_and(|handle| handle.hub.is_offline())
}

/// Returns whether it has a token to send.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_has_token(hub: Option<&hfc_hub>) -> bool {
    hub.is_some_and(|handle| handle.hub.has_token())
}

/// Limits the bytes a second of all downloads of this client, those that are running too. 0 is no limit. Any thread may
/// call it.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_set_rate_limit(hub: Option<&hfc_hub>, bytes_per_second: u64) {
    hub.inspect(|handle| handle.hub.set_rate_limit(bytes_per_second));
}

/// Resolves a revision once. `revision` may be NULL for "main". Free `*out` with `hfc_pin_free`.
///
/// A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref is used, and the pin's source
/// is `HFC_PIN_FROM_FALLBACK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_pin(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    revision: *const c_char,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_pin,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for(error, out, || {
        hub_of(hub)?.pin(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &control_of(control))
    })
}

/// Fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing. `revision`
/// may be NULL for "main". Free `*out` with `hfc_tree_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_tree(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    revision: *const c_char,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_tree,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for(error, out, || {
        hub_of(hub)?.tree(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &control_of(control))
    })
}

/// Frees the client. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_free(hub: *mut hfc_hub) {
    free(hub);
}
