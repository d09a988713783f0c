// The list of all files in a commit.
#pragma once

#include "list.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hfcache {

/// One file of a commit, as the Hub lists it.
struct TreeEntry {
    std::string name{};
    std::uint64_t size = 0;
    /// The git blob's hash. For a large file, that blob is the LFS pointer.
    std::string blob_id{};
    std::optional<std::string> lfs_sha256{};
    std::optional<std::string> xet_hash{};
    /// The name of the file's blob. The library works it out, and ignores one that it is given.
    std::string etag{};
};

/// Every file of a commit.
using Tree = std::vector<TreeEntry>;

namespace detail {

inline TreeEntry convert(const hfc_tree_entry &row, const Shared &) {
    return {to_string(row.name),
            row.size,
            to_string(row.blob_id),
            to_optional_string(row.lfs_sha256),
            to_optional_string(row.xet_hash),
            to_string(row.etag)};
}

inline Tree take(Owned<hfc_tree> tree) { return whole_list<hfc_tree_copy_entries>(share(std::move(tree))).to_vector(); }

inline Owned<hfc_tree> build(const Tree &entries) {
    Owned<hfc_tree> tree(hfc_tree_new());
    for (const auto &entry : entries) {
        call(hfc_tree_add, tree, entry.name, entry.size, entry.blob_id, entry.lfs_sha256, entry.xet_hash);
    }
    return tree;
}

} // namespace detail

} // namespace hfcache
