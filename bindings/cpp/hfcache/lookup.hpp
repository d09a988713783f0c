// The results of looking for a file or a snapshot.
#pragma once

#include "call.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hfcache {

/// A file that is in the cache.
struct CachedFile {
    /// The path under `snapshots/`: the one to open.
    Path path;
    /// What it links to, or the path itself for a copy.
    Path blob_path;
    std::string commit;
    /// The file's etag, which names its blob. A copy has none.
    std::optional<std::string> etag;
    std::uint64_t size = 0;
};

/// What the cache knows about a file. It is true when the file is cached, and `->` then reaches the file.
struct Lookup {
    LookupState state = LookupState::miss;
    std::optional<CachedFile> file;
    /// The commit that the revision resolved to.
    std::optional<std::string> commit;
    /// The repo's cached commits, if the requested revision is not cached.
    std::vector<std::string> cached_commits;

    explicit operator bool() const noexcept { return file.has_value(); }
    /// Throws `Status::not_found` when the file is not cached.
    const CachedFile *operator->() const {
        if (!file) throw Error(Status::not_found, "the file is not cached");
        return &*file;
    }
};

/// A revision's folder, and which files it lacks.
struct Snapshot {
    Path path;
    std::string commit;
    Completeness completeness = Completeness::unknown;
    std::vector<std::string> missing_files;
};

namespace detail {

inline CachedFile to_file(const Owned<hfc_lookup> &lookup) {
    return {to_path(get(hfc_lookup_path, lookup)), to_path(get(hfc_lookup_blob_path, lookup)),
            to_string(get(hfc_lookup_commit, lookup)), to_optional(get(hfc_lookup_etag, lookup)),
            get(hfc_lookup_size, lookup)};
}

inline Lookup to_lookup(const Owned<hfc_lookup> &lookup) {
    const LookupState state{get(hfc_lookup_get_state, lookup)};
    return {state, state == LookupState::cached ? std::optional(to_file(lookup)) : std::nullopt,
            to_optional(get(hfc_lookup_commit, lookup)),
            to_strings(lookup.get(), hfc_lookup_cached_commit_count, hfc_lookup_cached_commit)};
}

inline Snapshot to_snapshot(const Owned<hfc_snapshot> &snapshot) {
    return {to_path(get(hfc_snapshot_path, snapshot)), to_string(get(hfc_snapshot_commit, snapshot)),
            Completeness{get(hfc_snapshot_completeness, snapshot)},
            to_strings(snapshot.get(), hfc_snapshot_missing_file_count, hfc_snapshot_missing_file)};
}

} // namespace detail

} // namespace hfcache
