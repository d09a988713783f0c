/*
 * Progress, notices, cancelling and lock timeouts.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_CONTROL_H
#define HFCACHE_CONTROL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a call is doing.
typedef uint32_t hfc_phase;
/// Anything but a download.
#define HFC_PHASE_WORKING 0
/// Asking the Hub for the commit and its files. The totals are not known yet, and are 0.
#define HFC_PHASE_LISTING 1
/// Another writer has the file. The bytes are those that it has so far.
#define HFC_PHASE_WAITING 2
/// Hashing what an earlier attempt left.
#define HFC_PHASE_CHECKING 3
/// Receiving bytes.
#define HFC_PHASE_DOWNLOADING 4
/// Hashing the rest of a file that has arrived, and putting it on disk.
#define HFC_PHASE_VERIFYING 5

/// The progress of a call. A download's counts never go back. Other calls count each stage from zero.
typedef struct {
    /// Bytes read, written or freed so far.
    uint64_t done_bytes;
    /// The total number of bytes.
    uint64_t total_bytes;
    /// Files or steps finished so far.
    uint64_t done_items;
    /// The total number of files or steps.
    uint64_t total_items;
    /// Bytes that a download has received. Its speed is how fast this grows.
    uint64_t network_bytes;
    /// The part of `done_bytes` that a download found on disk.
    uint64_t found_bytes;
    /// The file that the phase is about, as a path in the repo, or NULL.
    const char *filename;
    /// What the call is doing.
    hfc_phase phase;
    /// The bytes that a download has copied from an old version. They are among those found. This count alone goes
    /// back, when the hash shows that some must be fetched after all.
    uint64_t copied_bytes;
} hfc_progress;

/// Called now and then during a call, always on the thread that made it. `progress` is valid until it returns.
///
/// It may cancel, and may read from any cache. It must return: no exception, no `longjmp`.
typedef void (*hfc_progress_callback)(void *user_data, const hfc_progress *progress);

/// What a notice is about.
typedef uint32_t hfc_notice_kind;
/// A ref moved, and a cached file is no longer found through it, because the new commit changed or removed it.
#define HFC_NOTICE_LEFT_BEHIND 0
/// A ref stays where it was, since the files that it leads to could not be carried to the new commit.
#define HFC_NOTICE_REF_NOT_MOVED 1
/// The Hub has a newer revision, or may have one, and the cached one is given.
#define HFC_NOTICE_CACHED_REVISION 2
/// The Hub refused the token, and the call went on without it or with what is cached.
#define HFC_NOTICE_TOKEN_REFUSED 3
/// A layer or a folder to reuse files from cannot be read, and is skipped.
#define HFC_NOTICE_SKIPPED_FOLDER 4
/// Files of another app had content that was wanted. The notice has the bytes.
#define HFC_NOTICE_REUSED 5
/// A file that somebody had edited was in the way. The message says where it is now.
#define HFC_NOTICE_SET_ASIDE 6
/// A mirror has failed and is skipped, or has answered in place of an endpoint that is out of reach.
#define HFC_NOTICE_MIRROR 7
/// A model was fetched without large files beside it that no loader is known to read.
#define HFC_NOTICE_LEFT_OUT 8
/// A pull has evicted models to make room. The message has the commands that fetch them again.
#define HFC_NOTICE_EVICTED 9

/// Something that a call did other than asked, and that the user may want to know. It is no failure.
typedef struct {
    /// A sentence for people.
    const char *message;
    /// The file concerned, as a path in the repo, or NULL.
    const char *filename;
    /// What it is about.
    hfc_notice_kind kind;
    /// The bytes that were reused, or 0 in a notice of another kind.
    uint64_t bytes;
} hfc_notice;

/// Called for each notice, under the rules of `hfc_progress_callback`. `notice` is valid until it returns.
typedef void (*hfc_notice_callback)(void *user_data, const hfc_notice *notice);

/// The callbacks, cancel flag and lock timeout for long calls. Once it is set up, any number of calls may use
/// it at once.
typedef struct hfc_control hfc_control;

/// Creates a control with no callback and a lock timeout of ten minutes.
/// Never NULL. Free it with `hfc_control_free`.
hfc_control *hfc_control_new(void);

/// Sets the progress callback, or none for NULL. The control keeps `user_data`, only to pass it to the callback.
void hfc_control_set_progress(hfc_control *control, hfc_progress_callback callback, void *user_data);

/// Sets the callback for notices, or none for NULL. The control keeps `user_data`, only to pass it to the callback.
void hfc_control_set_notices(hfc_control *control, hfc_notice_callback callback, void *user_data);

/// Sets how long to wait for another writer's lock before failing with `HFC_BUSY`. Here 0 means do not wait, unlike in
/// the Hub's timeouts. While that writer's download grows, the time starts anew.
void hfc_control_set_lock_timeout(hfc_control *control, uint64_t milliseconds);

/// Cancels every call that uses this control, now or later: a cancel cannot be undone. Safe on any thread and in a
/// signal handler.
void hfc_control_cancel(const hfc_control *control);

/// Returns whether `hfc_control_cancel` was called.
bool hfc_control_is_cancelled(const hfc_control *control);

/// Frees the control. NULL is fine.
void hfc_control_free(hfc_control *control);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
