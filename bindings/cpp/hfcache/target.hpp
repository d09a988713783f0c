// What to delete, copy or move.
#pragma once

#include "repo.hpp"

#include <functional>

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
    friend detail::Access;
    explicit Target(std::function<void(hfc_targets *)> add) : handle_(std::move(add)) {}
    /// Adds it to a list.
    std::function<void(hfc_targets *)> handle_;
};

namespace detail {

inline Owned<hfc_targets> build(const std::vector<Target> &targets) {
    Owned<hfc_targets> all(hfc_targets_new());
    for (const auto &target : targets) Access::handle(target)(all.get());
    return all;
}

} // namespace detail

} // namespace hfcache
