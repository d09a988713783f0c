"""Where the bindings' names and layouts do not follow from the header. A new constant or row needs no entry here.

By default `hfc_some_thing` is `SomeThing` in each binding, and its constant `HFC_PREFIX_TWO_WORDS` is
`SomeThing::two_words` in C++, `PrefixTwoWords` in Go and `SomeThing.twoWords` in Swift.
"""

# Rows that each binding converts by hand, because they nest other lists, join paths or are also arguments.
HAND_WRITTEN_ROWS = {
    "hfc_file_info",
    "hfc_model_info",
    "hfc_progress",
    "hfc_repo_info",
    "hfc_revision_info",
    "hfc_tree_entry",
}

# Words that Go and Swift do not merely capitalise.
INITIALISMS = {
    "coreml": "CoreML",
    "etag": "ETag",
    "gguf": "GGUF",
    "id": "ID",
    "io": "IO",
    "mlx": "MLX",
    "onnx": "ONNX",
    "pytorch": "PyTorch",
    "url": "URL",
}

CPP = {"hfc_ref_info": "Ref", "HFC_REASON_PROTECTED": "protected_repo"}

GO = {"hfc_ref_info": "Ref"}

# What a Go constant prints as.
GO_TEXTS = {"HFC_IO": "I/O error"}

# A dotted name is nested in that type.
SWIFT = {
    "hfc_action": "Plan.Action",
    "hfc_check": "Verification.Check",
    "hfc_check_state": "Verification.State",
    "hfc_commit_source": "Imported.CommitSource",
    "hfc_completeness": "Snapshot.Completeness",
    "hfc_folder": "Cache.Folder",
    "hfc_item": "Plan.Item",
    "hfc_item_kind": "Plan.Item.Kind",
    "hfc_leftover": "Scan.Leftover",
    "hfc_leftover_kind": "Scan.Leftover.Kind",
    "hfc_lookup_state": "Lookup.State",
    "hfc_phase": "CacheProgress.Phase",
    "hfc_pin_source": "Pin.Source",
    "hfc_reason": "Plan.Reason",
    "hfc_reclaimable": "Scan.Reclaimable",
    "hfc_ref_info": "Ref",
    "hfc_repo_type": "Repo.Kind",
    "hfc_status": "CacheError.Code",
    "hfc_switch": "Cache.Switch",
    "hfc_transfer": "Cache.Transfer",
    "hfc_warning": "Scan.Warning",
    "hfc_warning_kind": "Scan.Warning.Kind",
    "HFC_INTERNAL": "internalError",
}

# Success is no error, and Swift reports a cancel as CancellationError.
NOT_IN_GO = {"HFC_OK"}
NOT_IN_SWIFT = {"HFC_OK", "HFC_CANCELLED"}

# Programs can depend on the order of a released struct's members. These come first, and any others follow.
CPP_ORDER = {
    "hfc_check": "state path name repo commit expected actual detail size is_unlisted",
    "hfc_item": "kind action reason reason_text detail path repo commit freed_bytes is_last_copy",
    "hfc_leftover": "kind path repo size last_modified",
    "hfc_warning": "kind path repo message",
}
GO_ORDER = CPP_ORDER | {
    "hfc_check": "state path name repo commit size expected actual detail is_unlisted",
    "hfc_folder_usage": "name path size file_count last_modified",
}
