/*
 * Statuses and errors.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_ERROR_H
#define HFCACHE_ERROR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The result of a call, which says what kind of failure occurred.
typedef int32_t hfc_status;
/// Success.
#define HFC_OK 0
/// A name, path or option is not valid, or a required argument is missing.
#define HFC_INVALID_ARGUMENT 1
/// The call needs a repo, revision or file that is not there.
#define HFC_NOT_FOUND 2
/// A name, such as a short hash, matches more than one thing.
#define HFC_AMBIGUOUS 3
/// The call would overwrite something, and overwriting was not requested.
#define HFC_ALREADY_EXISTS 4
/// The user may not do this, or the file system is read-only.
#define HFC_PERMISSION_DENIED 5
/// The disk or the quota is full.
#define HFC_NO_SPACE 6
/// Any other failure of the file system.
#define HFC_IO 7
/// Another writer held a lock for longer than the timeout.
#define HFC_BUSY 8
/// The caller cancelled the call.
#define HFC_CANCELLED 9
/// The bytes do not have the declared size or hash.
#define HFC_MISMATCH 10
/// The input exceeds a limit on size or nesting.
#define HFC_LIMIT_EXCEEDED 11
/// This build, file system or configuration does not support the operation.
#define HFC_UNSUPPORTED 12
/// A snapshot lacks files that cannot be downloaded. The error lists them.
#define HFC_INCOMPLETE 13
/// The call needs the Hub, and offline mode is on.
#define HFC_OFFLINE 14
/// The Hub could not be reached, or kept failing.
#define HFC_NETWORK 15
/// The Hub's reply is not valid.
#define HFC_BAD_REPLY 16
/// The Hub refused the token.
#define HFC_UNAUTHORIZED 17
/// The repo is gated, and the user has not been granted access.
#define HFC_GATED_REPO 18
/// The Hub has no such repo, or it is private.
#define HFC_REPO_NOT_FOUND 19
/// The repo has no such revision.
#define HFC_REVISION_NOT_FOUND 20
/// The revision has no such file.
#define HFC_ENTRY_NOT_FOUND 21
/// A bug in this library.
#define HFC_INTERNAL 22

/// A failure, with a message that names the operation, the path and the cause.
typedef struct hfc_error hfc_error;

/// The details of a failure.
typedef struct {
    /// The file or folder that the error is about, or NULL. For `HFC_INCOMPLETE` it is the snapshot.
    const char *path;
    /// The status of the failed call.
    hfc_status status;
    /// The system's error number (`errno`, or `GetLastError` on Windows), or 0.
    int32_t os_error;
} hfc_error_info;

/// Copies the details of the failure.
size_t hfc_error_copy_info(const hfc_error *error, hfc_error_info *row, size_t row_size);

/// Returns a message to show to the user, in UTF-8. It may quote names as they were given. Never NULL: it is empty for
/// a NULL error.
const char *hfc_error_message(const hfc_error *error);

/// Returns each file that the snapshot lacks, for `HFC_INCOMPLETE`. NULL past the end.
const char *hfc_error_missing_file(const hfc_error *error, size_t index);

/// Frees the error. NULL is fine.
void hfc_error_free(hfc_error *error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
