/*
 * Opening a cache.
 *
 * Start with hfc_cache_open. With NULL for the root and the options, it opens the same cache as Python's
 * huggingface_hub: the one that HF_HUB_CACHE or HF_HOME names, or else the default.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_CACHE_H
#define HFCACHE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A folder that Hugging Face libraries use.
typedef uint32_t hfc_folder;
/// The Hugging Face home folder. By default it holds the other folders and the token file.
#define HFC_FOLDER_HOME 0
/// The cache's root, which holds the repos.
#define HFC_FOLDER_HUB 1
/// The folder for files that libraries derive or download themselves.
#define HFC_FOLDER_ASSETS 2
/// The folder for what `hf_xet` keeps to speed up uploads.
#define HFC_FOLDER_XET 3

/// An on/off setting that Hugging Face libraries share.
typedef uint32_t hfc_switch;
/// Write real files into snapshots instead of symlinks (`HF_HUB_DISABLE_SYMLINKS`).
#define HFC_SWITCH_DISABLE_SYMLINKS 0
/// The app should not warn when the file system forces copies (`HF_HUB_DISABLE_SYMLINKS_WARNING`).
#define HFC_SWITCH_DISABLE_SYMLINKS_WARNING 1
/// Keep new files out of the shared store (`HF_HUB_DISABLE_SHARED_BLOBS` or `HF_HUB_DISABLE_XET`).
#define HFC_SWITCH_DISABLE_SHARED_BLOBS 2
/// Make no network requests (`HF_HUB_OFFLINE`).
#define HFC_SWITCH_OFFLINE 3
/// Begin a write even if the disk reports too little room (`HFCACHE_DISABLE_SPACE_CHECK`). APFS leaves out the space
/// that it would purge.
#define HFC_SWITCH_DISABLE_SPACE_CHECK 4
/// Copy what a download takes from a layer, so that it outlasts the layer (`HFCACHE_COPY_FROM_LAYERS`). By default it
/// is linked.
#define HFC_SWITCH_COPY_FROM_LAYERS 5

/// How to open a cache. What is not set here comes from the environment.
typedef struct hfc_cache_options hfc_cache_options;

/// An open Hub cache. It keeps no state about the contents, so every call sees what is on disk.
typedef struct hfc_cache hfc_cache;

/// Creates the default options.
/// Never NULL. Free it with `hfc_cache_options_free`.
hfc_cache_options *hfc_cache_options_new(void);

/// Sets the path of a folder. A leading `~` and `$VAR` are expanded when the cache is opened.
hfc_status hfc_cache_options_set_folder(hfc_cache_options *options,
                                        hfc_folder folder,
                                        const char *location,
                                        hfc_error **error);

/// Turns a switch on or off, whatever the environment says.
hfc_status hfc_cache_options_set_switch(hfc_cache_options *options, hfc_switch which, bool on, hfc_error **error);

/// Sets a variable in a private environment for this cache.
///
/// Setting even one variable hides the process's whole environment: `HF_HOME`, `HF_TOKEN` and the proxy variables are
/// then read only if you set them here too. To override one setting, use `hfc_cache_options_set_folder` or
/// `hfc_cache_options_set_switch`.
hfc_status hfc_cache_options_set_variable(hfc_cache_options *options,
                                          const char *name,
                                          const char *value,
                                          hfc_error **error);

/// Hides the process's environment. Only variables from `hfc_cache_options_set_variable` are read.
void hfc_cache_options_ignore_environment(hfc_cache_options *options);

/// Sets how many threads a call may scan or hash on. The default, 0, is one per processor, up to 8.
void hfc_cache_options_set_threads(hfc_cache_options *options, size_t threads);

/// Adds a layer: a read-only cache that lookups try after the writable one and any earlier layers. Content that a
/// layer has is not downloaded again. This call overrides `HFCACHE_LAYERS`, which lists folders as `PATH` does. Pass ""
/// to ignore that variable without adding a layer.
///
/// The first cache that has a ref gives the commit, and the first that has the file or the whole model at that commit
/// gives the path. Failing that, a layer's file under the same ref serves if the cached tree says that it is unchanged:
/// it then has the layer's commit. Nothing is ever written in a layer.
hfc_status hfc_cache_options_add_layer(hfc_cache_options *options, const char *location, hfc_error **error);

/// Frees the options. NULL is fine.
void hfc_cache_options_free(hfc_cache_options *options);

/// Opens a cache. This creates nothing, and the root need not exist.
/// Free `*out` with `hfc_cache_free`.
///
/// `root` may be NULL: it then comes from the options, or else from the environment. No other thread may change the
/// environment meanwhile.
///
/// `HFC_NOT_FOUND`: no setting names the root, and the user has no home folder.
hfc_status hfc_cache_open(const char *root, const hfc_cache_options *options, hfc_cache **out, hfc_error **error);

/// Returns the absolute path of the folder that holds the repos.
const char *hfc_cache_root(const hfc_cache *cache);

/// Where a folder is, and what put it there.
typedef struct {
    /// The absolute path.
    const char *path;
    /// "default", "option", or the name of an environment variable.
    const char *source;
} hfc_folder_setting;

/// Copies where a folder is. There is no row if no setting names it and the user has no home folder.
size_t hfc_cache_copy_folder(const hfc_cache *cache, hfc_folder folder, hfc_folder_setting *row, size_t row_size);

/// Returns the absolute path of each layer, in the order of lookups. NULL past the end.
const char *hfc_cache_layer(const hfc_cache *cache, size_t index);

/// Returns the layer in which `location` lies: the path of a file, snapshot, model or repo that a lookup or a listing
/// gave. NULL for one in the writable cache.
const char *hfc_cache_layer_of(const hfc_cache *cache, const char *location);

/// Whether a switch is on, and what set it.
typedef struct {
    /// "default", "option", or the name of an environment variable.
    const char *source;
    /// Whether it is on.
    bool is_on;
} hfc_switch_setting;

/// Copies the state of a switch.
size_t hfc_cache_copy_switch(const hfc_cache *cache, hfc_switch which, hfc_switch_setting *row, size_t row_size);

/// Tells whether new files are written as copies instead of symlinks, because of the switch or because the file system
/// has no symlinks.
/// `out` may be NULL.
///
/// The first call may create the root and a test link in it.
hfc_status hfc_cache_uses_copies(const hfc_cache *cache, bool *out, hfc_error **error);

/// Frees the cache. Handles that came from it stay valid. NULL is fine.
void hfc_cache_free(hfc_cache *cache);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
