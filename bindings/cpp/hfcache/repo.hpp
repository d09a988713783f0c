// The name of a repo.
#pragma once

#include "call.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace hfcache {

/// A repo. A plain string is a model's id. The id is checked by the call that it is given to.
struct Repo {
    /// "name" or "org/name".
    std::string id;
    RepoType type = RepoType::model;

    Repo() = default;
    template <class Id, std::enable_if_t<std::is_convertible_v<const Id &, std::string_view>, int> = 0>
    Repo(const Id &repo_id, RepoType repo_type = RepoType::model) : id(std::string_view(repo_id)), type(repo_type) {}

    /// The repo that a folder such as "models--org--name" holds.
    static Repo from_folder_name(std::string_view name) {
        hfc_repo_type found = HFC_REPO_MODEL;
        const auto found_id = detail::make<hfc_string>(hfc_repo_from_folder_name, name, &found);
        return {detail::to_string(found_id), RepoType{found}};
    }

    std::string folder_name() const {
        return detail::to_string(detail::make<hfc_string>(hfc_repo_to_folder_name, type, id));
    }

    friend bool operator==(const Repo &a, const Repo &b) noexcept { return a.type == b.type && a.id == b.id; }
    friend bool operator!=(const Repo &a, const Repo &b) noexcept { return !(a == b); }
    friend bool operator<(const Repo &a, const Repo &b) noexcept {
        return a.type != b.type ? a.type < b.type : a.id < b.id;
    }
};

/// "model", "dataset", "space" or "kernel".
inline std::string to_string(RepoType type) { return detail::to_string(detail::get(hfc_repo_type_name, type)); }

namespace detail {

inline Repo to_repo(hfc_repo_type type, const char *id) { return {to_string(id), RepoType{type}}; }

inline std::optional<Repo> to_optional_repo(hfc_repo_type type, const char *id) {
    if (!id) return std::nullopt;
    return to_repo(type, id);
}

inline RepoType type_of(const Repo &repo) { return repo.type; }
inline RepoType type_of(const std::optional<Repo> &repo) { return repo ? repo->type : RepoType::model; }
inline std::string_view id_of(const Repo &repo) { return repo.id; }

inline std::optional<std::string_view> id_of(const std::optional<Repo> &repo) {
    if (!repo) return std::nullopt;
    return repo->id;
}

} // namespace detail

} // namespace hfcache
