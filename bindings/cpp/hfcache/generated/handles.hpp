// Code generated from src/ffi by `make header`. DO NOT EDIT.
// The deleter for every C handle.
// clang-format off
#pragma once

#ifndef HFCACHE_H
#include <hfcache.h>
#endif

namespace hfcache {

class Cache;
class Pin;
class Hold;
class Hub;
class Download;
class Lease;
class Scan;
class Plan;
class Updates;
class Verification;

namespace detail {
struct Free {
    void operator()(hfc_error *handle) const noexcept { hfc_error_free(handle); }
    void operator()(hfc_string *handle) const noexcept { hfc_string_free(handle); }
    void operator()(hfc_cache_options *handle) const noexcept { hfc_cache_options_free(handle); }
    void operator()(hfc_cache *handle) const noexcept { hfc_cache_free(handle); }
    void operator()(hfc_lookup *handle) const noexcept { hfc_lookup_free(handle); }
    void operator()(hfc_patterns *handle) const noexcept { hfc_patterns_free(handle); }
    void operator()(hfc_snapshot *handle) const noexcept { hfc_snapshot_free(handle); }
    void operator()(hfc_pin *handle) const noexcept { hfc_pin_free(handle); }
    void operator()(hfc_ref_list *handle) const noexcept { hfc_ref_list_free(handle); }
    void operator()(hfc_control *handle) const noexcept { hfc_control_free(handle); }
    void operator()(hfc_hold *handle) const noexcept { hfc_hold_free(handle); }
    void operator()(hfc_writer *handle) const noexcept { hfc_writer_free(handle); }
    void operator()(hfc_tree *handle) const noexcept { hfc_tree_free(handle); }
    void operator()(hfc_hub_options *handle) const noexcept { hfc_hub_options_free(handle); }
    void operator()(hfc_hub *handle) const noexcept { hfc_hub_free(handle); }
    void operator()(hfc_request *handle) const noexcept { hfc_request_free(handle); }
    void operator()(hfc_download_options *handle) const noexcept { hfc_download_options_free(handle); }
    void operator()(hfc_download *handle) const noexcept { hfc_download_free(handle); }
    void operator()(hfc_download_list *handle) const noexcept { hfc_download_list_free(handle); }
    void operator()(hfc_model_list *handle) const noexcept { hfc_model_list_free(handle); }
    void operator()(hfc_lease *handle) const noexcept { hfc_lease_free(handle); }
    void operator()(hfc_keep_list *handle) const noexcept { hfc_keep_list_free(handle); }
    void operator()(hfc_scan_options *handle) const noexcept { hfc_scan_options_free(handle); }
    void operator()(hfc_scan *handle) const noexcept { hfc_scan_free(handle); }
    void operator()(hfc_plan *handle) const noexcept { hfc_plan_free(handle); }
    void operator()(hfc_report *handle) const noexcept { hfc_report_free(handle); }
    void operator()(hfc_targets *handle) const noexcept { hfc_targets_free(handle); }
    void operator()(hfc_delete_options *handle) const noexcept { hfc_delete_options_free(handle); }
    void operator()(hfc_prune_options *handle) const noexcept { hfc_prune_options_free(handle); }
    void operator()(hfc_update_list *handle) const noexcept { hfc_update_list_free(handle); }
    void operator()(hfc_job *handle) const noexcept { hfc_job_free(handle); }
    void operator()(hfc_verify_options *handle) const noexcept { hfc_verify_options_free(handle); }
    void operator()(hfc_verification *handle) const noexcept { hfc_verification_free(handle); }
    void operator()(hfc_repair_options *handle) const noexcept { hfc_repair_options_free(handle); }
    void operator()(hfc_dedupe_options *handle) const noexcept { hfc_dedupe_options_free(handle); }
    void operator()(hfc_import_options *handle) const noexcept { hfc_import_options_free(handle); }
    void operator()(hfc_imported *handle) const noexcept { hfc_imported_free(handle); }
    void operator()(hfc_export_options *handle) const noexcept { hfc_export_options_free(handle); }
    void operator()(hfc_exported *handle) const noexcept { hfc_exported_free(handle); }
    void operator()(hfc_copy_options *handle) const noexcept { hfc_copy_options_free(handle); }
    void operator()(hfc_duplicate_list *handle) const noexcept { hfc_duplicate_list_free(handle); }
    void operator()(hfc_usage_list *handle) const noexcept { hfc_usage_list_free(handle); }
    void operator()(hfc_hashes *handle) const noexcept { hfc_hashes_free(handle); }
};
} // namespace detail

} // namespace hfcache
