// A file of a scan, with its paths joined.
#pragma once

#include "call.hpp"

namespace hfcache {

/// A file in a snapshot.
struct FileInfo {
    /// Its path in the repo.
    std::string name;
    Path path;
    /// What it links to, or the path itself for a copy.
    Path blob_path;
    std::optional<std::string> etag;
    /// Its name in the shared store, if it is there.
    std::optional<std::string> xet_hash;
    std::uint64_t size = 0;
    Time last_accessed;
    Time last_modified;
    bool is_copy = false;
    /// Its revision's place in `Scan::revisions`.
    std::size_t revision_index = 0;
};

namespace detail {

inline FileInfo convert(const hfc_file_info &row, const Shared &) {
    return {to_string(row.name),
            to_path(row.folder, row.name),
            to_path(row.blob_folder, row.blob_name),
            to_optional_string(row.etag),
            to_optional_string(row.xet_hash),
            row.size,
            to_time(row.last_accessed_ns),
            to_time(row.last_modified_ns),
            row.is_copy,
            row.revision_index};
}

} // namespace detail

} // namespace hfcache
