//! Opening a cache.
//!
//! Start with hfc_cache_open. With NULL for the root and the options, it opens the same cache as Python's
//! huggingface_hub: the one that HF_HUB_CACHE or HF_HOME names, or else the default.

use std::collections::HashMap;
use std::ffi::{CString, c_char};

use super::call::{call, call_for, call_for_value};
use super::error::{hfc_error, hfc_status};
use super::guard::{free, owned};
use super::input::{optional_path, path, required, text};
use super::output::{c_path, c_text, lend};
use crate::base::error::Result;
use crate::base::location::{Folder, Switch};
use crate::disk::cache::{Cache, CacheOptions, FOLDERS, SWITCHES};

/// A folder that Hugging Face libraries use: one of `HFC_FOLDER_*`.
pub type hfc_folder = u32;
/// The Hugging Face home folder. By default it holds the other folders and the token file.
pub const HFC_FOLDER_HOME: hfc_folder = 0;
/// The cache's root, which holds the repos.
pub const HFC_FOLDER_HUB: hfc_folder = 1;
/// The folder for files that libraries derive or download themselves.
pub const HFC_FOLDER_ASSETS: hfc_folder = 2;
/// The folder for what `hf_xet` keeps to speed up uploads.
pub const HFC_FOLDER_XET: hfc_folder = 3;

codes!(Folders: Folder as hfc_folder, "folder" {
    Home = HFC_FOLDER_HOME,
    Hub = HFC_FOLDER_HUB,
    Assets = HFC_FOLDER_ASSETS,
    Xet = HFC_FOLDER_XET,
});

/// An on/off setting that Hugging Face libraries share: one of `HFC_SWITCH_*`.
pub type hfc_switch = u32;
/// Write real files into snapshots instead of symlinks (`HF_HUB_DISABLE_SYMLINKS`).
pub const HFC_SWITCH_DISABLE_SYMLINKS: hfc_switch = 0;
/// The app should not warn when the file system forces copies (`HF_HUB_DISABLE_SYMLINKS_WARNING`).
pub const HFC_SWITCH_DISABLE_SYMLINKS_WARNING: hfc_switch = 1;
/// Keep new files out of the shared store (`HF_HUB_DISABLE_SHARED_BLOBS` or `HF_HUB_DISABLE_XET`).
pub const HFC_SWITCH_DISABLE_SHARED_BLOBS: hfc_switch = 2;
/// Make no network requests (`HF_HUB_OFFLINE`).
pub const HFC_SWITCH_OFFLINE: hfc_switch = 3;
/// Begin a write even if the disk reports too little room (`HFCACHE_DISABLE_SPACE_CHECK`). APFS leaves out the space
/// that it would purge.
pub const HFC_SWITCH_DISABLE_SPACE_CHECK: hfc_switch = 4;
/// Copy what a download takes from a layer, so that it outlasts the layer (`HFCACHE_COPY_FROM_LAYERS`). By default it
/// is linked.
pub const HFC_SWITCH_COPY_FROM_LAYERS: hfc_switch = 5;

codes!(Switches: Switch as hfc_switch, "switch" {
    DisableSymlinks = HFC_SWITCH_DISABLE_SYMLINKS,
    DisableSymlinksWarning = HFC_SWITCH_DISABLE_SYMLINKS_WARNING,
    DisableSharedBlobs = HFC_SWITCH_DISABLE_SHARED_BLOBS,
    Offline = HFC_SWITCH_OFFLINE,
    DisableSpaceCheck = HFC_SWITCH_DISABLE_SPACE_CHECK,
    CopyFromLayers = HFC_SWITCH_COPY_FROM_LAYERS,
});

/// How to open a cache. What is not set here comes from the environment.
#[derive(Default)]
pub struct hfc_cache_options(CacheOptions);

/// An open Hub cache. It keeps no state about the contents, so every call sees what is on disk.
pub struct hfc_cache {
    cache: Cache,
    /// Each path, and what set it.
    folders: HashMap<Folder, (CString, CString)>,
    switch_sources: HashMap<Switch, CString>,
    layers: Vec<CString>,
}

impl From<Cache> for hfc_cache {
    fn from(cache: Cache) -> Self {
        let located = FOLDERS.into_iter().filter_map(|folder| Some((folder, cache.folder(folder).ok()?)));
        let folders =
            located.map(|(folder, found)| (folder, (c_path(&found.value), c_text(found.source.to_string())))).collect();
        let switch_sources = SWITCHES.map(|switch| (switch, c_text(cache.switch(switch).source.to_string()))).into();
        Self { layers: cache.layers().value.iter().map(c_path).collect(), cache, folders, switch_sources }
    }
}

pub(super) fn cache_of(cache: Option<&hfc_cache>) -> Result<&Cache> {
    Ok(&required("cache", cache)?.cache)
}

fn located(cache: Option<&hfc_cache>, folder: hfc_folder) -> Option<&(CString, CString)> {
    cache?.folders.get(&Folders::decode(folder).ok()?)
}

/// Creates the default options. Never NULL. Free it with `hfc_cache_options_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_options_new() -> *mut hfc_cache_options {
    owned(hfc_cache_options::default())
}

/// Sets the path of a folder. A leading `~` and `$VAR` are expanded when the cache is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_options_set_folder(
    options: Option<&mut hfc_cache_options>,
    folder: hfc_folder,
    location: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.folder(Folders::decode(folder)?, path("location", location)?);
        Ok(())
    })
}

/// Turns a switch on or off, whatever the environment says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_options_set_switch(
    options: Option<&mut hfc_cache_options>,
    which: hfc_switch,
    on: bool,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.switch(Switches::decode(which)?, on);
        Ok(())
    })
}

/// Adds a layer: a read-only cache that lookups try after the writable one and any earlier layers. Content that a
/// layer has is not downloaded again. This call overrides `HFCACHE_LAYERS`, which lists folders as `PATH` does. Pass ""
/// to ignore that variable without adding a layer.
///
/// The first cache that has a ref gives the commit, and the first that has the file or the whole model at that commit
/// gives the path. Failing that, a layer's file under the same ref serves if the cached tree says that it is unchanged:
/// it then has the layer's commit. Nothing is ever written in a layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_options_add_layer(
    options: Option<&mut hfc_cache_options>,
    location: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.layer(path("location", location)?);
        Ok(())
    })
}

/// Sets a variable in a private environment for this cache.
///
/// Setting even one variable hides the process's whole environment: `HF_HOME`, `HF_TOKEN` and the proxy variables are
/// then read only if you set them here too. To override one setting, use `hfc_cache_options_set_folder` or
/// `hfc_cache_options_set_switch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_options_set_variable(
    options: Option<&mut hfc_cache_options>,
    name: *const c_char,
    value: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.variable(text("name", name)?, path("value", value)?);
        Ok(())
    })
}

/// Hides the process's environment. Only variables from `hfc_cache_options_set_variable` are read.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_options_ignore_environment(options: Option<&mut hfc_cache_options>) {
    if let Some(options) = options {
        options.0.ignore_environment();
    }
}

/// Sets how many threads a call may scan or hash on. The default, 0, is one per processor, up to 8.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_options_set_threads(options: Option<&mut hfc_cache_options>, threads: usize) {
    if let Some(options) = options {
        options.0.threads(threads);
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_options_free(options: *mut hfc_cache_options) {
    free(options);
}

/// Opens a cache. This creates nothing, and the root need not exist. Free `*out` with `hfc_cache_free`.
///
/// `root` may be NULL: it then comes from the options, or else from the environment. No other thread may change the
/// environment meanwhile.
///
/// `HFC_NOT_FOUND`: no setting names the root, and the user has no home folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_open(
    root: *const c_char,
    options: Option<&hfc_cache_options>,
    out: *mut *mut hfc_cache,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for(error, out, || {
        let mut options = options.map(|options| options.0.clone()).unwrap_or_default();
        if let Some(root) = optional_path("root", root)? {
            options.folder(Folder::Hub, root);
        }
        options.open()
    })
}

/// Returns the absolute path of the folder that holds the repos.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_root(cache: Option<&hfc_cache>) -> *const c_char {
    hfc_cache_folder(cache, HFC_FOLDER_HUB)
}

/// Returns a folder's absolute path, or NULL if no setting names it and the user has no home folder.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_folder(cache: Option<&hfc_cache>, folder: hfc_folder) -> *const c_char {
    lend(located(cache, folder).map(|(path, _)| path))
}

/// Returns where a folder's path came from: "default", "option", or the name of an environment variable. NULL if the
/// folder has no path.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_folder_source(cache: Option<&hfc_cache>, folder: hfc_folder) -> *const c_char {
    lend(located(cache, folder).map(|(_, source)| source))
}

/// Returns how many layers the cache has.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_layer_count(cache: Option<&hfc_cache>) -> usize {
    cache.map_or(0, |cache| cache.layers.len())
}

/// Returns the absolute path of a layer, in the order of lookups. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_layer(cache: Option<&hfc_cache>, index: usize) -> *const c_char {
    lend(cache.and_then(|cache| cache.layers.get(index)))
}

/// Returns the layer in which `location` lies: the path of a file, snapshot, model or repo that a lookup or a listing
/// gave. NULL for one in the writable cache.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_layer_of(cache: Option<&hfc_cache>, location: *const c_char) -> *const c_char {
    lend(cache.and_then(|hfc_cache { cache, layers, .. }| {
        let layer = cache.layer_of(path("location", location).ok()?)?;
        layers.get(cache.layers().value.iter().position(|root| root == layer)?)
    }))
}

/// Returns whether a switch is on.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_switch(cache: Option<&hfc_cache>, which: hfc_switch) -> bool {
    cache.zip(Switches::decode(which).ok()).is_some_and(|(cache, switch)| cache.cache.switch(switch).value)
}

/// Returns where a switch's value came from: "default", "option", or the name of an environment variable.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_switch_source(cache: Option<&hfc_cache>, which: hfc_switch) -> *const c_char {
    lend(cache.and_then(|cache| cache.switch_sources.get(&Switches::decode(which).ok()?)))
}

/// Sets `*out` to whether new files are written as copies instead of symlinks, because of the switch or because the
/// file system has no symlinks.
///
/// The first call may create the root and a test link in it. `out` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_uses_copies(
    cache: Option<&hfc_cache>,
    out: *mut bool,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for_value(error, out, || cache_of(cache)?.uses_copies())
}

/// Frees the cache. Handles that came from it stay valid. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_free(cache: *mut hfc_cache) {
    free(cache);
}
