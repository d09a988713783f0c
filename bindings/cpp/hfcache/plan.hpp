// A plan of changes, and the report of executing it.
#pragma once

#include "control.hpp"
#include "list.hpp"
#include "rows.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace hfcache {

/// What executing a plan did.
struct Report {
    /// The plan's items, in the same order. One that was not done is `Action::keep`, with the reason.
    List<Item> items;
    std::uint64_t freed_bytes = 0;
    std::size_t failure_count = 0;
    /// Whether a cancel left items undone.
    bool is_cancelled = false;
    /// Whether all that was named is gone, and all that was planned is done.
    bool is_complete = false;
};

/// A list of changes to the cache, with reasons. Nothing changes until it is executed.
class [[nodiscard]] Plan {
public:
    Plan(Plan &&) = default;
    Plan &operator=(Plan &&) = default;

    List<Item> items() const { return detail::whole_list<hfc_plan_copy_items>(handle_, hfc_plan_item_count); }
    bool has_changes() const noexcept { return hfc_plan_has_changes(handle_.get()); }
    std::uint64_t freed_bytes() const noexcept { return hfc_plan_freed_bytes(handle_.get()); }
    /// The bytes that a copy or a move takes in the other cache.
    std::uint64_t needed_bytes() const noexcept { return hfc_plan_needed_bytes(handle_.get()); }
    /// What `Scan::size_on_disk` will be afterwards.
    std::uint64_t size_after() const noexcept { return hfc_plan_size_after(handle_.get()); }
    /// False when a size cap was asked for, and the cache would still exceed it after the plan is executed.
    bool meets_cap() const noexcept { return hfc_plan_meets_cap(handle_.get()); }
    /// The models that are whole now, and that it leaves with no whole copy.
    std::vector<std::string> lost_models() const {
        return detail::to_strings(handle_.get(), hfc_plan_lost_model_count, hfc_plan_lost_model);
    }

    /// Checks each item again under locks, and does what is still safe. An item that is busy or fails is skipped and
    /// the others go ahead, so read the report.
    Report execute(const Control &control = {}) const {
        const auto report = detail::share(detail::make<hfc_report>(hfc_plan_execute, handle_.get(), control));
        return {detail::whole_list<hfc_report_copy_items>(report, hfc_report_item_count),
                hfc_report_freed_bytes(report.get()), hfc_report_failure_count(report.get()),
                hfc_report_is_cancelled(report.get()), hfc_report_is_complete(report.get())};
    }

private:
    friend detail::Access;
    explicit Plan(detail::Owned<hfc_plan> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_plan> handle_;
};

} // namespace hfcache
