// The listing of a cache.
#pragma once

#include "list.hpp"
#include "rows.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace hfcache {

struct ScanOptions {
    std::optional<Repo> repo{};
    /// Lists only the names of the repos. Sizes, times and counts are 0.
    bool repos_only = false;
    /// Also lists the repos of the layers, after the cache's own: see `Cache::layer_of`.
    bool layers = false;
};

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

/// One snapshot of a repo.
struct RevisionInfo {
    std::string commit;
    Path path;
    /// The bytes of its files, with each blob counted once. Other revisions may share them.
    std::uint64_t size = 0;
    Time last_accessed;
    Time last_modified;
    /// Whether it is a commit that no ref points at.
    bool is_detached = false;
    /// Its repo's place in `Scan::repos`.
    std::size_t repo_index = 0;
    List<FileInfo> files;
    List<Ref> refs;
};

/// One repo in the cache.
struct RepoInfo {
    Repo repo;
    Path path;
    /// A shared file counts in every repo that uses it.
    std::uint64_t size = 0;
    Time last_accessed;
    Time last_modified;
    /// How many distinct blobs and copies `size` counts.
    std::size_t file_count = 0;
    List<RevisionInfo> revisions;
    /// Those with no snapshot too.
    List<Ref> refs;
};

namespace detail {

inline Owned<hfc_scan_options> build(const ScanOptions &given) {
    Owned<hfc_scan_options> options(hfc_scan_options_new());
    if (given.repo) call(hfc_scan_options_set_repo, options, given.repo->type, given.repo->id);
    get(hfc_scan_options_set_layers, options, given.layers);
    get(hfc_scan_options_set_repos_only, options, given.repos_only);
    return options;
}

inline FileInfo convert(const hfc_file_info &row, const Shared &) {
    return {to_string(row.name),
            to_path(row.folder, row.name),
            to_path(row.blob_folder, row.blob_name),
            to_optional(row.etag),
            to_optional(row.xet_hash),
            row.size,
            to_time(row.last_accessed_ns),
            to_time(row.last_modified_ns),
            row.is_copy,
            row.revision_index};
}

inline RevisionInfo convert(const hfc_revision_info &row, const Shared &scan) {
    return {to_string(row.commit),
            to_path(row.path),
            row.size,
            to_time(row.last_accessed_ns),
            to_time(row.last_modified_ns),
            row.is_detached,
            row.repo_index,
            list<hfc_scan_copy_files>(scan, row.first_file, row.file_count),
            list<hfc_scan_copy_refs>(scan, row.first_ref, row.ref_count)};
}

inline RepoInfo convert(const hfc_repo_info &row, const Shared &scan) {
    return {Repo(to_string(row.repo_id), RepoType{row.repo_type}),
            to_path(row.path),
            row.size,
            to_time(row.last_accessed_ns),
            to_time(row.last_modified_ns),
            row.file_count,
            list<hfc_scan_copy_revisions>(scan, row.first_revision, row.revision_count),
            list<hfc_scan_copy_refs>(scan, row.first_ref, row.ref_count)};
}

} // namespace detail

/// A listing of the cache at one moment.
class Scan {
public:
    Scan(Scan &&) = default;
    Scan &operator=(Scan &&) = default;

    /// The bytes of all blobs, copies and shared files, each counted once.
    std::uint64_t size_on_disk() const noexcept { return hfc_scan_size_on_disk(handle_.get()); }
    /// Sorted by type, and then by id.
    List<RepoInfo> repos() const { return detail::whole_list<hfc_scan_copy_repos>(handle_, hfc_scan_repo_count); }
    List<RevisionInfo> revisions() const {
        return detail::whole_list<hfc_scan_copy_revisions>(handle_, hfc_scan_revision_count);
    }
    List<FileInfo> files() const { return detail::whole_list<hfc_scan_copy_files>(handle_, hfc_scan_file_count); }
    List<Ref> refs() const { return detail::whole_list<hfc_scan_copy_refs>(handle_, hfc_scan_ref_count); }
    List<Leftover> leftovers() const {
        return detail::whole_list<hfc_scan_copy_leftovers>(handle_, hfc_scan_leftover_count);
    }
    List<Warning> warnings() const {
        return detail::whole_list<hfc_scan_copy_warnings>(handle_, hfc_scan_warning_count);
    }

    Reclaimable reclaimable() const noexcept {
        hfc_reclaimable row{};
        hfc_scan_copy_reclaimable(handle_.get(), &row, sizeof row);
        return detail::convert(row, {});
    }

private:
    friend detail::Access;
    explicit Scan(detail::Owned<hfc_scan> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_scan> handle_;
};

} // namespace hfcache
