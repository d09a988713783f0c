"""Where the C++ binding does not follow from the ABI. A new call, option, row or constant needs no entry."""

# By default `hfc_some_thing` is `SomeThing`, and a member has its C name. A row's field is keyed "row.field".
NAMES = {
    "HFC_REASON_PROTECTED": "protected_repo",
    "hfc_cache_export": "export_revision",
    "hfc_cache_import": "import_folder",
    "hfc_cache_resolve_pinned": "resolve",
    "hfc_download_options_add_reuse_folder": "reuse",
    "hfc_hashes_compute": "hash_file",
    "hfc_hub_download_file_pinned": "download_file",
    "hfc_hub_download_snapshot_pinned": "download_snapshot",
    "hfc_model_info.projector_path": "projector",
    "hfc_prune_options_protect": "protected_repos",
    "hfc_ref_info": "Ref",
    "hfc_update_list": "Updates",
}

# Calls that take the file's name right after the repo, so that the revision can have a default.
FILENAME_FIRST = {
    "hfc_cache_lease_file",
    "hfc_cache_resolve",
    "hfc_cache_resolve_pinned",
    "hfc_hub_download_file",
    "hfc_hub_download_file_pinned",
}

# Strings that are empty where C has NULL.
NEVER_UNSET = {"hfc_model_info.commit", "hfc_model_info.path", "hfc_model_info.problem", "hfc_progress.filename"}

# Results that read their handle when they are asked, like an object, because their lists are long.
LAZY = {"hfc_scan", "hfc_verification"}

# Arguments that are written by hand, each with a `detail::build`: the type, and whether `{}` is its default.
INPUTS = {
    "hfc_patterns": ("Patterns", True),
    "hfc_targets": ("std::vector<Target>", False),
    "hfc_tree": ("Tree", False),
}

# Options with a form of their own: the member, and the code that passes it on.
OPTIONS = {
    "hfc_cache_options_ignore_environment": (
        "",
        "if (given.environment) hfc_cache_options_ignore_environment(options.get());",
    ),
    "hfc_cache_options_set_variable": (
        "std::optional<std::map<std::string, std::string>> environment{}",
        (
            "if (given.environment) for (const auto &[name, value] : *given.environment) "
            "call(hfc_cache_options_set_variable, options, name, value);"
        ),
    ),
    "hfc_hub_options_set_transport": ("Transport transport{}", "set_transport(options.get(), given.transport);"),
    "hfc_import_options_set_ref": (
        'std::optional<std::string> ref = "main"',
        "call(hfc_import_options_set_ref, options, given.ref);",
    ),
}

# Generated types whose further members are declared in hfcache/members/, in a file of this name.
MEMBERS = {"hfc_cache", "hfc_hub", "hfc_lookup", "hfc_model_info", "hfc_verification"}

BY_HAND = {
    "hfc_cache_begin_overwrite",
    "hfc_cache_begin_write",
    "hfc_cache_bytes_needed",
    "hfc_cache_list_downloads",
    "hfc_cache_open",
    "hfc_cache_store_file",
    "hfc_download",
    "hfc_error_info",
    "hfc_file_info",
    "hfc_folder_setting",
    "hfc_switch_setting",
    "hfc_hub_open",
    "hfc_repo_to_folder_name",
    "hfc_tree_entry",
    "hfc_update_list",
}

# Functions, and fields as "row.field", that C++ does without.
LEFT_OUT: set[str] = set()
