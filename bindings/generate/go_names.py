"""Where the Go binding does not follow from the ABI. A new call, option, row or constant needs no entry."""

# By default each name is its C name in Pascal case, without a leading "is". A row's field is keyed "row.field", and a
# field that is named "" is left out.
NAMES = {
    "hfc_cache_open": "Open",
    "hfc_cache_options": "Options",
    "hfc_cached_file": "File",
    "hfc_download_options_add_reuse_folder": "Reuse",
    "hfc_hashes_compute": "HashFile",
    "hfc_hub_open": "OpenHub",
    "hfc_model_info.projector_path": "Projector",
    "hfc_progress.filename": "File",
    "hfc_prune_options_protect": "Protect",
    "hfc_ref_info": "Ref",
    "hfc_report_info.failure_count": "Failures",
    "hfc_report_info.is_complete": "",
    "hfc_update_list": "Updates",
}

# What a constant prints as.
TEXTS = {"HFC_IO": "I/O error"}

# Results that are returned by pointer.
POINTERS = {"hfc_job", "hfc_report", "hfc_scan", "hfc_verification"}

# Objects whose properties are fields and not methods.
WITH_FIELDS = {"hfc_download", "hfc_update_list"}

# Further fields of a result: the comment, the name, the type and the value.
FIELDS = {
    "hfc_report": (
        "Whether something that was named stays, as for a lease, or something that was planned is undone.",
        "Incomplete",
        "bool",
        "!bool(info.is_complete)",
    ),
    "hfc_verification": ("How many checks found each state.", "Counts", "map[CheckState]int", "countStates(v.Checks)"),
}

# Arguments that are written by hand: the type, how it is converted, and the condition that it is set as an option.
INPUTS = {
    "hfc_patterns": ("Patterns", "{}.toC(x)", ""),
    "hfc_targets": ("[]Target", "x.targets({})", "{} != nil"),
    "hfc_tree": ("Tree", "{}.toC(x)", "{} != nil"),
}

# Options with a form of their own: the field with its comment, and the code that passes it on.
OPTIONS = {
    "hfc_cache_options_ignore_environment": ([], ""),
    "hfc_cache_options_set_variable": (
        [
            '// Unless it is nil, it replaces the process\'s environment. As in exec.Cmd, each entry is "NAME=value".',
            "Env []string",
        ],
        "o.setEnv(x, options)",
    ),
    "hfc_hub_options_set_transport": (
        [
            "// Sends every request, such as http.DefaultTransport. Proxies and certificates are then its business. The",
            "// lean library needs one. Nil is the built-in client.",
            "Transport Transport",
        ],
        "o.setTransport(options)",
    ),
    "hfc_import_options_set_ref": (
        [
            '// The ref to point at the commit. The default is "main".',
            "Ref string",
            "// Sets no ref at all.",
            "NoRef bool",
        ],
        "o.setRef(x, options)",
    ),
}

BY_HAND = {
    "hfc_cache_begin_overwrite",
    "hfc_cache_begin_write",
    "hfc_cache_bytes_needed",
    "hfc_cache_layer",
    "hfc_cache_list_downloads",
    "hfc_cache_mark_absent",
    "hfc_cache_remove_assets",
    "hfc_cache_store_file",
    "hfc_error_info",
    "hfc_file_info",
    "hfc_folder_setting",
    "hfc_lookup",
    "hfc_plan_execute",
    "hfc_repo_to_folder_name",
    "hfc_switch_setting",
}

# Functions, constants, and fields as "row.field", that Go does without. Success is no error, a context knows
# whether it is cancelled, and every constant has a name already.
LEFT_OUT = {"HFC_OK", "hfc_control_is_cancelled", "hfc_repo_type_name"}
