// Models, and the leases that protect them.
#pragma once

#include "list.hpp"
#include "rows.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hfcache {

/// The files of one revision that load together. It is true when all of them are cached.
struct ModelInfo {
    /// The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it.
    std::string name;
    /// What to give the loader: the first GGUF shard, the ONNX file or Core ML package, or else the weights' folder.
    /// Empty unless the model is complete.
    Path path;
    std::optional<Path> projector;
    /// Why it cannot be loaded, with the missing files or the names that are cached. Empty when it is complete.
    std::string problem;
    Repo repo;
    /// The commit that all its files come from. Empty when it was not found.
    std::string commit;
    ModelState state = ModelState::miss;
    ModelFormat format = ModelFormat::unknown;
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    bool is_fallback = false;
    std::uint64_t size = 0;
    /// From `Cache::list_models`: the bytes that removing it would free.
    std::uint64_t freed_bytes = 0;
    /// From `Hub::list_models`: the bytes to fetch.
    std::uint64_t download_bytes = 0;
    /// From `Cache::list_models`.
    Time last_used;
    /// The weights in order, then the projector or the supporting files.
    std::vector<ModelFile> files;

    explicit operator bool() const noexcept { return state == ModelState::complete; }

    /// The paths of its weights, in order.
    std::vector<Path> shards() const {
        std::vector<Path> paths;
        for (const auto &file : files) {
            if (file.role == FileRole::weights) paths.push_back(file.path);
        }
        return paths;
    }
};

/// While it lives, no plan of this library removes its files, in any process. It ends with the process too.
class [[nodiscard]] Lease {
public:
    /// False when it protects nothing, because the cache is read-only or full, or its file system has no locks.
    bool is_effective() const noexcept { return hfc_lease_is_effective(handle_.get()); }
    void release() noexcept { handle_.reset(); }

private:
    friend detail::Access;
    explicit Lease(detail::Owned<hfc_lease> handle) : handle_(std::move(handle)) {}
    detail::Owned<hfc_lease> handle_;
};

/// A whole model, which is protected for as long as this lives.
struct [[nodiscard]] LeasedModel : ModelInfo {
    Lease lease;
};

namespace detail {

inline ModelInfo to_model(const hfc_model_info &row, const List<ModelFile> &all_files) {
    std::vector<ModelFile> files;
    for (std::size_t i = 0; i < row.file_count; i++) files.push_back(all_files[row.first_file + i]);
    return {to_string(row.name),
            to_path(row.path),
            to_optional_path(row.projector_path),
            to_string(row.problem),
            Repo(to_string(row.repo_id), RepoType{row.repo_type}),
            to_string(row.commit),
            ModelState{row.state},
            ModelFormat{row.format},
            row.is_fallback,
            row.size,
            row.freed_bytes,
            row.download_bytes,
            to_time(row.last_used_ns),
            std::move(files)};
}

inline std::vector<ModelInfo> to_models(Owned<hfc_model_list> models) {
    const auto owner = share(std::move(models));
    const auto files = whole_list<hfc_model_list_copy_files>(owner, hfc_model_list_file_count);
    std::vector<ModelInfo> all;
    for (std::size_t i = 0; i < hfc_model_list_count(owner.get()); i++) {
        all.push_back(to_model(read_row(hfc_model_list_copy, owner, i), files));
    }
    return all;
}

} // namespace detail

} // namespace hfcache
