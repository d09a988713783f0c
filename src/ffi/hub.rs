//! Opening the Hub client.

use std::ffi::CString;
use std::time::Duration;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{optional_text, or_default, path, repo, required, revision_or_main, text};
use super::output::c_text;
use super::pin::hfc_pin;
use super::repo_type::hfc_repo_type;
use super::row::copy_row;
use super::tree::hfc_tree;
use super::types::{
    Each, FilePath, Info, Milliseconds, Nullable, Out, Overriding, Owned, RepoId, RevisionOrMain, Secret, Text, Url,
    ZeroIsDefault, kind,
};
use crate::base::error::Result;
use crate::pull::client::Hub;
use crate::pull::options::HubOptions;

/// How to reach the Hub. What is not set here comes from the cache's environment. `hfc_hub_open` checks the values.
#[derive(Default)]
pub struct hfc_hub_options(pub(super) HubOptions);

impl kind::Options for hfc_hub_options {}

/// A client of the Hub that downloads into one cache. Any number of threads may use it at once.
///
/// Its calls may also fail with `HFC_OFFLINE`, `HFC_NETWORK`, `HFC_BAD_REPLY`, `HFC_UNAUTHORIZED`, `HFC_GATED_REPO`,
/// `HFC_REPO_NOT_FOUND` and `HFC_REVISION_NOT_FOUND`.
pub struct hfc_hub {
    hub: Hub,
    endpoint: CString,
}

impl kind::Client for hfc_hub {}

impl From<Hub> for hfc_hub {
    fn from(hub: Hub) -> Self {
        Self { endpoint: c_text(hub.endpoint()), hub }
    }
}

pub(super) fn hub_of(hub: Option<&hfc_hub>) -> Result<&Hub> {
    #[cfg(not(feature = "hub"))]
    let hub = Some(hub.ok_or_else(crate::pull::client::no_transport)?);
    Ok(&required("hub", hub)?.hub)
}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_new() -> Owned<hfc_hub_options> {
    owned(hfc_hub_options::default())
}

/// Sets the Hub's address, instead of `HF_ENDPOINT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_set_endpoint(
    options: Option<&mut hfc_hub_options>,
    url: Url,
    error: OutError,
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
    token: Nullable<Secret>,
    error: OutError,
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
    url: Nullable<Secret>,
    error: OutError,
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
    file: FilePath,
    error: OutError,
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
    app: Text,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.user_agent(text("app", app)?);
        Ok(())
    })
}

/// Sets whether to answer from the cache alone, instead of `HFC_SWITCH_OFFLINE`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_offline(options: Option<&mut hfc_hub_options>, on: Overriding<bool>) {
    if let Some(options) = options {
        options.0.offline(on);
    }
}

/// Sets how long to wait for an answer about a revision or a file, overriding `HF_HUB_ETAG_TIMEOUT`. Here 0 means the
/// default, unlike in a lock timeout: that variable, or else 10 seconds.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_metadata_timeout(
    options: Option<&mut hfc_hub_options>,
    milliseconds: ZeroIsDefault<Milliseconds>,
) {
    if let Some(options) = options {
        options.0.metadata_timeout(Duration::from_millis(milliseconds));
    }
}

/// Sets how long a transfer may stall, overriding `HF_HUB_DOWNLOAD_TIMEOUT`. Here 0 means the default, unlike in a lock
/// timeout: that variable, or else 10 seconds.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_download_timeout(
    options: Option<&mut hfc_hub_options>,
    milliseconds: ZeroIsDefault<Milliseconds>,
) {
    if let Some(options) = options {
        options.0.download_timeout(Duration::from_millis(milliseconds));
    }
}

/// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_workers(options: Option<&mut hfc_hub_options>, workers: ZeroIsDefault<usize>) {
    if let Some(options) = options {
        options.0.workers(workers);
    }
}

/// Sets how many times a request is retried while it makes no progress. The default is 5.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_retries(options: Option<&mut hfc_hub_options>, retries: u32) {
    if let Some(options) = options {
        options.0.retries(retries);
    }
}

/// Sets the most connections that all downloads of the client use together, up to 64. Fewer are used when more add no
/// speed, or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_connections(
    options: Option<&mut hfc_hub_options>,
    connections: ZeroIsDefault<usize>,
) {
    if let Some(options) = options {
        options.0.connections(connections);
    }
}

/// Adds a mirror, whose bytes are tried before the endpoint's, instead of `HFCACHE_MIRRORS`. It never gets the token.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_add_mirror(
    options: Option<&mut hfc_hub_options>,
    url: Each<Url>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.mirror(text("url", url)?);
        Ok(())
    })
}

/// Sets whether estimates and checks for updates go by sizes alone. By default they fetch a few megabytes of each file
/// of weights that has an old version here, to tell how much of it would be copied.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_quick_estimates(options: Option<&mut hfc_hub_options>, on: bool) {
    if let Some(options) = options {
        options.0.quick_estimates(on);
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_options_free(options: Owned<hfc_hub_options>) {
    free(options);
}

/// Checks the options, and reads the token and the certificates. It makes no request.
///
/// `HFC_UNSUPPORTED`: this is the lean build, and the options have no transport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_open(
    cache: Option<&hfc_cache>,
    options: Option<&hfc_hub_options>,
    out: Out<hfc_hub>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || Hub::new(cache_of(cache)?, &or_default(options.map(|options| &options.0))))
}

/// The settings that a client has, from its options and the environment.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_hub_info {
    /// The Hub's address, with no trailing "/" and no password.
    pub endpoint: Url,
    /// Whether it answers from the cache alone.
    pub is_offline: bool,
    /// Whether it has a token to send.
    pub has_token: bool,
}

/// Copies the client's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_copy_info(hub: Option<&hfc_hub>, row: Info<hfc_hub_info>, row_size: usize) -> usize {
    copy_row(row, row_size, || {
        let hfc_hub { hub, endpoint } = hub?;
        Some(hfc_hub_info { endpoint: endpoint.as_ptr(), is_offline: hub.is_offline(), has_token: hub.has_token() })
    })
}

/// Limits the bytes a second of all downloads of this client, those that are running too. 0 is no limit. Any thread may
/// call it.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_set_rate_limit(hub: Option<&hfc_hub>, bytes_per_second: u64) {
    hub.inspect(|handle| handle.hub.set_rate_limit(bytes_per_second));
}

/// Resolves a revision once. `revision` may be NULL for "main".
///
/// A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref is used, and the pin's source
/// is `HFC_PIN_FROM_FALLBACK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_pin(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    control: Option<&hfc_control>,
    out: Out<hfc_pin>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        hub_of(hub)?.pin(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &control_of(control))
    })
}

/// Fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing. `revision`
/// may be NULL for "main".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_tree(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    control: Option<&hfc_control>,
    out: Out<hfc_tree>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        hub_of(hub)?.tree(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &control_of(control))
    })
}

/// Frees the client. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_free(hub: Owned<hfc_hub>) {
    free(hub);
}
