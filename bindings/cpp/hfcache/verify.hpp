// The options and results of verifying.
#pragma once

#include "rows.hpp"
#include "tree.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace hfcache {

struct VerifyOptions {
    std::optional<Repo> repo{};
    std::optional<std::string> revision{};
    /// The file list to compare with, instead of the cached one.
    std::optional<Tree> tree{};
    /// A plain folder to verify, instead of the cache.
    std::optional<Path> folder{};
    bool list_not_downloaded = false;
};

namespace detail {

inline Owned<hfc_verify_options> build(const VerifyOptions &given) {
    Owned<hfc_verify_options> options(hfc_verify_options_new());
    if (given.repo) call(hfc_verify_options_set_repo, options, given.repo->type, given.repo->id);
    if (given.revision) call(hfc_verify_options_set_revision, options, given.revision);
    if (given.tree) call(hfc_verify_options_set_tree, options, build(*given.tree));
    if (given.folder) call(hfc_verify_options_set_folder, options, *given.folder);
    get(hfc_verify_options_set_list_not_downloaded, options, given.list_not_downloaded);
    return options;
}

} // namespace detail

/// What verifying found. Damage is a result, not an error.
class Verification {
public:
    Verification(Verification &&) = default;
    Verification &operator=(Verification &&) = default;

    /// Whether no file is corrupt or missing.
    bool is_intact() const noexcept { return hfc_verification_is_intact(handle_.get()); }
    std::uint64_t bytes_read() const noexcept { return hfc_verification_bytes_read(handle_.get()); }
    std::size_t count(CheckState state) const noexcept {
        return hfc_verification_state_count(handle_.get(), detail::to_c(state));
    }
    List<Check> checks() const {
        return detail::whole_list<hfc_verification_copy_checks>(handle_, hfc_verification_check_count);
    }
    List<Warning> warnings() const {
        return detail::whole_list<hfc_verification_copy_warnings>(handle_, hfc_verification_warning_count);
    }

private:
    friend detail::Access;
    explicit Verification(detail::Owned<hfc_verification> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_verification> handle_;
};

} // namespace hfcache
