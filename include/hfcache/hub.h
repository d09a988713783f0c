/*
 * Opening the Hub client.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_HUB_H
#define HFCACHE_HUB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "pin.h"
#include "repo.h"
#include "tree.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How to reach the Hub. What is not set here comes from the cache's environment. `hfc_hub_open` checks the values.
typedef struct hfc_hub_options hfc_hub_options;

/// A client of the Hub that downloads into one cache. Any number of threads may use it at once.
///
/// Its calls may also fail with `HFC_OFFLINE`, `HFC_NETWORK`, `HFC_BAD_REPLY`, `HFC_UNAUTHORIZED`, `HFC_GATED_REPO`,
/// `HFC_REPO_NOT_FOUND` and `HFC_REVISION_NOT_FOUND`.
typedef struct hfc_hub hfc_hub;

/// Creates the default options.
/// Never NULL. Free it with `hfc_hub_options_free`.
hfc_hub_options *hfc_hub_options_new(void);

/// Sets the Hub's address, instead of `HF_ENDPOINT`.
hfc_status hfc_hub_options_set_endpoint(hfc_hub_options *options, const char *url, hfc_error **error);

/// Sets the access token, instead of `HF_TOKEN` and the token file. NULL or an empty one sends none.
hfc_status hfc_hub_options_set_token(hfc_hub_options *options, const char *token, hfc_error **error);

/// Sends every request through this proxy, whatever `HTTPS_PROXY` and `NO_PROXY` say. NULL or an empty one is none.
hfc_status hfc_hub_options_set_proxy(hfc_hub_options *options, const char *url, hfc_error **error);

/// Trusts only the certificates of this PEM file, instead of `SSL_CERT_FILE` and the system's roots.
hfc_status hfc_hub_options_set_certificates(hfc_hub_options *options, const char *file, hfc_error **error);

/// Puts the app's name, such as "my-app/1.2", at the start of the `User-Agent` header.
hfc_status hfc_hub_options_set_user_agent(hfc_hub_options *options, const char *app, hfc_error **error);

/// Sets whether to answer from the cache alone, instead of `HFC_SWITCH_OFFLINE`.
void hfc_hub_options_set_offline(hfc_hub_options *options, bool on);

/// Sets how long to wait for an answer about a revision or a file, overriding `HF_HUB_ETAG_TIMEOUT`. Here 0 means the
/// default, unlike in a lock timeout: that variable, or else 10 seconds.
void hfc_hub_options_set_metadata_timeout(hfc_hub_options *options, uint64_t milliseconds);

/// Sets how long a transfer may stall, overriding `HF_HUB_DOWNLOAD_TIMEOUT`. Here 0 means the default, unlike in a lock
/// timeout: that variable, or else 10 seconds.
void hfc_hub_options_set_download_timeout(hfc_hub_options *options, uint64_t milliseconds);

/// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
void hfc_hub_options_set_workers(hfc_hub_options *options, size_t workers);

/// Sets how many times a request is retried while it makes no progress. The default is 5.
void hfc_hub_options_set_retries(hfc_hub_options *options, uint32_t retries);

/// Sets the most connections that all downloads of the client use together, up to 64. Fewer are used when more add no
/// speed, or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
void hfc_hub_options_set_connections(hfc_hub_options *options, size_t connections);

/// Adds a mirror, whose bytes are tried before the endpoint's, instead of `HFCACHE_MIRRORS`. It never gets the token.
hfc_status hfc_hub_options_add_mirror(hfc_hub_options *options, const char *url, hfc_error **error);

/// Sets whether estimates and checks for updates go by sizes alone. By default they fetch a few megabytes of each file
/// of weights that has an old version here, to tell how much of it would be copied.
void hfc_hub_options_set_quick_estimates(hfc_hub_options *options, bool on);

/// Frees the options. NULL is fine.
void hfc_hub_options_free(hfc_hub_options *options);

/// Checks the options, and reads the token and the certificates. It makes no request.
/// Free `*out` with `hfc_hub_free`.
///
/// `HFC_UNSUPPORTED`: this is the lean build, and the options have no transport.
hfc_status hfc_hub_open(const hfc_cache *cache, const hfc_hub_options *options, hfc_hub **out, hfc_error **error);

/// The settings that a client has, from its options and the environment.
typedef struct {
    /// The Hub's address, with no trailing "/" and no password.
    const char *endpoint;
    /// Whether it answers from the cache alone.
    bool is_offline;
    /// Whether it has a token to send.
    bool has_token;
} hfc_hub_info;

/// Copies the client's settings.
size_t hfc_hub_copy_info(const hfc_hub *hub, hfc_hub_info *row, size_t row_size);

/// Limits the bytes a second of all downloads of this client, those that are running too. 0 is no limit. Any thread may
/// call it.
void hfc_hub_set_rate_limit(const hfc_hub *hub, uint64_t bytes_per_second);

/// Resolves a revision once. `revision` may be NULL for "main".
/// Free `*out` with `hfc_pin_free`.
///
/// A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref is used, and the pin's source
/// is `HFC_PIN_FROM_FALLBACK`.
hfc_status hfc_hub_pin(const hfc_hub *hub,
                       hfc_repo_type repo_type,
                       const char *repo_id,
                       const char *revision,
                       const hfc_control *control,
                       hfc_pin **out,
                       hfc_error **error);

/// Fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing. `revision`
/// may be NULL for "main".
/// Free `*out` with `hfc_tree_free`.
hfc_status hfc_hub_tree(const hfc_hub *hub,
                        hfc_repo_type repo_type,
                        const char *repo_id,
                        const char *revision,
                        const hfc_control *control,
                        hfc_tree **out,
                        hfc_error **error);

/// Frees the client. NULL is fine.
void hfc_hub_free(hfc_hub *hub);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
