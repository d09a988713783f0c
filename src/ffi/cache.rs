//! Opening a cache.
//!
//! Start with hfc_cache_open. With NULL for the root and the options, it opens the same cache as Python's
//! huggingface_hub: the one that HF_HUB_CACHE or HF_HOME names, or else the default.

use std::collections::HashMap;
use std::ffi::CString;

use super::call::{OutError, call, call_for, call_for_value};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{optional_path, path, required, text};
use super::output::{c_path, c_text, lend};
use super::row::copy_row;
use super::types::{
    Each, FilePath, FolderPath, Index, Key, Nullable, OneRow, Out, OutValue, Owned, Text, ZeroIsDefault, kind,
};
use crate::base::error::Result;
use crate::base::location::{Folder, Switch};
use crate::read::cache::{Cache, CacheOptions, FOLDERS, SWITCHES};

/// A folder that Hugging Face libraries use.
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

/// An on/off setting that Hugging Face libraries share.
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

impl kind::Options for hfc_cache_options {}

/// An open Hub cache. It keeps no state about the contents, so every call sees what is on disk.
pub struct hfc_cache {
    cache: Cache,
    /// Each path, and what set it.
    folders: HashMap<Folder, (CString, CString)>,
    switch_sources: HashMap<Switch, CString>,
    layers: Vec<CString>,
}

impl kind::Client for hfc_cache {}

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

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_options_new() -> Owned<hfc_cache_options> {
    owned(hfc_cache_options::default())
}

/// Sets the path of a folder. A leading `~` and `$VAR` are expanded when the cache is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_options_set_folder(
    options: Option<&mut hfc_cache_options>,
    folder: Key<hfc_folder>,
    location: FolderPath,
    error: OutError,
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
    which: Key<hfc_switch>,
    on: bool,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.switch(Switches::decode(which)?, on);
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
    name: Key<Text>,
    value: Text,
    error: OutError,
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
pub extern "C" fn hfc_cache_options_set_threads(
    options: Option<&mut hfc_cache_options>,
    threads: ZeroIsDefault<usize>,
) {
    if let Some(options) = options {
        options.0.threads(threads);
    }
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
    location: Each<FolderPath>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.layer(path("location", location)?);
        Ok(())
    })
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_options_free(options: Owned<hfc_cache_options>) {
    free(options);
}

/// Opens a cache. This creates nothing, and the root need not exist.
///
/// `root` may be NULL: it then comes from the options, or else from the environment. No other thread may change the
/// environment meanwhile.
///
/// `HFC_NOT_FOUND`: no setting names the root, and the user has no home folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_open(
    root: Nullable<FolderPath>,
    options: Option<&hfc_cache_options>,
    out: Out<hfc_cache>,
    error: OutError,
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
pub extern "C" fn hfc_cache_root(cache: Option<&hfc_cache>) -> FolderPath {
    lend(located(cache, HFC_FOLDER_HUB).map(|(path, _)| path))
}

/// Where a folder is, and what put it there.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_folder_setting {
    /// The absolute path.
    pub path: FolderPath,
    /// "default", "option", or the name of an environment variable.
    pub source: Text,
}

/// Copies where a folder is. There is no row if no setting names it and the user has no home folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_copy_folder(
    cache: Option<&hfc_cache>,
    folder: hfc_folder,
    row: Nullable<OneRow<hfc_folder_setting>>,
    row_size: usize,
) -> usize {
    let setting =
        |(path, source): &(CString, CString)| hfc_folder_setting { path: path.as_ptr(), source: source.as_ptr() };
    copy_row(row, row_size, || located(cache, folder).map(setting))
}

/// Returns the absolute path of each layer, in the order of lookups. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_cache_layer(cache: Option<&hfc_cache>, index: Index) -> FolderPath {
    lend(cache.and_then(|cache| cache.layers.get(index)))
}

/// Returns the layer in which `location` lies: the path of a file, snapshot, model or repo that a lookup or a listing
/// gave. NULL for one in the writable cache.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_layer_of(cache: Option<&hfc_cache>, location: FilePath) -> Nullable<FolderPath> {
    lend(cache.and_then(|hfc_cache { cache, layers, .. }| {
        let layer = cache.layer_of(path("location", location).ok()?)?;
        layers.get(cache.layers().value.iter().position(|root| root == layer)?)
    }))
}

/// Whether a switch is on, and what set it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_switch_setting {
    /// "default", "option", or the name of an environment variable.
    pub source: Text,
    /// Whether it is on.
    pub is_on: bool,
}

/// Copies the state of a switch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_copy_switch(
    cache: Option<&hfc_cache>,
    which: hfc_switch,
    row: OneRow<hfc_switch_setting>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || {
        let (handle, switch) = (cache?, Switches::decode(which).ok()?);
        Some(hfc_switch_setting {
            source: handle.switch_sources.get(&switch)?.as_ptr(),
            is_on: handle.cache.switch(switch).value,
        })
    })
}

/// Tells whether new files are written as copies instead of symlinks, because of the switch or because the file system
/// has no symlinks.
///
/// The first call may create the root and a test link in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_uses_copies(
    cache: Option<&hfc_cache>,
    out: OutValue<bool>,
    error: OutError,
) -> hfc_status {
    call_for_value(error, out, || cache_of(cache)?.uses_copies())
}

/// Frees the cache. Handles that came from it stay valid. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_free(cache: Owned<hfc_cache>) {
    free(cache);
}
