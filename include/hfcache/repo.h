/*
 * Repo types and folder names.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_REPO_H
#define HFCACHE_REPO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "error.h"
#include "string.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The kind of a repo on the Hub.
typedef uint32_t hfc_repo_type;
/// A model.
#define HFC_REPO_MODEL 0
/// A dataset.
#define HFC_REPO_DATASET 1
/// A Space.
#define HFC_REPO_SPACE 2
/// A kernel.
#define HFC_REPO_KERNEL 3

/// Returns the static string "model", "dataset", "space" or "kernel", or NULL for any other value.
const char *hfc_repo_type_name(hfc_repo_type repo_type);

/// Makes the name of a repo's folder, such as "models--org--name".
/// Free `*out` with `hfc_string_free`.
///
/// `HFC_INVALID_ARGUMENT`: the id is not "name" or "org/name" as the Hub allows them.
hfc_status hfc_repo_to_folder_name(hfc_repo_type repo_type, const char *repo_id, hfc_string **out, hfc_error **error);

/// Parses the name of a repo's folder. The id goes in `*out`, and the type in `*out_type`.
/// `out_type` may be NULL.
/// Free `*out` with `hfc_string_free`.
///
/// `HFC_INVALID_ARGUMENT`: it is not the name of a repo's folder.
hfc_status hfc_repo_from_folder_name(const char *folder_name,
                                     hfc_repo_type *out_type,
                                     hfc_string **out,
                                     hfc_error **error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
