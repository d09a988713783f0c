// What differs from upstream.
#pragma once

#include "generated/rows.hpp"

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace hfcache {

/// A row for each model, or repo without one, that upstream no longer has as it is held.
class Updates : public List<UpdateInfo> {
public:
    /// After `Cache::updates_in_tree`: the files that the new revision needs, changed or not.
    std::vector<std::string> files() const { return detail::to_strings(hfc_update_list_file, handle_.get()); }

private:
    friend detail::Access;
    explicit Updates(std::shared_ptr<hfc_update_list> handle)
        : List(detail::whole_list<hfc_update_list_copy>(handle)), handle_(std::move(handle)) {}
    std::shared_ptr<hfc_update_list> handle_;
};

namespace detail {
inline Updates take(Owned<hfc_update_list> owned) { return Access::wrap<Updates>(share(std::move(owned))); }
} // namespace detail

} // namespace hfcache
