// A pull that runs on threads of its own.
#pragma once

#include "generated/objects.hpp"
#include "update.hpp"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace hfcache {

/// A pull or an update. No removal takes its model while it lives. Destroying it cancels it, and waits for its threads.
class [[nodiscard]] Job {
public:
    Job(Job &&) = default;
    Job &operator=(Job &&) = default;

    /// Waits up to `timeout`, and returns whether it has ended. With zero it only looks.
    bool wait(Duration timeout) const noexcept {
        return !hfc_job_poll(handle_.get(), detail::to_c(timeout), nullptr, 0);
    }

    /// Makes it end soon, with `Status::cancelled`. What has arrived stays. Safe on any thread and in a signal handler.
    void cancel() const noexcept { hfc_job_cancel(handle_.get()); }

    /// The counts of the whole job. The totals cover the files that the cache lacked.
    Progress progress() const {
        hfc_progress row{};
        hfc_job_poll(handle_.get(), 0, &row, sizeof row);
        return detail::convert(row, {});
    }

    /// The same for each of those files.
    std::vector<Progress> files() const { return detail::whole_list<hfc_job_copy_files>(handle_).to_vector(); }

    /// The notices so far.
    std::vector<Notice> notices() const { return detail::whole_list<hfc_job_copy_notices>(handle_).to_vector(); }

    /// Waits for the end, and gives the result or throws the failure.
    JobResult finish() const {
        hfc_job_result row{};
        detail::call(hfc_job_finish, handle_.get(), &row, sizeof row);
        return detail::convert(row, {});
    }

    /// Waits for a pull to end, and gives its model.
    ModelInfo model() const { return detail::take(detail::make<hfc_model_list>(hfc_job_model, handle_.get())).at(0); }

    /// Waits for a pull to end, and hands its lease over, once. There is none for a plain folder.
    std::optional<Lease> take_lease() const {
        auto lease = detail::make<hfc_lease>(hfc_job_take_lease, handle_.get());
        if (!lease) return std::nullopt;
        return detail::take(std::move(lease));
    }

    /// Waits for an update or a check to end, and lists what differed. A repo that has failed is left to `finish`.
    Updates updates() const { return detail::take(detail::make<hfc_update_list>(hfc_job_updates, handle_.get())); }

private:
    friend detail::Access;
    explicit Job(detail::Owned<hfc_job> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_job> handle_;
};

namespace detail {
inline Job take(Owned<hfc_job> owned) { return Access::wrap<Job>(std::move(owned)); }
} // namespace detail

} // namespace hfcache
