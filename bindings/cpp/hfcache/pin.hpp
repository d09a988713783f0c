// A revision that is resolved once.
#pragma once

#include "repo.hpp"

#include <string>
#include <utility>

namespace hfcache {

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref moves.
class Pin {
public:
    Repo repo() const {
        return {detail::to_string(hfc_pin_repo_id(handle_.get())), RepoType{hfc_pin_repo_type(handle_.get())}};
    }
    /// The ref or commit that was asked for.
    std::string requested() const { return detail::to_string(hfc_pin_requested(handle_.get())); }
    std::string commit() const { return detail::to_string(hfc_pin_commit(handle_.get())); }
    PinSource source() const noexcept { return PinSource{hfc_pin_get_source(handle_.get())}; }

    /// The revision to give to a call that takes no pin: the commit for the pin's own repo, and the requested ref or
    /// commit for any other.
    std::string revision_for(const Repo &other) const {
        return detail::to_string(detail::get(hfc_pin_revision_for, handle_, other.type, other.id));
    }

private:
    friend detail::Access;
    explicit Pin(detail::Owned<hfc_pin> handle) : handle_(std::move(handle)) {}
    detail::Owned<hfc_pin> handle_;
};

inline const hfc_pin *detail::to_c(const Pin &pin) { return Access::handle(pin).get(); }

} // namespace hfcache
