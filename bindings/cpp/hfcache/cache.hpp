// The calls of a cache that give a lease or a download.
#pragma once

#include "generated/calls.hpp"

namespace hfcache {

/// A whole model, which is protected for as long as this lives.
struct [[nodiscard]] LeasedModel : ModelInfo {
    Lease lease;
};

inline LeasedModel Cache::lease_model(std::string_view name, const Control &control) const {
    hfc_model_list *found = nullptr;
    auto lease = detail::make<hfc_lease>(hfc_cache_lease_model, handle_.get(), name, control, &found);
    return {detail::take(detail::Owned<hfc_model_list>(found)).at(0), detail::take(std::move(lease))};
}

inline std::vector<Download> Cache::downloads(const Control &control) const {
    const auto list = detail::make<hfc_download_list>(hfc_cache_list_downloads, handle_.get(), control);
    std::vector<Download> all;
    for (std::size_t i = 0; i < hfc_download_list_count(list.get()); i++) {
        all.push_back(detail::take(detail::make<hfc_download>(hfc_download_list_get, list, i)));
    }
    return all;
}

} // namespace hfcache
