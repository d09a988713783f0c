// The options and results of importing and exporting a plain folder.
#pragma once

#include "patterns.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hfcache {

struct ImportOptions {
    /// By default it comes from the folder's metadata, or else from its content.
    std::optional<std::string> commit{};
    /// The ref to point at the commit, if any.
    std::optional<std::string> ref = "main";
};

/// What an import did.
struct Imported {
    Path path;
    std::string commit;
    CommitSource commit_source{};
    /// The commit that the ref pointed at before the import moved it.
    std::optional<std::string> previous_commit;
    std::size_t file_count = 0;
    std::uint64_t size = 0;
};

struct ExportOptions {
    Patterns patterns{};
    /// Replaces files that have other content.
    bool overwrite = false;
    ExportMode mode = ExportMode::copy;
};

/// What an export did.
struct Exported {
    std::string commit;
    std::size_t file_count = 0;
    std::uint64_t size = 0;
    /// Selected files that the revision should have, and that are not cached.
    std::vector<std::string> missing_files;
};

namespace detail {

inline Owned<hfc_import_options> build(const ImportOptions &given) {
    Owned<hfc_import_options> options(hfc_import_options_new());
    if (given.commit) call(hfc_import_options_set_commit, options, given.commit);
    call(hfc_import_options_set_ref, options, given.ref);
    return options;
}

inline Owned<hfc_export_options> build(const ExportOptions &given) {
    Owned<hfc_export_options> options(hfc_export_options_new());
    get(hfc_export_options_set_patterns, options, build(given.patterns));
    get(hfc_export_options_set_overwrite, options, given.overwrite);
    call(hfc_export_options_set_mode, options, given.mode);
    return options;
}

} // namespace detail

} // namespace hfcache
