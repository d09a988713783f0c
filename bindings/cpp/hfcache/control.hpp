// Progress, cancellation and the lock timeout.
#pragma once

#include "generated/rows.hpp"

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace hfcache {

/// The progress callback, cancel flag and lock timeout for long calls. Any call that takes one also takes a lambda, for
/// progress alone.
class Control {
public:
    Control() : handle_(hfc_control_new()) {}

    /// `on_progress(const Progress &)` runs on the thread that made the call. If it throws, this control is cancelled,
    /// and the call throws that exception once the library has stopped.
    template <class Callback, std::enable_if_t<std::is_invocable_v<Callback &, const Progress &>, int> = 0>
    Control(Callback on_progress) : Control() {
        listener().on_progress = std::move(on_progress);
        if (listener_->on_progress) hfc_control_set_progress(handle_.get(), report, listener_.get());
    }

    /// `on_notice` hears what a call did other than asked, under the rules of the progress callback.
    void set_notices(std::function<void(const Notice &)> on_notice) {
        listener().on_notice = std::move(on_notice);
        hfc_control_set_notices(handle_.get(), listener_->on_notice ? tell : nullptr, listener_.get());
    }

    /// Sets how long to wait for another writer before `Status::busy`. The default is ten minutes.
    void set_lock_timeout(Duration timeout) noexcept {
        hfc_control_set_lock_timeout(handle_.get(), detail::to_c(timeout));
    }

    /// Makes every call that has this control stop soon, now and later. Safe on any thread and in a signal handler.
    void cancel() const noexcept { hfc_control_cancel(handle_.get()); }
    bool is_cancelled() const noexcept { return hfc_control_is_cancelled(handle_.get()); }

private:
    struct Listener {
        const hfc_control *control;
        std::function<void(const Progress &)> on_progress;
        std::function<void(const Notice &)> on_notice;
    };

    Listener &listener() {
        if (!listener_) listener_.reset(new Listener{handle_.get(), {}, {}});
        return *listener_;
    }

    template <class Callback> static void guard(void *user_data, Callback callback) noexcept {
        const auto &listener = *static_cast<const Listener *>(user_data);
        if (detail::thrown_by_callback()) return;
        try {
            callback(listener);
        } catch (...) {
            detail::thrown_by_callback() = std::current_exception();
            hfc_control_cancel(listener.control);
        }
    }

    static void report(void *user_data, const hfc_progress *row) noexcept {
        guard(user_data, [&](const Listener &listener) { listener.on_progress(detail::convert(*row, {})); });
    }

    static void tell(void *user_data, const hfc_notice *row) noexcept {
        guard(user_data, [&](const Listener &listener) { listener.on_notice(detail::convert(*row, {})); });
    }

    friend detail::Access;
    detail::Owned<hfc_control> handle_;
    std::unique_ptr<Listener> listener_;
};

inline const hfc_control *detail::to_c(const Control &control) { return Access::handle(control).get(); }

} // namespace hfcache
