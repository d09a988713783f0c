// Code generated from src/ffi by `make header`. DO NOT EDIT.
// The results that are plain values.
// clang-format off
#pragma once

#include "rows.hpp"

namespace hfcache {

/// The result of looking for a file, storing it or downloading it.
///
/// The state, path, size and commit are fixed when the lookup is made. The etag and the blob path are read
/// late: from the disk, at the first call of any getter but those for the state and the path. Get them before
/// anything can remove or replace the file.
struct Lookup {
    /// Whether the file is cached, known to be absent, or neither.
    LookupState state{};
    /// The file, if it is cached.
    std::optional<CachedFile> file{};
    /// The commit that the revision resolved to, or unset if it could not be resolved.
    std::optional<std::string> commit{};
    /// Each cached commit of the repo, if the requested revision is not cached. An app can offer those instead.
    std::vector<std::string> cached_commits{};

#include "../members/lookup.hpp"
};

namespace detail {
inline Lookup take(Owned<hfc_lookup> owned) {
    const auto handle = std::move(owned);
    Lookup value;
    value.state = LookupState(hfc_lookup_get_state(handle.get()));
    value.file = detail::optional_row(hfc_lookup_copy_file, handle.get());
    value.commit = detail::to_optional_string(hfc_lookup_commit(handle.get()));
    value.cached_commits = detail::to_strings(hfc_lookup_cached_commit, handle.get());
    return value;
}
} // namespace detail

/// A revision's folder, and which files it lacks.
struct Snapshot {
    /// The folder: `snapshots/<commit>`.
    Path path{};
    /// The commit.
    std::string commit{};
    /// Whether it has all of the selected files.
    Completeness completeness{};
    /// Each selected file that the snapshot lacks, in sorted order.
    std::vector<std::string> missing_files{};
};

namespace detail {
inline Snapshot take(Owned<hfc_snapshot> owned) {
    const auto handle = std::move(owned);
    const hfc_snapshot_info info = detail::raw_row(hfc_snapshot_copy_info, handle.get());
    Snapshot value;
    value.path = detail::to_path(info.path);
    value.commit = detail::to_string(info.commit);
    value.completeness = Completeness(info.completeness);
    value.missing_files = detail::to_strings(hfc_snapshot_missing_file, handle.get());
    return value;
}
} // namespace detail

namespace detail {
inline std::vector<Ref> take(Owned<hfc_ref_list> owned) {
    return whole_list<hfc_ref_list_copy>(share(std::move(owned))).to_vector();
}
} // namespace detail

namespace detail {
inline std::vector<ModelInfo> take(Owned<hfc_model_list> owned) {
    return whole_list<hfc_model_list_copy>(share(std::move(owned))).to_vector();
}
} // namespace detail

namespace detail {
inline std::vector<KeepInfo> take(Owned<hfc_keep_list> owned) {
    return whole_list<hfc_keep_list_copy>(share(std::move(owned))).to_vector();
}
} // namespace detail

/// What executing a plan did.
struct Report {
    /// The plan's items, in the same order. A skipped one has the action `Action::keep`, and its reason says why.
    List<Item> items{};
    /// Each command line that fetches what went again, at the same revision.
    std::vector<std::string> undo_commands{};
    /// The bytes that were really freed.
    std::uint64_t freed_bytes{};
    /// How many items are `Reason::failed`.
    std::size_t failure_count{};
    /// Whether all that was named was there and is gone, and all that was planned is done. It is false for a target
    /// that is not cached, and when something was spared, as for a lease. Neither is a failure.
    bool is_complete{};
    /// Whether a cancel left items undone. Planning and executing again finishes the job.
    bool is_cancelled{};
};

namespace detail {
inline Report take(Owned<hfc_report> owned) {
    const auto handle = share(std::move(owned));
    const hfc_report_info info = detail::raw_row(hfc_report_copy_info, handle.get());
    Report value;
    value.items = detail::whole_list<hfc_report_copy_items>(handle);
    value.undo_commands = detail::to_strings(hfc_report_undo_command, handle.get());
    value.freed_bytes = info.freed_bytes;
    value.failure_count = info.failure_count;
    value.is_complete = info.is_complete;
    value.is_cancelled = info.is_cancelled;
    return value;
}
} // namespace detail

/// What an import did.
struct Imported {
    /// The snapshot's folder.
    Path path{};
    /// The revision's commit.
    std::string commit{};
    /// The commit that the ref pointed at before the import moved it, or unset.
    std::optional<std::string> previous_commit{};
    /// The total size of the imported files in bytes.
    std::uint64_t size{};
    /// How many files the folder had.
    std::size_t file_count{};
    /// Where the commit came from.
    CommitSource commit_source{};
    /// How many of the files are only pointers of git-lfs. A model that needs one is not complete.
    std::size_t lfs_pointer_count{};
};

namespace detail {
inline Imported take(Owned<hfc_imported> owned) {
    const auto handle = std::move(owned);
    const hfc_imported_info info = detail::raw_row(hfc_imported_copy_info, handle.get());
    Imported value;
    value.path = detail::to_path(info.path);
    value.commit = detail::to_string(info.commit);
    value.previous_commit = detail::to_optional_string(info.previous_commit);
    value.size = info.size;
    value.file_count = info.file_count;
    value.commit_source = CommitSource(info.commit_source);
    value.lfs_pointer_count = info.lfs_pointer_count;
    return value;
}
} // namespace detail

/// What an export did.
struct Exported {
    /// The revision's commit.
    std::string commit{};
    /// The total size of the exported files in bytes.
    std::uint64_t size{};
    /// How many of the revision's files are now in the folder.
    std::size_t file_count{};
    /// Each selected file that was not exported because it is not cached, in sorted order.
    std::vector<std::string> missing_files{};
};

namespace detail {
inline Exported take(Owned<hfc_exported> owned) {
    const auto handle = std::move(owned);
    const hfc_exported_info info = detail::raw_row(hfc_exported_copy_info, handle.get());
    Exported value;
    value.commit = detail::to_string(info.commit);
    value.size = info.size;
    value.file_count = info.file_count;
    value.missing_files = detail::to_strings(hfc_exported_missing_file, handle.get());
    return value;
}
} // namespace detail

namespace detail {
inline std::vector<Duplicate> take(Owned<hfc_duplicate_list> owned) {
    return whole_list<hfc_duplicate_list_copy>(share(std::move(owned))).to_vector();
}
} // namespace detail

namespace detail {
inline std::vector<FolderUsage> take(Owned<hfc_usage_list> owned) {
    return whole_list<hfc_usage_list_copy>(share(std::move(owned))).to_vector();
}
} // namespace detail

/// The size of a file, and the hashes that the Hub uses for it.
struct Hashes {
    /// The size in bytes.
    std::uint64_t size{};
    /// The git blob SHA-1, which is the etag of a small (not LFS) file in a repo with 40-digit commits.
    std::string git_sha1{};
    /// The plain SHA-256, which is the etag of a large (LFS) file.
    std::string sha256{};
    /// The Xet hash, which is the file's name in the shared store.
    std::string xet_hash{};
};

namespace detail {
inline Hashes take(Owned<hfc_hashes> owned) {
    const auto handle = std::move(owned);
    const hfc_hashes_info info = detail::raw_row(hfc_hashes_copy_info, handle.get());
    Hashes value;
    value.size = info.size;
    value.git_sha1 = detail::to_string(info.git_sha1);
    value.sha256 = detail::to_string(info.sha256);
    value.xet_hash = detail::to_string(info.xet_hash);
    return value;
}
} // namespace detail

} // namespace hfcache
