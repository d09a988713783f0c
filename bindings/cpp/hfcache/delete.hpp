// What to delete or prune.
#pragma once

#include "repo.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hfcache {

/// Something to delete. Its names are checked by `Cache::plan_delete`.
class Target {
public:
    /// As a user would type it: "model/org/name", "model/org/name@HASH", a hash, "hf://org/name/FILE", or a URL of the
    /// Hub.
    static Target parse(std::string text) {
        return Target([text = std::move(text)](hfc_targets *all) { detail::call(hfc_targets_add, all, text); });
    }

    /// One model, with the files that no other model needs.
    static Target model(const std::string &name) {
        return Target([name](hfc_targets *all) { detail::call(hfc_targets_add_model, all, name); });
    }

    static Target repo(const Repo &whole) {
        return Target([whole](hfc_targets *all) { detail::call(hfc_targets_add_repo, all, whole.type, whole.id); });
    }

    /// A full or short hash, or a ref.
    static Target revision(const Repo &in, const std::string &name) {
        return Target([=](hfc_targets *all) { detail::call(hfc_targets_add_revision, all, in.type, in.id, name); });
    }

    /// A full or short hash, in whichever repo has it.
    static Target commit(const std::string &hash) {
        return Target(
            [hash](hfc_targets *all) { detail::call(hfc_targets_add_revision, all, RepoType::model, nullptr, hash); });
    }

    /// One file, in every cached revision unless one is named.
    static Target file(const Repo &in, const std::string &filename, const std::optional<std::string> &at = {}) {
        return Target([=](hfc_targets *all) { detail::call(hfc_targets_add_file, all, in.type, in.id, at, filename); });
    }

private:
    friend class Cache;
    explicit Target(std::function<void(hfc_targets *)> add) : add_(std::move(add)) {}
    std::function<void(hfc_targets *)> add_;
};

struct DeleteOptions {
    /// Keeps younger partial downloads.
    std::optional<Duration> min_age{};
};

struct PruneOptions {
    /// Also removes the least recently used revisions, until the size on disk is at most this.
    std::optional<std::uint64_t> max_size{};
    /// Keeps younger partial downloads and unlinked blobs.
    std::optional<Duration> min_age{};
    /// Keeps a detached revision that has a file which no other revision of its repo has.
    bool keep_last_copy = false;
    /// Lets only the size cap take detached revisions.
    bool keep_detached = false;
    std::vector<Repo> protected_repos{};
    /// Makes the size cap remove models, one quantization at a time, in place of whole revisions.
    bool by_model = false;
    /// Removes the least recently used models until a download of this many bytes fits on the disk and under the cap.
    std::optional<std::uint64_t> make_room{};
};

namespace detail {

inline Owned<hfc_delete_options> build(const DeleteOptions &given) {
    Owned<hfc_delete_options> options(hfc_delete_options_new());
    if (given.min_age) get(hfc_delete_options_set_min_age, options, *given.min_age);
    return options;
}

inline Owned<hfc_prune_options> build(const PruneOptions &given) {
    Owned<hfc_prune_options> options(hfc_prune_options_new());
    if (given.max_size) get(hfc_prune_options_set_max_size, options, *given.max_size);
    if (given.min_age) get(hfc_prune_options_set_min_age, options, *given.min_age);
    get(hfc_prune_options_set_keep_last_copy, options, given.keep_last_copy);
    get(hfc_prune_options_set_keep_detached, options, given.keep_detached);
    get(hfc_prune_options_set_by_model, options, given.by_model);
    if (given.make_room) get(hfc_prune_options_set_make_room, options, *given.make_room);
    for (const auto &repo : given.protected_repos) call(hfc_prune_options_protect, options, repo.type, repo.id);
    return options;
}

} // namespace detail

} // namespace hfcache
