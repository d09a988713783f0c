"""Where the Swift package does not follow from the ABI. A new call, option, row or constant needs no entry."""

# By default a type has its C name in Pascal case, and a member in camel case, with "URL" for "path". A dotted type is
# nested. A row's field is keyed "row.field", and a path that is named "" has no public URL.
NAMES = {
    "HFC_INTERNAL": "internalError",
    "hfc_action": "Plan.Action",
    "hfc_check": "Verification.Check",
    "hfc_check_state": "Verification.State",
    "hfc_commit_source": "Imported.CommitSource",
    "hfc_completeness": "Snapshot.Completeness",
    "hfc_file_info": "Scan.FileInfo",
    "hfc_folder": "Cache.Folder",
    "hfc_hold": "Cache.Hold",
    "hfc_hub": "HubClient",
    "hfc_item": "Plan.Item",
    "hfc_item_kind": "Plan.Item.Kind",
    "hfc_job": "HubClient.Job",
    "hfc_lease": "Cache.Lease",
    "hfc_leftover": "Scan.Leftover",
    "hfc_leftover_kind": "Scan.Leftover.Kind",
    "hfc_lookup_state": "Lookup.State",
    "hfc_model_info.path": "",
    "hfc_model_info.projector_path": "projector",
    "hfc_phase": "CacheProgress.Phase",
    "hfc_pin_source": "Pin.Source",
    "hfc_progress": "CacheProgress",
    "hfc_progress.done_bytes": "completedBytes",
    "hfc_progress.done_items": "completedItems",
    "hfc_reason": "Plan.Reason",
    "hfc_reclaimable": "Scan.Reclaimable",
    "hfc_ref_info": "Ref",
    "hfc_repo_info": "Scan.RepoInfo",
    "hfc_repo_type": "Repo.Kind",
    "hfc_report": "Plan.Report",
    "hfc_revision_info": "Scan.RevisionInfo",
    "hfc_status": "CacheError.Code",
    "hfc_switch": "Cache.Switch",
    "hfc_transfer": "Cache.Transfer",
    "hfc_update_list": "Updates",
    "hfc_warning": "Scan.Warning",
    "hfc_warning_kind": "Scan.Warning.Kind",
}

# Fields that are an Int, though C has 64 bits.
COUNTS = {"hfc_progress.done_items", "hfc_progress.total_items"}

# A call's name, and the order and labels of its parameters and options, by their names in the model. One with a minus
# is left out, and any that is not listed follows under its own name. By default only the first has no label.
SIGNATURES = {
    "hfc_cache_asset_path": "assetURL(library, namespace name_space)",
    "hfc_cache_clear_xet": "clearXet(environment)",
    "hfc_cache_estimate": "estimate(_ tree, of repo, commit, ref name, matching patterns)",
    "hfc_cache_export": "export(_ repo, revision, to folder, matching patterns)",
    "hfc_cache_find_duplicates": "findDuplicates(in folder)",
    "hfc_cache_finish_download": "finish(_ download)",
    "hfc_cache_import": "importFolder(_ folder, as repo)",
    "hfc_cache_layer_of": "layer(of location)",
    "hfc_cache_lease_file": "leaseFile(_ filename, in repo)",
    "hfc_cache_list_assets": "assets()",
    "hfc_cache_list_refs": "refs(in repo)",
    "hfc_cache_list_xet": "xetUsage()",
    "hfc_cache_models_in_tree": "models(_ model, in tree)",
    "hfc_cache_open": "init(root, layers, folders, switches, environment variables, -ignore_environment)",
    "hfc_cache_plan_copy": "planCopy(_ targets, to folder)",
    "hfc_cache_plan_dedupe": "planDedupe()",
    "hfc_cache_plan_delete_superseded": "planDeleteSuperseded(by list)",
    "hfc_cache_plan_move": "planMove(_ targets, to folder)",
    "hfc_cache_plan_prune": (
        "planPrune(max_size, min_age, keep_last_copy, detached, protecting protects, freeing free_bytes, "
        "makingRoom make_room, older_than)"
    ),
    "hfc_cache_read_ref": "readRef(_ name, in repo)",
    "hfc_cache_read_tree": "readTree(of repo)",
    "hfc_cache_record_download": "record(_ download)",
    "hfc_cache_remove_assets": "removeAssets(library, namespace name_space)",
    "hfc_cache_resolve": "resolve(_ filename, in repo)",
    "hfc_cache_resolve_pinned": "resolve(_ filename, in repo)",
    "hfc_cache_reuse": "reuse(_ tree, of repo, commit, from folder)",
    "hfc_cache_set_ref": "setRef(_ name, to commit, in repo)",
    "hfc_cache_snapshot": "snapshot(of repo, revision, matching patterns)",
    "hfc_cache_snapshot_path": "snapshotURL(of repo)",
    "hfc_cache_updates_in_tree": "updates(of repo, ref name, in tree)",
    "hfc_cache_verify": "verify(_ repo, revision, folder, against tree)",
    "hfc_cache_write_tree": "writeTree(_ tree, of repo)",
    "hfc_hashes_compute": "init(contentsOf file)",
    "hfc_hub_download_file": "downloadFile(_ filename, from repo, revision, force, local_dir, reusing reuse_folders, -patterns)",
    "hfc_hub_download_file_pinned": "downloadFile(_ filename, from repo, pin, force, local_dir, reusing reuse_folders, -patterns)",
    "hfc_hub_download_model": "downloadModel(_ model, force, reusing reuse_folders, -patterns, -local_dir)",
    "hfc_hub_download_snapshot": "downloadSnapshot(of repo, revision, matching patterns, force, local_dir, reusing reuse_folders)",
    "hfc_hub_download_snapshot_pinned": "downloadSnapshot(of repo, pin, matching patterns, force, local_dir, reusing reuse_folders)",
    "hfc_hub_estimate": "estimate(_ repo, revision, matching patterns, -local_dir, -reuse_folders, -replace_old, -max_size)",
    "hfc_hub_open": "init(cache)",
    "hfc_hub_pull": "pull(_ model, matching patterns, force, local_dir, reusing reuse_folders)",
    "hfc_hub_pull_updates": "pullUpdates(_ model, reusing reuse_folders, -patterns, -local_dir)",
    "hfc_hub_tree": "tree(of repo)",
    "hfc_hub_update": "update(_ repo, reusing reuse_folders, -patterns, -local_dir)",
}

# Calls that read a few paths and never wait. Any other that can fail is async.
SYNCHRONOUS = {
    "hfc_cache_find_model",
    "hfc_cache_mark_used",
    "hfc_cache_open",
    "hfc_cache_pin",
    "hfc_cache_read_ref",
    "hfc_cache_resolve",
    "hfc_cache_resolve_pinned",
    "hfc_cache_snapshot_path",
    "hfc_hub_check_updates",
    "hfc_hub_open",
    "hfc_hub_pull",
    "hfc_hub_pull_updates",
}

# Arguments that are written by hand, each with a `toC(_:)`: the type, and its default.
INPUTS = {"hfc_patterns": ("Patterns", ".all"), "hfc_targets": ("[Cache.Target]", ""), "hfc_tree": ("[TreeEntry]", "")}

# Options with a form of their own: the parameter's type and default, and the code that passes it on.
OPTIONS = {
    "hfc_cache_options_set_variable": ("[String: String]? = nil", "try setEnvironment(variables, of: options)"),
    "hfc_hub_options_set_proxy": ("Proxy = .automatic", "try proxy.set(in: options)"),
    "hfc_hub_options_set_token": ("Token = .automatic", "try token.set(in: options)"),
    "hfc_hub_options_set_transport": ("(any Transport)? = nil", "transport?.set(in: options)"),
    "hfc_import_options_set_ref": (
        'String? = "main"',
        'try check { try hfc_import_options_set_ref(options, optionalText(ref, "ref"), $0) }',
    ),
}

BY_HAND = {
    "hfc_cache_begin_overwrite",
    "hfc_cache_begin_write",
    "hfc_cache_bytes_needed",
    "hfc_cache_list_downloads",
    "hfc_cache_mark_absent",
    "hfc_cache_store_file",
    "hfc_error_info",
    "hfc_file_info",
    "hfc_folder_setting",
    "hfc_hub_set_rate_limit",
    "hfc_pull",
    "hfc_repo_to_folder_name",
    "hfc_switch_setting",
    "hfc_tree_entry",
}

# Functions, constants, and fields as "row.field", that Swift does without. Success is no error, a cancel is the
# task's, every constant has a name already, and `HubClient(cache: Cache()).pull` is short enough.
LEFT_OUT = {"HFC_CANCELLED", "HFC_OK", "hfc_control_is_cancelled", "hfc_pull", "hfc_repo_type_name"}
