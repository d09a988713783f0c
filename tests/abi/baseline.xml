<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-function-symbols>
    <elf-symbol name='HFC_ACTION_CREATE_is_4' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ACTION_KEEP_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ACTION_RELINK_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ACTION_REMOVE_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ACTION_REWRITE_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ACTION_SHARE_is_5' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ALREADY_EXISTS_is_4' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_AMBIGUOUS_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_BAD_REPLY_is_16' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_BUSY_is_8' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_CANCELLED_is_9' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_CHECK_CORRUPT_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_CHECK_GOOD_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_CHECK_MISSING_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_CHECK_NOT_DOWNLOADED_is_4' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_CHECK_UNVERIFIABLE_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_COMMIT_FROM_CALLER_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_COMMIT_FROM_CONTENT_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_COMMIT_FROM_METADATA_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ENTRY_NOT_FOUND_is_21' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_FOLDER_ASSETS_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_FOLDER_HOME_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_FOLDER_HUB_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_FOLDER_XET_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_GATED_REPO_is_18' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_INCOMPLETE_is_13' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_INTERNAL_is_22' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_INVALID_ARGUMENT_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_IO_is_7' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_BLOB_is_4' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_FILE_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_MANIFEST_is_7' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_OTHER_is_8' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_PARTIAL_is_6' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_REF_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_REPO_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_REVISION_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_SHARED_FILE_is_5' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_ITEM_TARGET_is_9' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_LEFTOVER_PARTIAL_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_LEFTOVER_UNLINKED_BLOB_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_LEFTOVER_UNUSED_SHARED_FILE_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_LIMIT_EXCEEDED_is_11' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_LOOKUP_ABSENT_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_LOOKUP_CACHED_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_LOOKUP_MISS_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_MISMATCH_is_10' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_NETWORK_is_15' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_NOT_FOUND_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_NO_SPACE_is_6' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_OFFLINE_is_14' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_OK_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_PERMISSION_DENIED_is_5' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_PIN_FROM_CACHE_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_PIN_FROM_CALLER_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_PIN_FROM_FALLBACK_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_PIN_FROM_HUB_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_ABANDONED_is_5' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_BEHIND_LINK_is_20' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_BUSY_is_17' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_CANCELLED_is_26' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_CHANGED_is_19' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_COPY_is_10' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_CORRUPT_is_13' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_DAMAGED_is_11' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_DANGLING_is_12' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_DETACHED_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_DUPLICATE_is_8' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_EMPTY_is_6' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_FAILED_is_27' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_INTERRUPTED_is_7' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_IN_USE_is_16' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_LAST_COPY_is_21' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_LEAST_RECENTLY_USED_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_NAMED_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_NOT_CACHED_is_14' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_NO_MANIFEST_is_24' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_ODD_LINK_is_9' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_PROTECTED_is_22' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_RECENT_is_18' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_UNKNOWN_is_25' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_UNLINKED_is_4' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_UNREADABLE_is_23' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_UNUSED_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REASON_VANISHED_is_15' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REPO_DATASET_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REPO_KERNEL_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REPO_MODEL_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REPO_NOT_FOUND_is_19' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REPO_SPACE_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_REVISION_NOT_FOUND_is_20' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_SNAPSHOT_COMPLETE_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_SNAPSHOT_INCOMPLETE_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_SNAPSHOT_UNKNOWN_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_SWITCH_DISABLE_SHARED_BLOBS_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_SWITCH_DISABLE_SYMLINKS_WARNING_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_SWITCH_DISABLE_SYMLINKS_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_SWITCH_OFFLINE_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_TRANSFER_COPY_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_TRANSFER_MOVE_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_UNAUTHORIZED_is_17' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_UNSUPPORTED_is_12' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_DAMAGED_REF_is_3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_DANGLING_LINK_is_2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_FOREIGN_STORE_is_6' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_INTERRUPTED_REMOVAL_is_8' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_NO_SNAPSHOTS_is_5' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_REF_WITHOUT_SNAPSHOT_is_4' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_TOO_DEEP_is_7' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_UNKNOWN_ENTRY_is_0' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='HFC_WARNING_UNREADABLE_is_1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_asset_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_begin_overwrite' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_begin_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_bytes_needed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_clear_xet' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_export' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_folder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_folder_source' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_hold' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_import' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_list_assets' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_list_refs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_list_xet' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_mark_absent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_options_ignore_environment' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_options_set_folder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_options_set_switch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_options_set_threads' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_options_set_variable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_pin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_plan_dedupe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_plan_delete' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_plan_prune' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_plan_repair' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_read_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_read_tree' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_remove_assets' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_resolve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_resolve_pinned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_root' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_scan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_set_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_snapshot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_snapshot_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_store_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_store_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_switch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_switch_source' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_uses_copies' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_verify' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_write_cachedir_tag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_cache_write_tree' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_0_is_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_10_is_is_unlisted' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_1_is_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_2_is_repo_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_3_is_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_4_is_expected' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_5_is_actual' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_6_is_detail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_7_is_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_8_is_repo_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_check_field_9_is_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_control_cancel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_control_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_control_is_cancelled' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_control_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_control_set_lock_timeout' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_control_set_progress' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_dedupe_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_dedupe_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_dedupe_options_set_min_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_delete_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_delete_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_delete_options_set_min_age' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_download_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_download_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_download_options_set_force' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_download_options_set_patterns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_error_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_error_message' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_error_missing_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_error_missing_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_error_os_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_error_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_error_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_export_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_export_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_export_options_set_overwrite' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_export_options_set_patterns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_exported_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_exported_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_exported_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_exported_missing_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_exported_missing_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_exported_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_0_is_folder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_10_is_is_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_1_is_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_2_is_blob_folder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_3_is_blob_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_4_is_etag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_5_is_xet_hash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_6_is_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_7_is_last_accessed_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_8_is_last_modified_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_file_info_field_9_is_revision_index' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_folder_usage_field_0_is_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_folder_usage_field_1_is_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_folder_usage_field_2_is_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_folder_usage_field_3_is_last_modified_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_folder_usage_field_4_is_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hashes_compute' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hashes_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hashes_git_sha1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hashes_sha256' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hashes_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hashes_xet_hash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hold_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_download_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_download_file_pinned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_download_snapshot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_download_snapshot_pinned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_endpoint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_has_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_is_offline' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_is_supported' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_certificates' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_download_timeout' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_endpoint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_metadata_timeout' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_offline' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_proxy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_retries' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_user_agent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_options_set_workers' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_pin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_hub_tree' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_import_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_import_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_import_options_set_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_import_options_set_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_imported_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_imported_commit_source' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_imported_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_imported_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_imported_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_imported_previous_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_imported_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_0_is_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_10_is_is_last_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_1_is_repo_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_2_is_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_3_is_reason_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_4_is_detail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_5_is_freed_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_6_is_repo_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_7_is_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_8_is_action' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_item_field_9_is_reason' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_leftover_field_0_is_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_leftover_field_1_is_repo_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_leftover_field_2_is_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_leftover_field_3_is_last_modified_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_leftover_field_4_is_repo_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_leftover_field_5_is_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_blob_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_cached_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_cached_commit_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_etag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_get_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_lookup_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_patterns_exclude' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_patterns_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_patterns_include' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_patterns_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_patterns_selects' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_pin_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_pin_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_pin_get_source' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_pin_repo_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_pin_repo_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_pin_requested' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_pin_revision_for' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_copy_items' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_execute' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_freed_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_has_changes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_item_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_meets_cap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_plan_size_after' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_progress_field_0_is_done_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_progress_field_1_is_total_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_progress_field_2_is_done_items' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_progress_field_3_is_total_items' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_prune_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_prune_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_prune_options_protect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_prune_options_set_keep_detached' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_prune_options_set_keep_last_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_prune_options_set_max_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_prune_options_set_min_age' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_reclaimable_field_0_is_detached_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_reclaimable_field_1_is_partial_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_reclaimable_field_2_is_unlinked_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_reclaimable_field_3_is_duplicate_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_ref_info_field_0_is_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_ref_info_field_1_is_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_ref_list_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_ref_list_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_ref_list_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repair_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repair_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repair_options_set_min_age' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repair_options_set_quick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repair_options_set_repo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_from_folder_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_0_is_repo_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_10_is_repo_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_1_is_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_2_is_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_3_is_last_accessed_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_4_is_last_modified_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_5_is_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_6_is_first_revision' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_7_is_revision_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_8_is_first_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_info_field_9_is_ref_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_to_folder_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_repo_type_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_report_copy_items' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_report_failure_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_report_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_report_freed_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_report_is_cancelled' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_report_item_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_0_is_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_10_is_is_detached' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_1_is_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_2_is_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_3_is_last_accessed_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_4_is_last_modified_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_5_is_repo_index' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_6_is_first_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_7_is_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_8_is_first_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_revision_info_field_9_is_ref_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_copy_files' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_copy_leftovers' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_copy_reclaimable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_copy_refs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_copy_repos' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_copy_revisions' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_copy_warnings' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_leftover_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_options_set_control' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_options_set_repo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_options_set_repos_only' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_ref_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_repo_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_revision_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_size_on_disk' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_scan_warning_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_size_format' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_snapshot_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_snapshot_completeness' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_snapshot_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_snapshot_missing_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_snapshot_missing_file_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_snapshot_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_string_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_string_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_targets_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_targets_add_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_targets_add_repo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_targets_add_revision' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_targets_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_targets_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_copy_entries' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_entry_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_entry_field_0_is_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_entry_field_1_is_blob_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_entry_field_2_is_lfs_sha256' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_entry_field_3_is_xet_hash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_entry_field_4_is_etag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_entry_field_5_is_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_tree_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_usage_list_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_usage_list_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_usage_list_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_bytes_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_check_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_copy_checks' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_copy_warnings' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_is_intact' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_state_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verification_warning_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verify_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verify_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verify_options_set_folder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verify_options_set_list_not_downloaded' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verify_options_set_repo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verify_options_set_revision' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_verify_options_set_tree' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_warning_field_0_is_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_warning_field_1_is_message' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_warning_field_2_is_repo_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_warning_field_3_is_repo_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_warning_field_4_is_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_commit_filled' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_discard' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_is_cached' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_offset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_partial_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_restart' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hfc_writer_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='stubs.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='type-id-1'/>
    <type-decl name='char' size-in-bits='8' id='type-id-2'/>
    <type-decl name='int' size-in-bits='32' id='type-id-3'/>
    <type-decl name='long int' size-in-bits='64' id='type-id-4'/>
    <typedef-decl name='__int32_t' type-id='type-id-3' id='type-id-5'/>
    <typedef-decl name='__int64_t' type-id='type-id-4' id='type-id-6'/>
    <typedef-decl name='__uint32_t' type-id='type-id-7' id='type-id-8'/>
    <typedef-decl name='__uint64_t' type-id='type-id-9' id='type-id-10'/>
    <typedef-decl name='hfc_action' type-id='type-id-11' id='type-id-12'/>
    <typedef-decl name='hfc_cache' type-id='type-id-13' id='type-id-14'/>
    <typedef-decl name='hfc_cache_options' type-id='type-id-15' id='type-id-16'/>
    <typedef-decl name='hfc_check' type-id='type-id-17' id='type-id-18'/>
    <typedef-decl name='hfc_check_state' type-id='type-id-11' id='type-id-19'/>
    <typedef-decl name='hfc_commit_source' type-id='type-id-11' id='type-id-20'/>
    <typedef-decl name='hfc_completeness' type-id='type-id-11' id='type-id-21'/>
    <typedef-decl name='hfc_control' type-id='type-id-22' id='type-id-23'/>
    <typedef-decl name='hfc_dedupe_options' type-id='type-id-24' id='type-id-25'/>
    <typedef-decl name='hfc_delete_options' type-id='type-id-26' id='type-id-27'/>
    <typedef-decl name='hfc_download_options' type-id='type-id-28' id='type-id-29'/>
    <typedef-decl name='hfc_error' type-id='type-id-30' id='type-id-31'/>
    <typedef-decl name='hfc_export_options' type-id='type-id-32' id='type-id-33'/>
    <typedef-decl name='hfc_exported' type-id='type-id-34' id='type-id-35'/>
    <typedef-decl name='hfc_file_info' type-id='type-id-36' id='type-id-37'/>
    <typedef-decl name='hfc_folder' type-id='type-id-11' id='type-id-38'/>
    <typedef-decl name='hfc_folder_usage' type-id='type-id-39' id='type-id-40'/>
    <typedef-decl name='hfc_hashes' type-id='type-id-41' id='type-id-42'/>
    <typedef-decl name='hfc_hold' type-id='type-id-43' id='type-id-44'/>
    <typedef-decl name='hfc_hub' type-id='type-id-45' id='type-id-46'/>
    <typedef-decl name='hfc_hub_options' type-id='type-id-47' id='type-id-48'/>
    <typedef-decl name='hfc_import_options' type-id='type-id-49' id='type-id-50'/>
    <typedef-decl name='hfc_imported' type-id='type-id-51' id='type-id-52'/>
    <typedef-decl name='hfc_item' type-id='type-id-53' id='type-id-54'/>
    <typedef-decl name='hfc_item_kind' type-id='type-id-11' id='type-id-55'/>
    <typedef-decl name='hfc_leftover' type-id='type-id-56' id='type-id-57'/>
    <typedef-decl name='hfc_leftover_kind' type-id='type-id-11' id='type-id-58'/>
    <typedef-decl name='hfc_lookup' type-id='type-id-59' id='type-id-60'/>
    <typedef-decl name='hfc_lookup_state' type-id='type-id-11' id='type-id-61'/>
    <typedef-decl name='hfc_patterns' type-id='type-id-62' id='type-id-63'/>
    <typedef-decl name='hfc_pin' type-id='type-id-64' id='type-id-65'/>
    <typedef-decl name='hfc_pin_source' type-id='type-id-11' id='type-id-66'/>
    <typedef-decl name='hfc_plan' type-id='type-id-67' id='type-id-68'/>
    <typedef-decl name='hfc_progress' type-id='type-id-69' id='type-id-70'/>
    <typedef-decl name='hfc_progress_callback' type-id='type-id-71' id='type-id-72'/>
    <typedef-decl name='hfc_prune_options' type-id='type-id-73' id='type-id-74'/>
    <typedef-decl name='hfc_reason' type-id='type-id-11' id='type-id-75'/>
    <typedef-decl name='hfc_reclaimable' type-id='type-id-76' id='type-id-77'/>
    <typedef-decl name='hfc_ref_info' type-id='type-id-78' id='type-id-79'/>
    <typedef-decl name='hfc_ref_list' type-id='type-id-80' id='type-id-81'/>
    <typedef-decl name='hfc_repair_options' type-id='type-id-82' id='type-id-83'/>
    <typedef-decl name='hfc_repo_info' type-id='type-id-84' id='type-id-85'/>
    <typedef-decl name='hfc_repo_type' type-id='type-id-11' id='type-id-86'/>
    <typedef-decl name='hfc_report' type-id='type-id-87' id='type-id-88'/>
    <typedef-decl name='hfc_revision_info' type-id='type-id-89' id='type-id-90'/>
    <typedef-decl name='hfc_scan' type-id='type-id-91' id='type-id-92'/>
    <typedef-decl name='hfc_scan_options' type-id='type-id-93' id='type-id-94'/>
    <typedef-decl name='hfc_snapshot' type-id='type-id-95' id='type-id-96'/>
    <typedef-decl name='hfc_status' type-id='type-id-97' id='type-id-98'/>
    <typedef-decl name='hfc_string' type-id='type-id-99' id='type-id-100'/>
    <typedef-decl name='hfc_switch' type-id='type-id-11' id='type-id-101'/>
    <typedef-decl name='hfc_targets' type-id='type-id-102' id='type-id-103'/>
    <typedef-decl name='hfc_transfer' type-id='type-id-11' id='type-id-104'/>
    <typedef-decl name='hfc_tree' type-id='type-id-105' id='type-id-106'/>
    <typedef-decl name='hfc_tree_entry' type-id='type-id-107' id='type-id-108'/>
    <typedef-decl name='hfc_usage_list' type-id='type-id-109' id='type-id-110'/>
    <typedef-decl name='hfc_verification' type-id='type-id-111' id='type-id-112'/>
    <typedef-decl name='hfc_verify_options' type-id='type-id-113' id='type-id-114'/>
    <typedef-decl name='hfc_warning' type-id='type-id-115' id='type-id-116'/>
    <typedef-decl name='hfc_warning_kind' type-id='type-id-11' id='type-id-117'/>
    <typedef-decl name='hfc_writer' type-id='type-id-118' id='type-id-119'/>
    <typedef-decl name='int32_t' type-id='type-id-5' id='type-id-97'/>
    <typedef-decl name='int64_t' type-id='type-id-6' id='type-id-120'/>
    <typedef-decl name='size_t' type-id='type-id-9' id='type-id-121'/>
    <typedef-decl name='uint32_t' type-id='type-id-8' id='type-id-11'/>
    <typedef-decl name='uint64_t' type-id='type-id-10' id='type-id-122'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-7'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-9'/>
    <pointer-type-def type-id='type-id-1' size-in-bits='64' id='type-id-123'/>
    <qualified-type-def type-id='type-id-2' const='yes' id='type-id-124'/>
    <pointer-type-def type-id='type-id-124' size-in-bits='64' id='type-id-125'/>
    <qualified-type-def type-id='type-id-14' const='yes' id='type-id-126'/>
    <pointer-type-def type-id='type-id-126' size-in-bits='64' id='type-id-127'/>
    <qualified-type-def type-id='type-id-16' const='yes' id='type-id-128'/>
    <pointer-type-def type-id='type-id-128' size-in-bits='64' id='type-id-129'/>
    <qualified-type-def type-id='type-id-23' const='yes' id='type-id-130'/>
    <pointer-type-def type-id='type-id-130' size-in-bits='64' id='type-id-131'/>
    <qualified-type-def type-id='type-id-25' const='yes' id='type-id-132'/>
    <pointer-type-def type-id='type-id-132' size-in-bits='64' id='type-id-133'/>
    <qualified-type-def type-id='type-id-27' const='yes' id='type-id-134'/>
    <pointer-type-def type-id='type-id-134' size-in-bits='64' id='type-id-135'/>
    <qualified-type-def type-id='type-id-29' const='yes' id='type-id-136'/>
    <pointer-type-def type-id='type-id-136' size-in-bits='64' id='type-id-137'/>
    <qualified-type-def type-id='type-id-31' const='yes' id='type-id-138'/>
    <pointer-type-def type-id='type-id-138' size-in-bits='64' id='type-id-139'/>
    <qualified-type-def type-id='type-id-33' const='yes' id='type-id-140'/>
    <pointer-type-def type-id='type-id-140' size-in-bits='64' id='type-id-141'/>
    <qualified-type-def type-id='type-id-35' const='yes' id='type-id-142'/>
    <pointer-type-def type-id='type-id-142' size-in-bits='64' id='type-id-143'/>
    <qualified-type-def type-id='type-id-42' const='yes' id='type-id-144'/>
    <pointer-type-def type-id='type-id-144' size-in-bits='64' id='type-id-145'/>
    <qualified-type-def type-id='type-id-46' const='yes' id='type-id-146'/>
    <pointer-type-def type-id='type-id-146' size-in-bits='64' id='type-id-147'/>
    <qualified-type-def type-id='type-id-48' const='yes' id='type-id-148'/>
    <pointer-type-def type-id='type-id-148' size-in-bits='64' id='type-id-149'/>
    <qualified-type-def type-id='type-id-50' const='yes' id='type-id-150'/>
    <pointer-type-def type-id='type-id-150' size-in-bits='64' id='type-id-151'/>
    <qualified-type-def type-id='type-id-52' const='yes' id='type-id-152'/>
    <pointer-type-def type-id='type-id-152' size-in-bits='64' id='type-id-153'/>
    <qualified-type-def type-id='type-id-60' const='yes' id='type-id-154'/>
    <pointer-type-def type-id='type-id-154' size-in-bits='64' id='type-id-155'/>
    <qualified-type-def type-id='type-id-63' const='yes' id='type-id-156'/>
    <pointer-type-def type-id='type-id-156' size-in-bits='64' id='type-id-157'/>
    <qualified-type-def type-id='type-id-65' const='yes' id='type-id-158'/>
    <pointer-type-def type-id='type-id-158' size-in-bits='64' id='type-id-159'/>
    <qualified-type-def type-id='type-id-68' const='yes' id='type-id-160'/>
    <pointer-type-def type-id='type-id-160' size-in-bits='64' id='type-id-161'/>
    <qualified-type-def type-id='type-id-70' const='yes' id='type-id-162'/>
    <pointer-type-def type-id='type-id-162' size-in-bits='64' id='type-id-163'/>
    <qualified-type-def type-id='type-id-74' const='yes' id='type-id-164'/>
    <pointer-type-def type-id='type-id-164' size-in-bits='64' id='type-id-165'/>
    <qualified-type-def type-id='type-id-81' const='yes' id='type-id-166'/>
    <pointer-type-def type-id='type-id-166' size-in-bits='64' id='type-id-167'/>
    <qualified-type-def type-id='type-id-83' const='yes' id='type-id-168'/>
    <pointer-type-def type-id='type-id-168' size-in-bits='64' id='type-id-169'/>
    <qualified-type-def type-id='type-id-88' const='yes' id='type-id-170'/>
    <pointer-type-def type-id='type-id-170' size-in-bits='64' id='type-id-171'/>
    <qualified-type-def type-id='type-id-92' const='yes' id='type-id-172'/>
    <pointer-type-def type-id='type-id-172' size-in-bits='64' id='type-id-173'/>
    <qualified-type-def type-id='type-id-94' const='yes' id='type-id-174'/>
    <pointer-type-def type-id='type-id-174' size-in-bits='64' id='type-id-175'/>
    <qualified-type-def type-id='type-id-96' const='yes' id='type-id-176'/>
    <pointer-type-def type-id='type-id-176' size-in-bits='64' id='type-id-177'/>
    <qualified-type-def type-id='type-id-100' const='yes' id='type-id-178'/>
    <pointer-type-def type-id='type-id-178' size-in-bits='64' id='type-id-179'/>
    <qualified-type-def type-id='type-id-103' const='yes' id='type-id-180'/>
    <pointer-type-def type-id='type-id-180' size-in-bits='64' id='type-id-181'/>
    <qualified-type-def type-id='type-id-106' const='yes' id='type-id-182'/>
    <pointer-type-def type-id='type-id-182' size-in-bits='64' id='type-id-183'/>
    <qualified-type-def type-id='type-id-110' const='yes' id='type-id-184'/>
    <pointer-type-def type-id='type-id-184' size-in-bits='64' id='type-id-185'/>
    <qualified-type-def type-id='type-id-112' const='yes' id='type-id-186'/>
    <pointer-type-def type-id='type-id-186' size-in-bits='64' id='type-id-187'/>
    <qualified-type-def type-id='type-id-114' const='yes' id='type-id-188'/>
    <pointer-type-def type-id='type-id-188' size-in-bits='64' id='type-id-189'/>
    <qualified-type-def type-id='type-id-119' const='yes' id='type-id-190'/>
    <pointer-type-def type-id='type-id-190' size-in-bits='64' id='type-id-191'/>
    <pointer-type-def type-id='type-id-14' size-in-bits='64' id='type-id-192'/>
    <pointer-type-def type-id='type-id-192' size-in-bits='64' id='type-id-193'/>
    <pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-194'/>
    <pointer-type-def type-id='type-id-18' size-in-bits='64' id='type-id-195'/>
    <pointer-type-def type-id='type-id-23' size-in-bits='64' id='type-id-196'/>
    <pointer-type-def type-id='type-id-25' size-in-bits='64' id='type-id-197'/>
    <pointer-type-def type-id='type-id-27' size-in-bits='64' id='type-id-198'/>
    <pointer-type-def type-id='type-id-29' size-in-bits='64' id='type-id-199'/>
    <pointer-type-def type-id='type-id-31' size-in-bits='64' id='type-id-200'/>
    <pointer-type-def type-id='type-id-200' size-in-bits='64' id='type-id-201'/>
    <pointer-type-def type-id='type-id-33' size-in-bits='64' id='type-id-202'/>
    <pointer-type-def type-id='type-id-35' size-in-bits='64' id='type-id-203'/>
    <pointer-type-def type-id='type-id-203' size-in-bits='64' id='type-id-204'/>
    <pointer-type-def type-id='type-id-37' size-in-bits='64' id='type-id-205'/>
    <pointer-type-def type-id='type-id-40' size-in-bits='64' id='type-id-206'/>
    <pointer-type-def type-id='type-id-42' size-in-bits='64' id='type-id-207'/>
    <pointer-type-def type-id='type-id-207' size-in-bits='64' id='type-id-208'/>
    <pointer-type-def type-id='type-id-44' size-in-bits='64' id='type-id-209'/>
    <pointer-type-def type-id='type-id-209' size-in-bits='64' id='type-id-210'/>
    <pointer-type-def type-id='type-id-46' size-in-bits='64' id='type-id-211'/>
    <pointer-type-def type-id='type-id-211' size-in-bits='64' id='type-id-212'/>
    <pointer-type-def type-id='type-id-48' size-in-bits='64' id='type-id-213'/>
    <pointer-type-def type-id='type-id-50' size-in-bits='64' id='type-id-214'/>
    <pointer-type-def type-id='type-id-52' size-in-bits='64' id='type-id-215'/>
    <pointer-type-def type-id='type-id-215' size-in-bits='64' id='type-id-216'/>
    <pointer-type-def type-id='type-id-54' size-in-bits='64' id='type-id-217'/>
    <pointer-type-def type-id='type-id-57' size-in-bits='64' id='type-id-218'/>
    <pointer-type-def type-id='type-id-60' size-in-bits='64' id='type-id-219'/>
    <pointer-type-def type-id='type-id-219' size-in-bits='64' id='type-id-220'/>
    <pointer-type-def type-id='type-id-63' size-in-bits='64' id='type-id-221'/>
    <pointer-type-def type-id='type-id-65' size-in-bits='64' id='type-id-222'/>
    <pointer-type-def type-id='type-id-222' size-in-bits='64' id='type-id-223'/>
    <pointer-type-def type-id='type-id-68' size-in-bits='64' id='type-id-224'/>
    <pointer-type-def type-id='type-id-224' size-in-bits='64' id='type-id-225'/>
    <pointer-type-def type-id='type-id-74' size-in-bits='64' id='type-id-226'/>
    <pointer-type-def type-id='type-id-77' size-in-bits='64' id='type-id-227'/>
    <pointer-type-def type-id='type-id-79' size-in-bits='64' id='type-id-228'/>
    <pointer-type-def type-id='type-id-81' size-in-bits='64' id='type-id-229'/>
    <pointer-type-def type-id='type-id-229' size-in-bits='64' id='type-id-230'/>
    <pointer-type-def type-id='type-id-83' size-in-bits='64' id='type-id-231'/>
    <pointer-type-def type-id='type-id-85' size-in-bits='64' id='type-id-232'/>
    <pointer-type-def type-id='type-id-86' size-in-bits='64' id='type-id-233'/>
    <pointer-type-def type-id='type-id-88' size-in-bits='64' id='type-id-234'/>
    <pointer-type-def type-id='type-id-234' size-in-bits='64' id='type-id-235'/>
    <pointer-type-def type-id='type-id-90' size-in-bits='64' id='type-id-236'/>
    <pointer-type-def type-id='type-id-92' size-in-bits='64' id='type-id-237'/>
    <pointer-type-def type-id='type-id-237' size-in-bits='64' id='type-id-238'/>
    <pointer-type-def type-id='type-id-94' size-in-bits='64' id='type-id-239'/>
    <pointer-type-def type-id='type-id-96' size-in-bits='64' id='type-id-240'/>
    <pointer-type-def type-id='type-id-240' size-in-bits='64' id='type-id-241'/>
    <pointer-type-def type-id='type-id-100' size-in-bits='64' id='type-id-242'/>
    <pointer-type-def type-id='type-id-242' size-in-bits='64' id='type-id-243'/>
    <pointer-type-def type-id='type-id-103' size-in-bits='64' id='type-id-244'/>
    <pointer-type-def type-id='type-id-106' size-in-bits='64' id='type-id-245'/>
    <pointer-type-def type-id='type-id-245' size-in-bits='64' id='type-id-246'/>
    <pointer-type-def type-id='type-id-108' size-in-bits='64' id='type-id-247'/>
    <pointer-type-def type-id='type-id-110' size-in-bits='64' id='type-id-248'/>
    <pointer-type-def type-id='type-id-248' size-in-bits='64' id='type-id-249'/>
    <pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-250'/>
    <pointer-type-def type-id='type-id-250' size-in-bits='64' id='type-id-251'/>
    <pointer-type-def type-id='type-id-114' size-in-bits='64' id='type-id-252'/>
    <pointer-type-def type-id='type-id-116' size-in-bits='64' id='type-id-253'/>
    <pointer-type-def type-id='type-id-119' size-in-bits='64' id='type-id-254'/>
    <pointer-type-def type-id='type-id-254' size-in-bits='64' id='type-id-255'/>
    <pointer-type-def type-id='type-id-122' size-in-bits='64' id='type-id-256'/>
    <pointer-type-def type-id='type-id-257' size-in-bits='64' id='type-id-71'/>
    <pointer-type-def type-id='type-id-258' size-in-bits='64' id='type-id-259'/>
    <class-decl name='hfc_cache' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-13'/>
    <class-decl name='hfc_cache_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-15'/>
    <class-decl name='hfc_check' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-17'/>
    <class-decl name='hfc_control' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-22'/>
    <class-decl name='hfc_dedupe_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-24'/>
    <class-decl name='hfc_delete_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-26'/>
    <class-decl name='hfc_download_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-28'/>
    <class-decl name='hfc_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-30'/>
    <class-decl name='hfc_export_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-32'/>
    <class-decl name='hfc_exported' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-34'/>
    <class-decl name='hfc_file_info' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-36'/>
    <class-decl name='hfc_folder_usage' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-39'/>
    <class-decl name='hfc_hashes' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-41'/>
    <class-decl name='hfc_hold' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-43'/>
    <class-decl name='hfc_hub' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-45'/>
    <class-decl name='hfc_hub_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-47'/>
    <class-decl name='hfc_import_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-49'/>
    <class-decl name='hfc_imported' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-51'/>
    <class-decl name='hfc_item' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-53'/>
    <class-decl name='hfc_leftover' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-56'/>
    <class-decl name='hfc_lookup' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-59'/>
    <class-decl name='hfc_patterns' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-62'/>
    <class-decl name='hfc_pin' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-64'/>
    <class-decl name='hfc_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-67'/>
    <class-decl name='hfc_progress' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-69'/>
    <class-decl name='hfc_prune_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-73'/>
    <class-decl name='hfc_reclaimable' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-76'/>
    <class-decl name='hfc_ref_info' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-78'/>
    <class-decl name='hfc_ref_list' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-80'/>
    <class-decl name='hfc_repair_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-82'/>
    <class-decl name='hfc_repo_info' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-84'/>
    <class-decl name='hfc_report' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-87'/>
    <class-decl name='hfc_revision_info' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-89'/>
    <class-decl name='hfc_scan' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-91'/>
    <class-decl name='hfc_scan_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-93'/>
    <class-decl name='hfc_snapshot' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-95'/>
    <class-decl name='hfc_string' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-99'/>
    <class-decl name='hfc_targets' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-102'/>
    <class-decl name='hfc_tree' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-105'/>
    <class-decl name='hfc_tree_entry' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-107'/>
    <class-decl name='hfc_usage_list' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-109'/>
    <class-decl name='hfc_verification' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-111'/>
    <class-decl name='hfc_verify_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-113'/>
    <class-decl name='hfc_warning' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-115'/>
    <class-decl name='hfc_writer' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-118'/>
    <type-decl name='void' id='type-id-258'/>
    <function-decl name='hfc_version' mangled-name='hfc_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_version'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_hub_is_supported' mangled-name='hfc_hub_is_supported' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_is_supported'>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_error_status' mangled-name='hfc_error_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_error_status'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_error_message' mangled-name='hfc_error_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_error_message'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_error_path' mangled-name='hfc_error_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_error_path'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_error_os_error' mangled-name='hfc_error_os_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_error_os_error'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-97'/>
    </function-decl>
    <function-decl name='hfc_error_missing_file_count' mangled-name='hfc_error_missing_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_error_missing_file_count'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_error_missing_file' mangled-name='hfc_error_missing_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_error_missing_file'>
      <parameter type-id='type-id-139'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_error_free' mangled-name='hfc_error_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_error_free'>
      <parameter type-id='type-id-200'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_string_data' mangled-name='hfc_string_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_string_data'>
      <parameter type-id='type-id-179'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_string_free' mangled-name='hfc_string_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_string_free'>
      <parameter type-id='type-id-242'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_size_format' mangled-name='hfc_size_format' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_size_format'>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-242'/>
    </function-decl>
    <function-decl name='hfc_repo_type_name' mangled-name='hfc_repo_type_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_type_name'>
      <parameter type-id='type-id-86'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_repo_to_folder_name' mangled-name='hfc_repo_to_folder_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_to_folder_name'>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-243'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_repo_from_folder_name' mangled-name='hfc_repo_from_folder_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_from_folder_name'>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-243'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_control_new' mangled-name='hfc_control_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_control_new'>
      <return type-id='type-id-196'/>
    </function-decl>
    <function-decl name='hfc_control_set_progress' mangled-name='hfc_control_set_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_control_set_progress'>
      <parameter type-id='type-id-196'/>
      <parameter type-id='type-id-72'/>
      <parameter type-id='type-id-259'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_control_set_lock_timeout' mangled-name='hfc_control_set_lock_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_control_set_lock_timeout'>
      <parameter type-id='type-id-196'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_control_cancel' mangled-name='hfc_control_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_control_cancel'>
      <parameter type-id='type-id-131'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_control_is_cancelled' mangled-name='hfc_control_is_cancelled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_control_is_cancelled'>
      <parameter type-id='type-id-131'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_control_free' mangled-name='hfc_control_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_control_free'>
      <parameter type-id='type-id-196'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_options_new' mangled-name='hfc_cache_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_options_new'>
      <return type-id='type-id-194'/>
    </function-decl>
    <function-decl name='hfc_cache_options_set_folder' mangled-name='hfc_cache_options_set_folder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_options_set_folder'>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-38'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_options_set_switch' mangled-name='hfc_cache_options_set_switch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_options_set_switch'>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-101'/>
      <parameter type-id='type-id-1'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_options_set_variable' mangled-name='hfc_cache_options_set_variable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_options_set_variable'>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_options_ignore_environment' mangled-name='hfc_cache_options_ignore_environment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_options_ignore_environment'>
      <parameter type-id='type-id-194'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_options_set_threads' mangled-name='hfc_cache_options_set_threads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_options_set_threads'>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_options_free' mangled-name='hfc_cache_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_options_free'>
      <parameter type-id='type-id-194'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_open' mangled-name='hfc_cache_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_open'>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-129'/>
      <parameter type-id='type-id-193'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_root' mangled-name='hfc_cache_root' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_root'>
      <parameter type-id='type-id-127'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_cache_folder' mangled-name='hfc_cache_folder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_folder'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_cache_folder_source' mangled-name='hfc_cache_folder_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_folder_source'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_cache_switch' mangled-name='hfc_cache_switch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_switch'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-101'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_cache_switch_source' mangled-name='hfc_cache_switch_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_switch_source'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-101'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_cache_uses_copies' mangled-name='hfc_cache_uses_copies' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_uses_copies'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_free' mangled-name='hfc_cache_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_free'>
      <parameter type-id='type-id-192'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_resolve' mangled-name='hfc_cache_resolve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_resolve'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_resolve_pinned' mangled-name='hfc_cache_resolve_pinned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_resolve_pinned'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-159'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_lookup_get_state' mangled-name='hfc_lookup_get_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_get_state'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-61'/>
    </function-decl>
    <function-decl name='hfc_lookup_path' mangled-name='hfc_lookup_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_path'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_lookup_size' mangled-name='hfc_lookup_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_size'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_lookup_commit' mangled-name='hfc_lookup_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_commit'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_lookup_blob_path' mangled-name='hfc_lookup_blob_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_blob_path'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_lookup_etag' mangled-name='hfc_lookup_etag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_etag'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_lookup_cached_commit_count' mangled-name='hfc_lookup_cached_commit_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_cached_commit_count'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_lookup_cached_commit' mangled-name='hfc_lookup_cached_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_cached_commit'>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_lookup_free' mangled-name='hfc_lookup_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_lookup_free'>
      <parameter type-id='type-id-219'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_pin' mangled-name='hfc_cache_pin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_pin'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-223'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_pin_repo_type' mangled-name='hfc_pin_repo_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_pin_repo_type'>
      <parameter type-id='type-id-159'/>
      <return type-id='type-id-86'/>
    </function-decl>
    <function-decl name='hfc_pin_repo_id' mangled-name='hfc_pin_repo_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_pin_repo_id'>
      <parameter type-id='type-id-159'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_pin_requested' mangled-name='hfc_pin_requested' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_pin_requested'>
      <parameter type-id='type-id-159'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_pin_commit' mangled-name='hfc_pin_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_pin_commit'>
      <parameter type-id='type-id-159'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_pin_get_source' mangled-name='hfc_pin_get_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_pin_get_source'>
      <parameter type-id='type-id-159'/>
      <return type-id='type-id-66'/>
    </function-decl>
    <function-decl name='hfc_pin_revision_for' mangled-name='hfc_pin_revision_for' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_pin_revision_for'>
      <parameter type-id='type-id-159'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_pin_free' mangled-name='hfc_pin_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_pin_free'>
      <parameter type-id='type-id-222'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_read_ref' mangled-name='hfc_cache_read_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_read_ref'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-243'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_list_refs' mangled-name='hfc_cache_list_refs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_list_refs'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-230'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_ref_list_count' mangled-name='hfc_ref_list_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_ref_list_count'>
      <parameter type-id='type-id-167'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_ref_list_copy' mangled-name='hfc_ref_list_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_ref_list_copy'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-228'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_ref_list_free' mangled-name='hfc_ref_list_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_ref_list_free'>
      <parameter type-id='type-id-229'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_patterns_new' mangled-name='hfc_patterns_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_patterns_new'>
      <return type-id='type-id-221'/>
    </function-decl>
    <function-decl name='hfc_patterns_include' mangled-name='hfc_patterns_include' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_patterns_include'>
      <parameter type-id='type-id-221'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_patterns_exclude' mangled-name='hfc_patterns_exclude' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_patterns_exclude'>
      <parameter type-id='type-id-221'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_patterns_selects' mangled-name='hfc_patterns_selects' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_patterns_selects'>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-125'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_patterns_free' mangled-name='hfc_patterns_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_patterns_free'>
      <parameter type-id='type-id-221'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_tree_new' mangled-name='hfc_tree_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_new'>
      <return type-id='type-id-245'/>
    </function-decl>
    <function-decl name='hfc_tree_add' mangled-name='hfc_tree_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_add'>
      <parameter type-id='type-id-245'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-122'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_tree_entry_count' mangled-name='hfc_tree_entry_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_entry_count'>
      <parameter type-id='type-id-183'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_tree_copy_entries' mangled-name='hfc_tree_copy_entries' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_copy_entries'>
      <parameter type-id='type-id-183'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-247'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_tree_free' mangled-name='hfc_tree_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_free'>
      <parameter type-id='type-id-245'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_read_tree' mangled-name='hfc_cache_read_tree' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_read_tree'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-246'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_write_tree' mangled-name='hfc_cache_write_tree' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_write_tree'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-183'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_snapshot_path' mangled-name='hfc_cache_snapshot_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_snapshot_path'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-243'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_snapshot' mangled-name='hfc_cache_snapshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_snapshot'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-241'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_snapshot_path' mangled-name='hfc_snapshot_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_snapshot_path'>
      <parameter type-id='type-id-177'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_snapshot_commit' mangled-name='hfc_snapshot_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_snapshot_commit'>
      <parameter type-id='type-id-177'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_snapshot_completeness' mangled-name='hfc_snapshot_completeness' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_snapshot_completeness'>
      <parameter type-id='type-id-177'/>
      <return type-id='type-id-21'/>
    </function-decl>
    <function-decl name='hfc_snapshot_missing_file_count' mangled-name='hfc_snapshot_missing_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_snapshot_missing_file_count'>
      <parameter type-id='type-id-177'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_snapshot_missing_file' mangled-name='hfc_snapshot_missing_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_snapshot_missing_file'>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_snapshot_free' mangled-name='hfc_snapshot_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_snapshot_free'>
      <parameter type-id='type-id-240'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_scan_options_new' mangled-name='hfc_scan_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_options_new'>
      <return type-id='type-id-239'/>
    </function-decl>
    <function-decl name='hfc_scan_options_set_repo' mangled-name='hfc_scan_options_set_repo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_options_set_repo'>
      <parameter type-id='type-id-239'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_scan_options_set_repos_only' mangled-name='hfc_scan_options_set_repos_only' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_options_set_repos_only'>
      <parameter type-id='type-id-239'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_scan_options_set_control' mangled-name='hfc_scan_options_set_control' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_options_set_control'>
      <parameter type-id='type-id-239'/>
      <parameter type-id='type-id-131'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_scan_options_free' mangled-name='hfc_scan_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_options_free'>
      <parameter type-id='type-id-239'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_scan' mangled-name='hfc_cache_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_scan'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-175'/>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_scan_size_on_disk' mangled-name='hfc_scan_size_on_disk' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_size_on_disk'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_scan_repo_count' mangled-name='hfc_scan_repo_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_repo_count'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_copy_repos' mangled-name='hfc_scan_copy_repos' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_copy_repos'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-232'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_revision_count' mangled-name='hfc_scan_revision_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_revision_count'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_copy_revisions' mangled-name='hfc_scan_copy_revisions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_copy_revisions'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_file_count' mangled-name='hfc_scan_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_file_count'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_copy_files' mangled-name='hfc_scan_copy_files' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_copy_files'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-205'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_ref_count' mangled-name='hfc_scan_ref_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_ref_count'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_copy_refs' mangled-name='hfc_scan_copy_refs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_copy_refs'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-228'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_leftover_count' mangled-name='hfc_scan_leftover_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_leftover_count'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_copy_leftovers' mangled-name='hfc_scan_copy_leftovers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_copy_leftovers'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_warning_count' mangled-name='hfc_scan_warning_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_warning_count'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_copy_warnings' mangled-name='hfc_scan_copy_warnings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_copy_warnings'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-253'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_copy_reclaimable' mangled-name='hfc_scan_copy_reclaimable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_copy_reclaimable'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-227'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_scan_free' mangled-name='hfc_scan_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_scan_free'>
      <parameter type-id='type-id-237'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_begin_write' mangled-name='hfc_cache_begin_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_begin_write'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-122'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-255'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_begin_overwrite' mangled-name='hfc_cache_begin_overwrite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_begin_overwrite'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-122'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-255'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_bytes_needed' mangled-name='hfc_cache_bytes_needed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_bytes_needed'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-122'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-256'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_writer_is_cached' mangled-name='hfc_writer_is_cached' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_is_cached'>
      <parameter type-id='type-id-191'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_writer_offset' mangled-name='hfc_writer_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_offset'>
      <parameter type-id='type-id-191'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_writer_size' mangled-name='hfc_writer_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_size'>
      <parameter type-id='type-id-191'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_writer_partial_path' mangled-name='hfc_writer_partial_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_partial_path'>
      <parameter type-id='type-id-191'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_writer_write' mangled-name='hfc_writer_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_write'>
      <parameter type-id='type-id-254'/>
      <parameter type-id='type-id-259'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_writer_restart' mangled-name='hfc_writer_restart' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_restart'>
      <parameter type-id='type-id-254'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_writer_commit' mangled-name='hfc_writer_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_commit'>
      <parameter type-id='type-id-254'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_writer_commit_filled' mangled-name='hfc_writer_commit_filled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_commit_filled'>
      <parameter type-id='type-id-254'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_writer_discard' mangled-name='hfc_writer_discard' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_discard'>
      <parameter type-id='type-id-254'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_writer_free' mangled-name='hfc_writer_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_writer_free'>
      <parameter type-id='type-id-254'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_store_bytes' mangled-name='hfc_cache_store_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_store_bytes'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-259'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_store_file' mangled-name='hfc_cache_store_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_store_file'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-104'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_set_ref' mangled-name='hfc_cache_set_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_set_ref'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_mark_absent' mangled-name='hfc_cache_mark_absent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_mark_absent'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_write_cachedir_tag' mangled-name='hfc_cache_write_cachedir_tag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_write_cachedir_tag'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_hold' mangled-name='hfc_cache_hold' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_hold'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-210'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hold_free' mangled-name='hfc_hold_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hold_free'>
      <parameter type-id='type-id-209'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hashes_compute' mangled-name='hfc_hashes_compute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hashes_compute'>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-208'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hashes_size' mangled-name='hfc_hashes_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hashes_size'>
      <parameter type-id='type-id-145'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_hashes_git_sha1' mangled-name='hfc_hashes_git_sha1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hashes_git_sha1'>
      <parameter type-id='type-id-145'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_hashes_sha256' mangled-name='hfc_hashes_sha256' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hashes_sha256'>
      <parameter type-id='type-id-145'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_hashes_xet_hash' mangled-name='hfc_hashes_xet_hash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hashes_xet_hash'>
      <parameter type-id='type-id-145'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_hashes_free' mangled-name='hfc_hashes_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hashes_free'>
      <parameter type-id='type-id-207'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_targets_new' mangled-name='hfc_targets_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_targets_new'>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='hfc_targets_add' mangled-name='hfc_targets_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_targets_add'>
      <parameter type-id='type-id-244'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_targets_add_repo' mangled-name='hfc_targets_add_repo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_targets_add_repo'>
      <parameter type-id='type-id-244'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_targets_add_revision' mangled-name='hfc_targets_add_revision' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_targets_add_revision'>
      <parameter type-id='type-id-244'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_targets_add_file' mangled-name='hfc_targets_add_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_targets_add_file'>
      <parameter type-id='type-id-244'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_targets_free' mangled-name='hfc_targets_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_targets_free'>
      <parameter type-id='type-id-244'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_delete_options_new' mangled-name='hfc_delete_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_delete_options_new'>
      <return type-id='type-id-198'/>
    </function-decl>
    <function-decl name='hfc_delete_options_set_min_age' mangled-name='hfc_delete_options_set_min_age' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_delete_options_set_min_age'>
      <parameter type-id='type-id-198'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_delete_options_free' mangled-name='hfc_delete_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_delete_options_free'>
      <parameter type-id='type-id-198'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_plan_delete' mangled-name='hfc_cache_plan_delete' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_plan_delete'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-181'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_prune_options_new' mangled-name='hfc_prune_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_prune_options_new'>
      <return type-id='type-id-226'/>
    </function-decl>
    <function-decl name='hfc_prune_options_set_min_age' mangled-name='hfc_prune_options_set_min_age' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_prune_options_set_min_age'>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_prune_options_set_keep_last_copy' mangled-name='hfc_prune_options_set_keep_last_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_prune_options_set_keep_last_copy'>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_prune_options_set_keep_detached' mangled-name='hfc_prune_options_set_keep_detached' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_prune_options_set_keep_detached'>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_prune_options_set_max_size' mangled-name='hfc_prune_options_set_max_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_prune_options_set_max_size'>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_prune_options_protect' mangled-name='hfc_prune_options_protect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_prune_options_protect'>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_prune_options_free' mangled-name='hfc_prune_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_prune_options_free'>
      <parameter type-id='type-id-226'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_plan_prune' mangled-name='hfc_cache_plan_prune' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_plan_prune'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-165'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_plan_item_count' mangled-name='hfc_plan_item_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_item_count'>
      <parameter type-id='type-id-161'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_plan_copy_items' mangled-name='hfc_plan_copy_items' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_copy_items'>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-217'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_plan_has_changes' mangled-name='hfc_plan_has_changes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_has_changes'>
      <parameter type-id='type-id-161'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_plan_freed_bytes' mangled-name='hfc_plan_freed_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_freed_bytes'>
      <parameter type-id='type-id-161'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_plan_size_after' mangled-name='hfc_plan_size_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_size_after'>
      <parameter type-id='type-id-161'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_plan_meets_cap' mangled-name='hfc_plan_meets_cap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_meets_cap'>
      <parameter type-id='type-id-161'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_plan_execute' mangled-name='hfc_plan_execute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_execute'>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_plan_free' mangled-name='hfc_plan_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_plan_free'>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_report_item_count' mangled-name='hfc_report_item_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_report_item_count'>
      <parameter type-id='type-id-171'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_report_copy_items' mangled-name='hfc_report_copy_items' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_report_copy_items'>
      <parameter type-id='type-id-171'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-217'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_report_freed_bytes' mangled-name='hfc_report_freed_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_report_freed_bytes'>
      <parameter type-id='type-id-171'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_report_failure_count' mangled-name='hfc_report_failure_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_report_failure_count'>
      <parameter type-id='type-id-171'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_report_is_cancelled' mangled-name='hfc_report_is_cancelled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_report_is_cancelled'>
      <parameter type-id='type-id-171'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_report_free' mangled-name='hfc_report_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_report_free'>
      <parameter type-id='type-id-234'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_verify_options_new' mangled-name='hfc_verify_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verify_options_new'>
      <return type-id='type-id-252'/>
    </function-decl>
    <function-decl name='hfc_verify_options_set_repo' mangled-name='hfc_verify_options_set_repo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verify_options_set_repo'>
      <parameter type-id='type-id-252'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_verify_options_set_revision' mangled-name='hfc_verify_options_set_revision' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verify_options_set_revision'>
      <parameter type-id='type-id-252'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_verify_options_set_tree' mangled-name='hfc_verify_options_set_tree' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verify_options_set_tree'>
      <parameter type-id='type-id-252'/>
      <parameter type-id='type-id-183'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_verify_options_set_folder' mangled-name='hfc_verify_options_set_folder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verify_options_set_folder'>
      <parameter type-id='type-id-252'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_verify_options_set_list_not_downloaded' mangled-name='hfc_verify_options_set_list_not_downloaded' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verify_options_set_list_not_downloaded'>
      <parameter type-id='type-id-252'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_verify_options_free' mangled-name='hfc_verify_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verify_options_free'>
      <parameter type-id='type-id-252'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_verify' mangled-name='hfc_cache_verify' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_verify'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-251'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_verification_is_intact' mangled-name='hfc_verification_is_intact' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_is_intact'>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_verification_bytes_read' mangled-name='hfc_verification_bytes_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_bytes_read'>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_verification_state_count' mangled-name='hfc_verification_state_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_state_count'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-19'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_verification_check_count' mangled-name='hfc_verification_check_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_check_count'>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_verification_copy_checks' mangled-name='hfc_verification_copy_checks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_copy_checks'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-195'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_verification_warning_count' mangled-name='hfc_verification_warning_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_warning_count'>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_verification_copy_warnings' mangled-name='hfc_verification_copy_warnings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_copy_warnings'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-253'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_verification_free' mangled-name='hfc_verification_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_verification_free'>
      <parameter type-id='type-id-250'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_repair_options_new' mangled-name='hfc_repair_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repair_options_new'>
      <return type-id='type-id-231'/>
    </function-decl>
    <function-decl name='hfc_repair_options_set_repo' mangled-name='hfc_repair_options_set_repo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repair_options_set_repo'>
      <parameter type-id='type-id-231'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_repair_options_set_quick' mangled-name='hfc_repair_options_set_quick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repair_options_set_quick'>
      <parameter type-id='type-id-231'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_repair_options_set_min_age' mangled-name='hfc_repair_options_set_min_age' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repair_options_set_min_age'>
      <parameter type-id='type-id-231'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_repair_options_free' mangled-name='hfc_repair_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repair_options_free'>
      <parameter type-id='type-id-231'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_plan_repair' mangled-name='hfc_cache_plan_repair' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_plan_repair'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-169'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_dedupe_options_new' mangled-name='hfc_dedupe_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_dedupe_options_new'>
      <return type-id='type-id-197'/>
    </function-decl>
    <function-decl name='hfc_dedupe_options_set_min_size' mangled-name='hfc_dedupe_options_set_min_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_dedupe_options_set_min_size'>
      <parameter type-id='type-id-197'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_dedupe_options_free' mangled-name='hfc_dedupe_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_dedupe_options_free'>
      <parameter type-id='type-id-197'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_plan_dedupe' mangled-name='hfc_cache_plan_dedupe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_plan_dedupe'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_import_options_new' mangled-name='hfc_import_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_import_options_new'>
      <return type-id='type-id-214'/>
    </function-decl>
    <function-decl name='hfc_import_options_set_commit' mangled-name='hfc_import_options_set_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_import_options_set_commit'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_import_options_set_ref' mangled-name='hfc_import_options_set_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_import_options_set_ref'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_import_options_free' mangled-name='hfc_import_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_import_options_free'>
      <parameter type-id='type-id-214'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_import' mangled-name='hfc_cache_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_import'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-151'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-216'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_imported_path' mangled-name='hfc_imported_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_imported_path'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_imported_commit' mangled-name='hfc_imported_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_imported_commit'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_imported_commit_source' mangled-name='hfc_imported_commit_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_imported_commit_source'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-20'/>
    </function-decl>
    <function-decl name='hfc_imported_previous_commit' mangled-name='hfc_imported_previous_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_imported_previous_commit'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_imported_file_count' mangled-name='hfc_imported_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_imported_file_count'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_imported_size' mangled-name='hfc_imported_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_imported_size'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_imported_free' mangled-name='hfc_imported_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_imported_free'>
      <parameter type-id='type-id-215'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_export_options_new' mangled-name='hfc_export_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_export_options_new'>
      <return type-id='type-id-202'/>
    </function-decl>
    <function-decl name='hfc_export_options_set_patterns' mangled-name='hfc_export_options_set_patterns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_export_options_set_patterns'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-157'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_export_options_set_overwrite' mangled-name='hfc_export_options_set_overwrite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_export_options_set_overwrite'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_export_options_free' mangled-name='hfc_export_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_export_options_free'>
      <parameter type-id='type-id-202'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_export' mangled-name='hfc_cache_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_export'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-141'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-204'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_exported_commit' mangled-name='hfc_exported_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_exported_commit'>
      <parameter type-id='type-id-143'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_exported_file_count' mangled-name='hfc_exported_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_exported_file_count'>
      <parameter type-id='type-id-143'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_exported_size' mangled-name='hfc_exported_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_exported_size'>
      <parameter type-id='type-id-143'/>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_exported_missing_file_count' mangled-name='hfc_exported_missing_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_exported_missing_file_count'>
      <parameter type-id='type-id-143'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_exported_missing_file' mangled-name='hfc_exported_missing_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_exported_missing_file'>
      <parameter type-id='type-id-143'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_exported_free' mangled-name='hfc_exported_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_exported_free'>
      <parameter type-id='type-id-203'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_cache_asset_path' mangled-name='hfc_cache_asset_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_asset_path'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-243'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_list_assets' mangled-name='hfc_cache_list_assets' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_list_assets'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-249'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_remove_assets' mangled-name='hfc_cache_remove_assets' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_remove_assets'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-256'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_list_xet' mangled-name='hfc_cache_list_xet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_list_xet'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-249'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_cache_clear_xet' mangled-name='hfc_cache_clear_xet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_cache_clear_xet'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-256'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_usage_list_count' mangled-name='hfc_usage_list_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_usage_list_count'>
      <parameter type-id='type-id-185'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_usage_list_copy' mangled-name='hfc_usage_list_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_usage_list_copy'>
      <parameter type-id='type-id-185'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_usage_list_free' mangled-name='hfc_usage_list_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_usage_list_free'>
      <parameter type-id='type-id-248'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_options_new' mangled-name='hfc_hub_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_new'>
      <return type-id='type-id-213'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_endpoint' mangled-name='hfc_hub_options_set_endpoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_endpoint'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_token' mangled-name='hfc_hub_options_set_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_token'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_proxy' mangled-name='hfc_hub_options_set_proxy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_proxy'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_certificates' mangled-name='hfc_hub_options_set_certificates' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_certificates'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_user_agent' mangled-name='hfc_hub_options_set_user_agent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_user_agent'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_offline' mangled-name='hfc_hub_options_set_offline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_offline'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_metadata_timeout' mangled-name='hfc_hub_options_set_metadata_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_metadata_timeout'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_download_timeout' mangled-name='hfc_hub_options_set_download_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_download_timeout'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_workers' mangled-name='hfc_hub_options_set_workers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_workers'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-121'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_options_set_retries' mangled-name='hfc_hub_options_set_retries' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_set_retries'>
      <parameter type-id='type-id-213'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_options_free' mangled-name='hfc_hub_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_options_free'>
      <parameter type-id='type-id-213'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_open' mangled-name='hfc_hub_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_open'>
      <parameter type-id='type-id-127'/>
      <parameter type-id='type-id-149'/>
      <parameter type-id='type-id-212'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_endpoint' mangled-name='hfc_hub_endpoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_endpoint'>
      <parameter type-id='type-id-147'/>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_hub_is_offline' mangled-name='hfc_hub_is_offline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_is_offline'>
      <parameter type-id='type-id-147'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_hub_has_token' mangled-name='hfc_hub_has_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_has_token'>
      <parameter type-id='type-id-147'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_hub_pin' mangled-name='hfc_hub_pin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_pin'>
      <parameter type-id='type-id-147'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-223'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_tree' mangled-name='hfc_hub_tree' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_tree'>
      <parameter type-id='type-id-147'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-246'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_free' mangled-name='hfc_hub_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_free'>
      <parameter type-id='type-id-211'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_download_options_new' mangled-name='hfc_download_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_download_options_new'>
      <return type-id='type-id-199'/>
    </function-decl>
    <function-decl name='hfc_download_options_set_patterns' mangled-name='hfc_download_options_set_patterns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_download_options_set_patterns'>
      <parameter type-id='type-id-199'/>
      <parameter type-id='type-id-157'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_download_options_set_force' mangled-name='hfc_download_options_set_force' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_download_options_set_force'>
      <parameter type-id='type-id-199'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_download_options_free' mangled-name='hfc_download_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_download_options_free'>
      <parameter type-id='type-id-199'/>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_hub_download_file' mangled-name='hfc_hub_download_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_download_file'>
      <parameter type-id='type-id-147'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_download_file_pinned' mangled-name='hfc_hub_download_file_pinned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_download_file_pinned'>
      <parameter type-id='type-id-147'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-159'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_download_snapshot' mangled-name='hfc_hub_download_snapshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_download_snapshot'>
      <parameter type-id='type-id-147'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-241'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='hfc_hub_download_snapshot_pinned' mangled-name='hfc_hub_download_snapshot_pinned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_hub_download_snapshot_pinned'>
      <parameter type-id='type-id-147'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-159'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-241'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-98'/>
    </function-decl>
    <function-decl name='HFC_OK_is_0' mangled-name='HFC_OK_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_OK_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_INVALID_ARGUMENT_is_1' mangled-name='HFC_INVALID_ARGUMENT_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_INVALID_ARGUMENT_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_NOT_FOUND_is_2' mangled-name='HFC_NOT_FOUND_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_NOT_FOUND_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_AMBIGUOUS_is_3' mangled-name='HFC_AMBIGUOUS_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_AMBIGUOUS_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ALREADY_EXISTS_is_4' mangled-name='HFC_ALREADY_EXISTS_is_4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ALREADY_EXISTS_is_4'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_PERMISSION_DENIED_is_5' mangled-name='HFC_PERMISSION_DENIED_is_5' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_PERMISSION_DENIED_is_5'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_NO_SPACE_is_6' mangled-name='HFC_NO_SPACE_is_6' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_NO_SPACE_is_6'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_IO_is_7' mangled-name='HFC_IO_is_7' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_IO_is_7'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_BUSY_is_8' mangled-name='HFC_BUSY_is_8' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_BUSY_is_8'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_CANCELLED_is_9' mangled-name='HFC_CANCELLED_is_9' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_CANCELLED_is_9'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_MISMATCH_is_10' mangled-name='HFC_MISMATCH_is_10' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_MISMATCH_is_10'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_LIMIT_EXCEEDED_is_11' mangled-name='HFC_LIMIT_EXCEEDED_is_11' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_LIMIT_EXCEEDED_is_11'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_UNSUPPORTED_is_12' mangled-name='HFC_UNSUPPORTED_is_12' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_UNSUPPORTED_is_12'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_INCOMPLETE_is_13' mangled-name='HFC_INCOMPLETE_is_13' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_INCOMPLETE_is_13'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_OFFLINE_is_14' mangled-name='HFC_OFFLINE_is_14' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_OFFLINE_is_14'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_NETWORK_is_15' mangled-name='HFC_NETWORK_is_15' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_NETWORK_is_15'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_BAD_REPLY_is_16' mangled-name='HFC_BAD_REPLY_is_16' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_BAD_REPLY_is_16'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_UNAUTHORIZED_is_17' mangled-name='HFC_UNAUTHORIZED_is_17' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_UNAUTHORIZED_is_17'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_GATED_REPO_is_18' mangled-name='HFC_GATED_REPO_is_18' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_GATED_REPO_is_18'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REPO_NOT_FOUND_is_19' mangled-name='HFC_REPO_NOT_FOUND_is_19' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REPO_NOT_FOUND_is_19'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REVISION_NOT_FOUND_is_20' mangled-name='HFC_REVISION_NOT_FOUND_is_20' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REVISION_NOT_FOUND_is_20'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ENTRY_NOT_FOUND_is_21' mangled-name='HFC_ENTRY_NOT_FOUND_is_21' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ENTRY_NOT_FOUND_is_21'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_INTERNAL_is_22' mangled-name='HFC_INTERNAL_is_22' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_INTERNAL_is_22'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REPO_MODEL_is_0' mangled-name='HFC_REPO_MODEL_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REPO_MODEL_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REPO_DATASET_is_1' mangled-name='HFC_REPO_DATASET_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REPO_DATASET_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REPO_SPACE_is_2' mangled-name='HFC_REPO_SPACE_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REPO_SPACE_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REPO_KERNEL_is_3' mangled-name='HFC_REPO_KERNEL_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REPO_KERNEL_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_FOLDER_HOME_is_0' mangled-name='HFC_FOLDER_HOME_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_FOLDER_HOME_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_FOLDER_HUB_is_1' mangled-name='HFC_FOLDER_HUB_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_FOLDER_HUB_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_FOLDER_ASSETS_is_2' mangled-name='HFC_FOLDER_ASSETS_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_FOLDER_ASSETS_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_FOLDER_XET_is_3' mangled-name='HFC_FOLDER_XET_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_FOLDER_XET_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_SWITCH_DISABLE_SYMLINKS_is_0' mangled-name='HFC_SWITCH_DISABLE_SYMLINKS_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_SWITCH_DISABLE_SYMLINKS_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_SWITCH_DISABLE_SYMLINKS_WARNING_is_1' mangled-name='HFC_SWITCH_DISABLE_SYMLINKS_WARNING_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_SWITCH_DISABLE_SYMLINKS_WARNING_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_SWITCH_DISABLE_SHARED_BLOBS_is_2' mangled-name='HFC_SWITCH_DISABLE_SHARED_BLOBS_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_SWITCH_DISABLE_SHARED_BLOBS_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_SWITCH_OFFLINE_is_3' mangled-name='HFC_SWITCH_OFFLINE_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_SWITCH_OFFLINE_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_LOOKUP_MISS_is_0' mangled-name='HFC_LOOKUP_MISS_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_LOOKUP_MISS_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_LOOKUP_CACHED_is_1' mangled-name='HFC_LOOKUP_CACHED_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_LOOKUP_CACHED_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_LOOKUP_ABSENT_is_2' mangled-name='HFC_LOOKUP_ABSENT_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_LOOKUP_ABSENT_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_PIN_FROM_CALLER_is_0' mangled-name='HFC_PIN_FROM_CALLER_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_PIN_FROM_CALLER_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_PIN_FROM_CACHE_is_1' mangled-name='HFC_PIN_FROM_CACHE_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_PIN_FROM_CACHE_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_PIN_FROM_HUB_is_2' mangled-name='HFC_PIN_FROM_HUB_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_PIN_FROM_HUB_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_PIN_FROM_FALLBACK_is_3' mangled-name='HFC_PIN_FROM_FALLBACK_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_PIN_FROM_FALLBACK_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_SNAPSHOT_UNKNOWN_is_0' mangled-name='HFC_SNAPSHOT_UNKNOWN_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_SNAPSHOT_UNKNOWN_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_SNAPSHOT_COMPLETE_is_1' mangled-name='HFC_SNAPSHOT_COMPLETE_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_SNAPSHOT_COMPLETE_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_SNAPSHOT_INCOMPLETE_is_2' mangled-name='HFC_SNAPSHOT_INCOMPLETE_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_SNAPSHOT_INCOMPLETE_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_UNKNOWN_ENTRY_is_0' mangled-name='HFC_WARNING_UNKNOWN_ENTRY_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_UNKNOWN_ENTRY_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_UNREADABLE_is_1' mangled-name='HFC_WARNING_UNREADABLE_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_UNREADABLE_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_DANGLING_LINK_is_2' mangled-name='HFC_WARNING_DANGLING_LINK_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_DANGLING_LINK_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_DAMAGED_REF_is_3' mangled-name='HFC_WARNING_DAMAGED_REF_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_DAMAGED_REF_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_REF_WITHOUT_SNAPSHOT_is_4' mangled-name='HFC_WARNING_REF_WITHOUT_SNAPSHOT_is_4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_REF_WITHOUT_SNAPSHOT_is_4'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_NO_SNAPSHOTS_is_5' mangled-name='HFC_WARNING_NO_SNAPSHOTS_is_5' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_NO_SNAPSHOTS_is_5'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_FOREIGN_STORE_is_6' mangled-name='HFC_WARNING_FOREIGN_STORE_is_6' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_FOREIGN_STORE_is_6'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_TOO_DEEP_is_7' mangled-name='HFC_WARNING_TOO_DEEP_is_7' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_TOO_DEEP_is_7'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_WARNING_INTERRUPTED_REMOVAL_is_8' mangled-name='HFC_WARNING_INTERRUPTED_REMOVAL_is_8' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_WARNING_INTERRUPTED_REMOVAL_is_8'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_LEFTOVER_PARTIAL_is_0' mangled-name='HFC_LEFTOVER_PARTIAL_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_LEFTOVER_PARTIAL_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_LEFTOVER_UNLINKED_BLOB_is_1' mangled-name='HFC_LEFTOVER_UNLINKED_BLOB_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_LEFTOVER_UNLINKED_BLOB_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_LEFTOVER_UNUSED_SHARED_FILE_is_2' mangled-name='HFC_LEFTOVER_UNUSED_SHARED_FILE_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_LEFTOVER_UNUSED_SHARED_FILE_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_TRANSFER_COPY_is_0' mangled-name='HFC_TRANSFER_COPY_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_TRANSFER_COPY_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_TRANSFER_MOVE_is_1' mangled-name='HFC_TRANSFER_MOVE_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_TRANSFER_MOVE_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_REPO_is_0' mangled-name='HFC_ITEM_REPO_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_REPO_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_REVISION_is_1' mangled-name='HFC_ITEM_REVISION_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_REVISION_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_FILE_is_2' mangled-name='HFC_ITEM_FILE_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_FILE_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_REF_is_3' mangled-name='HFC_ITEM_REF_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_REF_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_BLOB_is_4' mangled-name='HFC_ITEM_BLOB_is_4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_BLOB_is_4'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_SHARED_FILE_is_5' mangled-name='HFC_ITEM_SHARED_FILE_is_5' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_SHARED_FILE_is_5'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_PARTIAL_is_6' mangled-name='HFC_ITEM_PARTIAL_is_6' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_PARTIAL_is_6'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_MANIFEST_is_7' mangled-name='HFC_ITEM_MANIFEST_is_7' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_MANIFEST_is_7'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_OTHER_is_8' mangled-name='HFC_ITEM_OTHER_is_8' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_OTHER_is_8'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ITEM_TARGET_is_9' mangled-name='HFC_ITEM_TARGET_is_9' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ITEM_TARGET_is_9'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ACTION_KEEP_is_0' mangled-name='HFC_ACTION_KEEP_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ACTION_KEEP_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ACTION_REMOVE_is_1' mangled-name='HFC_ACTION_REMOVE_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ACTION_REMOVE_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ACTION_RELINK_is_2' mangled-name='HFC_ACTION_RELINK_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ACTION_RELINK_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ACTION_REWRITE_is_3' mangled-name='HFC_ACTION_REWRITE_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ACTION_REWRITE_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ACTION_CREATE_is_4' mangled-name='HFC_ACTION_CREATE_is_4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ACTION_CREATE_is_4'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_ACTION_SHARE_is_5' mangled-name='HFC_ACTION_SHARE_is_5' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_ACTION_SHARE_is_5'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_NAMED_is_0' mangled-name='HFC_REASON_NAMED_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_NAMED_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_DETACHED_is_1' mangled-name='HFC_REASON_DETACHED_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_DETACHED_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_LEAST_RECENTLY_USED_is_2' mangled-name='HFC_REASON_LEAST_RECENTLY_USED_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_LEAST_RECENTLY_USED_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_UNUSED_is_3' mangled-name='HFC_REASON_UNUSED_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_UNUSED_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_UNLINKED_is_4' mangled-name='HFC_REASON_UNLINKED_is_4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_UNLINKED_is_4'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_ABANDONED_is_5' mangled-name='HFC_REASON_ABANDONED_is_5' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_ABANDONED_is_5'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_EMPTY_is_6' mangled-name='HFC_REASON_EMPTY_is_6' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_EMPTY_is_6'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_INTERRUPTED_is_7' mangled-name='HFC_REASON_INTERRUPTED_is_7' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_INTERRUPTED_is_7'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_DUPLICATE_is_8' mangled-name='HFC_REASON_DUPLICATE_is_8' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_DUPLICATE_is_8'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_ODD_LINK_is_9' mangled-name='HFC_REASON_ODD_LINK_is_9' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_ODD_LINK_is_9'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_COPY_is_10' mangled-name='HFC_REASON_COPY_is_10' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_COPY_is_10'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_DAMAGED_is_11' mangled-name='HFC_REASON_DAMAGED_is_11' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_DAMAGED_is_11'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_DANGLING_is_12' mangled-name='HFC_REASON_DANGLING_is_12' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_DANGLING_is_12'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_CORRUPT_is_13' mangled-name='HFC_REASON_CORRUPT_is_13' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_CORRUPT_is_13'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_NOT_CACHED_is_14' mangled-name='HFC_REASON_NOT_CACHED_is_14' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_NOT_CACHED_is_14'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_VANISHED_is_15' mangled-name='HFC_REASON_VANISHED_is_15' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_VANISHED_is_15'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_IN_USE_is_16' mangled-name='HFC_REASON_IN_USE_is_16' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_IN_USE_is_16'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_BUSY_is_17' mangled-name='HFC_REASON_BUSY_is_17' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_BUSY_is_17'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_RECENT_is_18' mangled-name='HFC_REASON_RECENT_is_18' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_RECENT_is_18'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_CHANGED_is_19' mangled-name='HFC_REASON_CHANGED_is_19' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_CHANGED_is_19'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_BEHIND_LINK_is_20' mangled-name='HFC_REASON_BEHIND_LINK_is_20' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_BEHIND_LINK_is_20'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_LAST_COPY_is_21' mangled-name='HFC_REASON_LAST_COPY_is_21' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_LAST_COPY_is_21'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_PROTECTED_is_22' mangled-name='HFC_REASON_PROTECTED_is_22' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_PROTECTED_is_22'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_UNREADABLE_is_23' mangled-name='HFC_REASON_UNREADABLE_is_23' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_UNREADABLE_is_23'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_NO_MANIFEST_is_24' mangled-name='HFC_REASON_NO_MANIFEST_is_24' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_NO_MANIFEST_is_24'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_UNKNOWN_is_25' mangled-name='HFC_REASON_UNKNOWN_is_25' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_UNKNOWN_is_25'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_CANCELLED_is_26' mangled-name='HFC_REASON_CANCELLED_is_26' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_CANCELLED_is_26'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_REASON_FAILED_is_27' mangled-name='HFC_REASON_FAILED_is_27' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_REASON_FAILED_is_27'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_CHECK_GOOD_is_0' mangled-name='HFC_CHECK_GOOD_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_CHECK_GOOD_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_CHECK_CORRUPT_is_1' mangled-name='HFC_CHECK_CORRUPT_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_CHECK_CORRUPT_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_CHECK_MISSING_is_2' mangled-name='HFC_CHECK_MISSING_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_CHECK_MISSING_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_CHECK_UNVERIFIABLE_is_3' mangled-name='HFC_CHECK_UNVERIFIABLE_is_3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_CHECK_UNVERIFIABLE_is_3'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_CHECK_NOT_DOWNLOADED_is_4' mangled-name='HFC_CHECK_NOT_DOWNLOADED_is_4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_CHECK_NOT_DOWNLOADED_is_4'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_COMMIT_FROM_CALLER_is_0' mangled-name='HFC_COMMIT_FROM_CALLER_is_0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_COMMIT_FROM_CALLER_is_0'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_COMMIT_FROM_METADATA_is_1' mangled-name='HFC_COMMIT_FROM_METADATA_is_1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_COMMIT_FROM_METADATA_is_1'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='HFC_COMMIT_FROM_CONTENT_is_2' mangled-name='HFC_COMMIT_FROM_CONTENT_is_2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='HFC_COMMIT_FROM_CONTENT_is_2'>
      <return type-id='type-id-258'/>
    </function-decl>
    <function-decl name='hfc_progress_field_0_is_done_bytes' mangled-name='hfc_progress_field_0_is_done_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_progress_field_0_is_done_bytes'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_progress_field_1_is_total_bytes' mangled-name='hfc_progress_field_1_is_total_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_progress_field_1_is_total_bytes'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_progress_field_2_is_done_items' mangled-name='hfc_progress_field_2_is_done_items' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_progress_field_2_is_done_items'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_progress_field_3_is_total_items' mangled-name='hfc_progress_field_3_is_total_items' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_progress_field_3_is_total_items'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_ref_info_field_0_is_name' mangled-name='hfc_ref_info_field_0_is_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_ref_info_field_0_is_name'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_ref_info_field_1_is_commit' mangled-name='hfc_ref_info_field_1_is_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_ref_info_field_1_is_commit'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_tree_entry_field_0_is_name' mangled-name='hfc_tree_entry_field_0_is_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_entry_field_0_is_name'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_tree_entry_field_1_is_blob_id' mangled-name='hfc_tree_entry_field_1_is_blob_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_entry_field_1_is_blob_id'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_tree_entry_field_2_is_lfs_sha256' mangled-name='hfc_tree_entry_field_2_is_lfs_sha256' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_entry_field_2_is_lfs_sha256'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_tree_entry_field_3_is_xet_hash' mangled-name='hfc_tree_entry_field_3_is_xet_hash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_entry_field_3_is_xet_hash'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_tree_entry_field_4_is_etag' mangled-name='hfc_tree_entry_field_4_is_etag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_entry_field_4_is_etag'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_tree_entry_field_5_is_size' mangled-name='hfc_tree_entry_field_5_is_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_tree_entry_field_5_is_size'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_0_is_repo_id' mangled-name='hfc_repo_info_field_0_is_repo_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_0_is_repo_id'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_1_is_path' mangled-name='hfc_repo_info_field_1_is_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_1_is_path'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_2_is_size' mangled-name='hfc_repo_info_field_2_is_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_2_is_size'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_3_is_last_accessed_ns' mangled-name='hfc_repo_info_field_3_is_last_accessed_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_3_is_last_accessed_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_4_is_last_modified_ns' mangled-name='hfc_repo_info_field_4_is_last_modified_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_4_is_last_modified_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_5_is_file_count' mangled-name='hfc_repo_info_field_5_is_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_5_is_file_count'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_6_is_first_revision' mangled-name='hfc_repo_info_field_6_is_first_revision' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_6_is_first_revision'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_7_is_revision_count' mangled-name='hfc_repo_info_field_7_is_revision_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_7_is_revision_count'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_8_is_first_ref' mangled-name='hfc_repo_info_field_8_is_first_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_8_is_first_ref'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_9_is_ref_count' mangled-name='hfc_repo_info_field_9_is_ref_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_9_is_ref_count'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_repo_info_field_10_is_repo_type' mangled-name='hfc_repo_info_field_10_is_repo_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_repo_info_field_10_is_repo_type'>
      <return type-id='type-id-86'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_0_is_commit' mangled-name='hfc_revision_info_field_0_is_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_0_is_commit'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_1_is_path' mangled-name='hfc_revision_info_field_1_is_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_1_is_path'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_2_is_size' mangled-name='hfc_revision_info_field_2_is_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_2_is_size'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_3_is_last_accessed_ns' mangled-name='hfc_revision_info_field_3_is_last_accessed_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_3_is_last_accessed_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_4_is_last_modified_ns' mangled-name='hfc_revision_info_field_4_is_last_modified_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_4_is_last_modified_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_5_is_repo_index' mangled-name='hfc_revision_info_field_5_is_repo_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_5_is_repo_index'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_6_is_first_file' mangled-name='hfc_revision_info_field_6_is_first_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_6_is_first_file'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_7_is_file_count' mangled-name='hfc_revision_info_field_7_is_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_7_is_file_count'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_8_is_first_ref' mangled-name='hfc_revision_info_field_8_is_first_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_8_is_first_ref'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_9_is_ref_count' mangled-name='hfc_revision_info_field_9_is_ref_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_9_is_ref_count'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_revision_info_field_10_is_is_detached' mangled-name='hfc_revision_info_field_10_is_is_detached' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_revision_info_field_10_is_is_detached'>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_0_is_folder' mangled-name='hfc_file_info_field_0_is_folder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_0_is_folder'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_1_is_name' mangled-name='hfc_file_info_field_1_is_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_1_is_name'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_2_is_blob_folder' mangled-name='hfc_file_info_field_2_is_blob_folder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_2_is_blob_folder'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_3_is_blob_name' mangled-name='hfc_file_info_field_3_is_blob_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_3_is_blob_name'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_4_is_etag' mangled-name='hfc_file_info_field_4_is_etag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_4_is_etag'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_5_is_xet_hash' mangled-name='hfc_file_info_field_5_is_xet_hash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_5_is_xet_hash'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_6_is_size' mangled-name='hfc_file_info_field_6_is_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_6_is_size'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_7_is_last_accessed_ns' mangled-name='hfc_file_info_field_7_is_last_accessed_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_7_is_last_accessed_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_8_is_last_modified_ns' mangled-name='hfc_file_info_field_8_is_last_modified_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_8_is_last_modified_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_9_is_revision_index' mangled-name='hfc_file_info_field_9_is_revision_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_9_is_revision_index'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-decl name='hfc_file_info_field_10_is_is_copy' mangled-name='hfc_file_info_field_10_is_is_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_file_info_field_10_is_is_copy'>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_leftover_field_0_is_path' mangled-name='hfc_leftover_field_0_is_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_leftover_field_0_is_path'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_leftover_field_1_is_repo_id' mangled-name='hfc_leftover_field_1_is_repo_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_leftover_field_1_is_repo_id'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_leftover_field_2_is_size' mangled-name='hfc_leftover_field_2_is_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_leftover_field_2_is_size'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_leftover_field_3_is_last_modified_ns' mangled-name='hfc_leftover_field_3_is_last_modified_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_leftover_field_3_is_last_modified_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_leftover_field_4_is_repo_type' mangled-name='hfc_leftover_field_4_is_repo_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_leftover_field_4_is_repo_type'>
      <return type-id='type-id-86'/>
    </function-decl>
    <function-decl name='hfc_leftover_field_5_is_kind' mangled-name='hfc_leftover_field_5_is_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_leftover_field_5_is_kind'>
      <return type-id='type-id-58'/>
    </function-decl>
    <function-decl name='hfc_warning_field_0_is_path' mangled-name='hfc_warning_field_0_is_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_warning_field_0_is_path'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_warning_field_1_is_message' mangled-name='hfc_warning_field_1_is_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_warning_field_1_is_message'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_warning_field_2_is_repo_id' mangled-name='hfc_warning_field_2_is_repo_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_warning_field_2_is_repo_id'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_warning_field_3_is_repo_type' mangled-name='hfc_warning_field_3_is_repo_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_warning_field_3_is_repo_type'>
      <return type-id='type-id-86'/>
    </function-decl>
    <function-decl name='hfc_warning_field_4_is_kind' mangled-name='hfc_warning_field_4_is_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_warning_field_4_is_kind'>
      <return type-id='type-id-117'/>
    </function-decl>
    <function-decl name='hfc_reclaimable_field_0_is_detached_bytes' mangled-name='hfc_reclaimable_field_0_is_detached_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_reclaimable_field_0_is_detached_bytes'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_reclaimable_field_1_is_partial_bytes' mangled-name='hfc_reclaimable_field_1_is_partial_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_reclaimable_field_1_is_partial_bytes'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_reclaimable_field_2_is_unlinked_bytes' mangled-name='hfc_reclaimable_field_2_is_unlinked_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_reclaimable_field_2_is_unlinked_bytes'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_reclaimable_field_3_is_duplicate_bytes' mangled-name='hfc_reclaimable_field_3_is_duplicate_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_reclaimable_field_3_is_duplicate_bytes'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_item_field_0_is_path' mangled-name='hfc_item_field_0_is_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_0_is_path'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_item_field_1_is_repo_id' mangled-name='hfc_item_field_1_is_repo_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_1_is_repo_id'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_item_field_2_is_commit' mangled-name='hfc_item_field_2_is_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_2_is_commit'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_item_field_3_is_reason_text' mangled-name='hfc_item_field_3_is_reason_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_3_is_reason_text'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_item_field_4_is_detail' mangled-name='hfc_item_field_4_is_detail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_4_is_detail'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_item_field_5_is_freed_bytes' mangled-name='hfc_item_field_5_is_freed_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_5_is_freed_bytes'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_item_field_6_is_repo_type' mangled-name='hfc_item_field_6_is_repo_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_6_is_repo_type'>
      <return type-id='type-id-86'/>
    </function-decl>
    <function-decl name='hfc_item_field_7_is_kind' mangled-name='hfc_item_field_7_is_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_7_is_kind'>
      <return type-id='type-id-55'/>
    </function-decl>
    <function-decl name='hfc_item_field_8_is_action' mangled-name='hfc_item_field_8_is_action' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_8_is_action'>
      <return type-id='type-id-12'/>
    </function-decl>
    <function-decl name='hfc_item_field_9_is_reason' mangled-name='hfc_item_field_9_is_reason' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_9_is_reason'>
      <return type-id='type-id-75'/>
    </function-decl>
    <function-decl name='hfc_item_field_10_is_is_last_copy' mangled-name='hfc_item_field_10_is_is_last_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_item_field_10_is_is_last_copy'>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_check_field_0_is_path' mangled-name='hfc_check_field_0_is_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_0_is_path'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_check_field_1_is_name' mangled-name='hfc_check_field_1_is_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_1_is_name'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_check_field_2_is_repo_id' mangled-name='hfc_check_field_2_is_repo_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_2_is_repo_id'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_check_field_3_is_commit' mangled-name='hfc_check_field_3_is_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_3_is_commit'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_check_field_4_is_expected' mangled-name='hfc_check_field_4_is_expected' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_4_is_expected'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_check_field_5_is_actual' mangled-name='hfc_check_field_5_is_actual' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_5_is_actual'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_check_field_6_is_detail' mangled-name='hfc_check_field_6_is_detail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_6_is_detail'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_check_field_7_is_size' mangled-name='hfc_check_field_7_is_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_7_is_size'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_check_field_8_is_repo_type' mangled-name='hfc_check_field_8_is_repo_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_8_is_repo_type'>
      <return type-id='type-id-86'/>
    </function-decl>
    <function-decl name='hfc_check_field_9_is_state' mangled-name='hfc_check_field_9_is_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_9_is_state'>
      <return type-id='type-id-19'/>
    </function-decl>
    <function-decl name='hfc_check_field_10_is_is_unlisted' mangled-name='hfc_check_field_10_is_is_unlisted' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_check_field_10_is_is_unlisted'>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='hfc_folder_usage_field_0_is_name' mangled-name='hfc_folder_usage_field_0_is_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_folder_usage_field_0_is_name'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_folder_usage_field_1_is_path' mangled-name='hfc_folder_usage_field_1_is_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_folder_usage_field_1_is_path'>
      <return type-id='type-id-125'/>
    </function-decl>
    <function-decl name='hfc_folder_usage_field_2_is_size' mangled-name='hfc_folder_usage_field_2_is_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_folder_usage_field_2_is_size'>
      <return type-id='type-id-122'/>
    </function-decl>
    <function-decl name='hfc_folder_usage_field_3_is_last_modified_ns' mangled-name='hfc_folder_usage_field_3_is_last_modified_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_folder_usage_field_3_is_last_modified_ns'>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='hfc_folder_usage_field_4_is_file_count' mangled-name='hfc_folder_usage_field_4_is_file_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hfc_folder_usage_field_4_is_file_count'>
      <return type-id='type-id-121'/>
    </function-decl>
    <function-type size-in-bits='64' id='type-id-257'>
      <parameter type-id='type-id-259'/>
      <parameter type-id='type-id-163'/>
      <return type-id='type-id-258'/>
    </function-type>
  </abi-instr>
</abi-corpus>
