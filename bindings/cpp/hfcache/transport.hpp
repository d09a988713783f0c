// Pulling over the app's own HTTP stack.
#pragma once

#include "call.hpp"

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hfcache {

/// One HTTP request, which takes its reply: the status, each header, the body, and then `finish` or `fail`.
///
/// A copy is the same request, for another thread. When the last goes before the end, the connection counts as broken.
class Request {
public:
    /// "GET" or "HEAD".
    std::string method() const { return hfc_request_method(handle_.get()); }
    /// Its query may be a signature, so keep it out of logs.
    std::string url() const { return hfc_request_url(handle_.get()); }
    /// Each as "name: value". One may hold the token.
    std::vector<std::string> headers() const { return detail::to_strings(hfc_request_header, handle_.get()); }

    void receive_status(std::uint32_t code) const noexcept { hfc_request_receive_status(handle_.get(), code); }
    /// Takes one header, as "Name: value".
    void receive_header(std::string_view line) const noexcept {
        hfc_request_receive_header(handle_.get(), line.data(), line.size());
    }
    /// Waits while the disk or the rate limit is behind. False means: stop the request.
    [[nodiscard]] bool receive_body(std::string_view bytes) const noexcept {
        return hfc_request_receive_body(handle_.get(), bytes.data(), bytes.size());
    }

    /// Whether the library has given it up. Look now and then while you wait for the server.
    bool is_cancelled() const noexcept { return hfc_request_is_cancelled(handle_.get()); }
    /// Ends a reply that has arrived, whatever its status.
    void finish() const noexcept { hfc_request_finish(handle_.get()); }
    /// Ends a request that has failed. The cause is for people.
    void fail(RequestFailure failure, const std::string &cause) const noexcept {
        hfc_request_fail(handle_.get(), detail::to_c(failure), cause.c_str());
    }

private:
    friend detail::Access;
    explicit Request(hfc_request *handle) : handle_(handle, detail::Free()) {}
    std::shared_ptr<hfc_request> handle_;
};

/// Sends a request as it is. It must follow no redirect, unpack no body, and use no HTTP cache.
///
/// Several calls run at once, each on a thread of its own. An exception fails the request, which is then repeated.
using Transport = std::function<void(const Request &)>;

namespace detail {

inline void send_request(void *transport, hfc_request *handle) noexcept try {
    const auto request = Access::wrap<Request>(handle);
    try {
        (*static_cast<const Transport *>(transport))(request);
    } catch (const std::exception &error) {
        request.fail(RequestFailure::interrupted, error.what());
    }
} catch (...) {
    // The request is freed by now, which fails it.
}

inline void release_transport(void *transport) noexcept { delete static_cast<Transport *>(transport); }

inline void set_transport(hfc_hub_options *options, const Transport &transport) {
    if (transport) hfc_hub_options_set_transport(options, send_request, new Transport(transport), release_transport);
}

} // namespace detail

} // namespace hfcache
