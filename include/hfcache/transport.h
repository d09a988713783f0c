/*
 * Pulling over your own HTTP stack.
 *
 * A transport sends one request and passes the reply on. It needs to know nothing of the Hub. The library does the rest:
 * redirects, ranges, resuming, retries, timeouts, and keeping the token from other hosts. For each request:
 *
 *   1. Send its method, URL and headers as they are. Follow no redirect, unpack no body, and use no HTTP cache.
 *   2. Pass on the status, each header, and then the body in pieces of any size.
 *   3. Call hfc_request_finish or hfc_request_fail, and free the request.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_TRANSPORT_H
#define HFCACHE_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "hub.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One HTTP request, which takes its reply. It has no body. Any thread may use it.
typedef struct hfc_request hfc_request;

/// Sends a request, which it owns and must free.
///
/// Each call has a thread of its own, so several run at once. It may block until the reply has ended, or return at once
/// and go on elsewhere. No exception and no `longjmp` may leave it.
typedef void (*hfc_send_callback)(void *user_data, hfc_request *request);

/// Called once, on any thread, when the library has no more use for `user_data`.
typedef void (*hfc_release_callback)(void *user_data);

/// Why a request got no whole reply. It decides whether the request is repeated.
typedef uint32_t hfc_request_failure;
/// The connection broke or timed out. The request is repeated. Give this one when in doubt.
#define HFC_REQUEST_INTERRUPTED 0
/// No connection was made. The request is repeated, unless the cache can answer.
#define HFC_REQUEST_UNREACHABLE 1
/// Repeating it would not help, as with a certificate or a proxy's rule.
#define HFC_REQUEST_REFUSED 2
/// What came back is not HTTP.
#define HFC_REQUEST_MALFORMED 3
/// The reply's headers are too long.
#define HFC_REQUEST_HEAD_TOO_LONG 4

/// Sends every request through your own HTTP stack. Proxies and certificates are then that one's business. The lean
/// build needs it.
///
/// The library keeps `user_data` for as long as the options, their clients, their jobs or a call of `send` last. Then it
/// calls `release`, which may be NULL. It gives up on a `send` that is stuck, so that can be after all are freed.
void hfc_hub_options_set_transport(hfc_hub_options *options,
                                   hfc_send_callback send,
                                   void *user_data,
                                   hfc_release_callback release);

/// Returns "GET" or "HEAD".
const char *hfc_request_method(const hfc_request *request);

/// Returns an absolute http or https URL, already encoded. Its query may be a signature, so keep it out of logs.
const char *hfc_request_url(const hfc_request *request);

/// Returns each header to send, as "name: value". One may hold the token. NULL past the end.
const char *hfc_request_header(const hfc_request *request, size_t index);

/// Passes on the reply's status code. A second call before the body starts the reply anew, as after a proxy's own answer.
void hfc_request_receive_status(const hfc_request *request,
                                uint32_t code);

/// Passes on one header of the reply, as "Name: value". A line's end is dropped, and a line with no colon is ignored.
void hfc_request_receive_header(const hfc_request *request, const void *bytes, size_t size);

/// Passes on bytes of the body. It waits while the disk or the rate limit is behind. False means: stop the request.
bool hfc_request_receive_body(const hfc_request *request, const void *bytes, size_t size);

/// Returns whether the library has given the request up. Look now and then while you wait for the server, and stop if so.
bool hfc_request_is_cancelled(const hfc_request *request);

/// Ends a reply that has arrived, whatever its status. Only the first end counts.
void hfc_request_finish(const hfc_request *request);

/// Ends a request that has failed. `cause` is for people, and may be NULL. Leave the URL out of it.
void hfc_request_fail(const hfc_request *request, hfc_request_failure failure, const char *cause);

/// Frees the request. One that has not ended counts as a broken connection. NULL is fine.
void hfc_request_free(hfc_request *request);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
