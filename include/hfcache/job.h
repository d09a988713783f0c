/*
 * Pulling a model.
 *
 * A job starts at once, on threads of its own, and needs no callback. Poll it for progress, finish it for the result,
 * and free it. It leases its model from the start, so no removal takes the model until the job is freed.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_JOB_H
#define HFCACHE_JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "control.h"
#include "download.h"
#include "error.h"
#include "hub.h"
#include "lease.h"
#include "model.h"
#include "update.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A pull or an update, running or ended. Any number of threads may use it at once.
typedef struct hfc_job hfc_job;

/// Starts to pull a model into the user's cache, with the built-in client and the settings of the environment.
/// Free `*out` with `hfc_job_free`.
///
/// For another cache or your own HTTP stack, use `hfc_hub_pull`. `HFC_UNSUPPORTED`: this is the lean build.
hfc_status hfc_pull(const char *model, const hfc_download_options *options, hfc_job **out, hfc_error **error);

/// Starts to fetch the files that a model lacks, and no others. All pulls of a client share its connections.
/// Free `*out` with `hfc_job_free`.
///
/// Whatever fails, a whole cached model answers, with a notice. Otherwise the job fails, with `HFC_ENTRY_NOT_FOUND` if
/// the repo has no such tag. The message then lists those that it has.
hfc_status hfc_hub_pull(const hfc_hub *hub,
                        const char *model,
                        const hfc_download_options *options,
                        hfc_job **out,
                        hfc_error **error);

/// Starts to fetch the new version of one cached model or, when `model` is NULL, of all that is cached.
/// Free `*out` with `hfc_job_free`.
hfc_status hfc_hub_pull_updates(const hfc_hub *hub,
                                const char *model,
                                const hfc_download_options *options,
                                hfc_job **out,
                                hfc_error **error);

/// Starts to find what `hfc_hub_pull_updates` would fetch. The job writes nothing.
/// Free `*out` with `hfc_job_free`.
hfc_status hfc_hub_check_updates(const hfc_hub *hub, const char *model, hfc_job **out, hfc_error **error);

/// Waits up to this long for the job to end, and returns whether it is still running. With 0 it only looks.
///
/// Unless `progress` is NULL, it gets the counts of the whole job. Pass sizeof(*progress) as `row_size`. The totals cover
/// the files that the cache lacked.
bool hfc_job_poll(const hfc_job *job,
                  uint64_t milliseconds,
                  hfc_progress *progress,
                  size_t row_size);

/// Copies the progress of each file that the cache lacked. The list only grows, at its end.
size_t hfc_job_copy_files(const hfc_job *job, size_t first, hfc_progress *rows, size_t count, size_t row_size);

/// Copies the notices so far. The list only grows, at its end, and is whole once the job has ended.
size_t hfc_job_copy_notices(const hfc_job *job, size_t first, hfc_notice *rows, size_t count, size_t row_size);

/// Makes the job end soon, with `HFC_CANCELLED`. What has arrived stays, and the next pull goes on from there. Safe on
/// any thread and in a signal handler.
void hfc_job_cancel(const hfc_job *job);

/// What a job has done.
typedef struct {
    /// After a pull, what to give the model's loader. Otherwise NULL.
    const char *path;
    /// After an update, the bytes that removing the old versions has freed.
    uint64_t freed_bytes;
    /// After a pull, whether the model differs from what the cache would have given before. If so, load it again.
    bool is_new;
    /// After a pull, whether this is the cached model, since the Hub's could not be had.
    bool is_fallback;
} hfc_job_result;

/// Waits for the job to end, and returns its status. Every further call gives the same.
///
/// Unless `result` is NULL, it is filled, also after a failure. Pass sizeof(*result) as `row_size`.
hfc_status hfc_job_finish(const hfc_job *job, hfc_job_result *result, size_t row_size, hfc_error **error);

/// Waits for a pull to end, and gives its model, with all its files.
/// Free `*out` with `hfc_model_list_free`.
hfc_status hfc_job_model(const hfc_job *job, hfc_model_list **out, hfc_error **error);

/// Waits for a pull to end, and hands its lease over, so that the model stays protected after the job is freed.
/// Free `*out` with `hfc_lease_free`.
///
/// `*out` is NULL if the lease was taken before, or the files went to a plain folder.
hfc_status hfc_job_take_lease(const hfc_job *job, hfc_lease **out, hfc_error **error);

/// Waits for an update or a check to end, and lists what differed.
/// Free `*out` with `hfc_update_list_free`.
///
/// A repo that fails stops no other. It is left out here, and is the error of `hfc_job_finish`.
hfc_status hfc_job_updates(const hfc_job *job, hfc_update_list **out, hfc_error **error);

/// Cancels the job if it is running, waits for its threads, and ends its lease. NULL is fine.
void hfc_job_free(hfc_job *job);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
