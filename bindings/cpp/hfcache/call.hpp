// Calls C: converts the arguments, owns the results and throws the errors.
#pragma once

#include "error.hpp"
#include "generated/handles.hpp"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace hfcache {

using Time = std::chrono::system_clock::time_point;
using Duration = std::chrono::milliseconds;

class Control;
class Job;
struct LeasedModel;

namespace detail {

template <class Handle> using Owned = std::unique_ptr<Handle, Free>;

/// Keeps a result's handle alive. It is a type of this namespace so that `list` finds each part's `convert` through it.
struct Shared : std::shared_ptr<const void> {
    using std::shared_ptr<const void>::shared_ptr;
};

/// Gives the other parts access to a class's private handle and constructor.
struct Access {
    template <class T> static const auto &handle(const T &object) { return object.handle_; }
    template <class T, class... Parts> static T wrap(Parts... parts) { return T(std::move(parts)...); }
};

inline std::string to_string(const char *text) { return text ? text : ""; }

inline std::optional<std::string> to_optional_string(const char *text) {
    if (!text) return std::nullopt;
    return text;
}

inline Path to_path(const std::string &text) {
#if !defined(_WIN32)
    return Path(text);
#elif defined(__cpp_lib_char8_t)
    return Path(std::u8string(text.begin(), text.end())).make_preferred();
#else
    return std::filesystem::u8path(text).make_preferred();
#endif
}

inline Path to_path(const char *text) { return to_path(to_string(text)); }
inline Path to_path(const char *folder, const char *name) { return to_path(to_string(folder) + '/' + to_string(name)); }

inline std::optional<Path> to_optional_path(const char *text) {
    if (!text) return std::nullopt;
    return to_path(text);
}

inline Time to_time(std::int64_t nanoseconds) {
    return Time(std::chrono::duration_cast<Time::duration>(std::chrono::nanoseconds(nanoseconds)));
}

/// Reads a list of strings, which ends with NULL.
template <class Handle>
std::vector<std::string> to_strings(const char *(*get)(const Handle *, std::size_t), const void *handle) {
    std::vector<std::string> strings;
    while (const char *next = get(static_cast<const Handle *>(handle), strings.size())) strings.emplace_back(next);
    return strings;
}

template <class Handle>
std::vector<Path> to_paths(const char *(*get)(const Handle *, std::size_t), const void *handle) {
    std::vector<Path> paths;
    while (const char *next = get(static_cast<const Handle *>(handle), paths.size())) paths.push_back(to_path(next));
    return paths;
}

template <class Handle, class Row>
Row raw_row(std::size_t (*copy)(const Handle *, Row *, std::size_t), const void *handle) {
    Row row{};
    copy(static_cast<const Handle *>(handle), &row, sizeof row);
    return row;
}

/// A string argument, or NULL.
class Text {
public:
    Text() = default;
    explicit Text(std::string_view text) : text_(text) {
        // C would read it as a shorter name, which may be that of something else. It may be a token, so is not quoted.
        if (text.find('\0') != text.npos)
            throw Error(Status::invalid_argument, "an argument has a NUL character in it");
    }
    operator const char *() const noexcept { return text_ ? text_->c_str() : nullptr; }

private:
    std::optional<std::string> text_;
};

inline Text to_c(std::string_view text) { return Text(text); }
inline Text to_c(const std::string &text) { return Text(text); }
inline Text to_c(const std::optional<std::string> &text) { return text ? Text(*text) : Text(); }
inline Text to_c(std::optional<std::string_view> text) { return text ? Text(*text) : Text(); }
inline std::uint64_t to_c(Duration time) { return time.count() < 0 ? 0 : static_cast<std::uint64_t>(time.count()); }
template <class Handle> Handle *to_c(const Owned<Handle> &handle) { return handle.get(); }

inline Text to_c(const Path &path) {
#ifdef _WIN32
    const auto text = path.u8string();
    return Text(std::string(text.begin(), text.end()));
#else
    return Text(path.native());
#endif
}

/// An empty path is none too.
inline Text to_c(const std::optional<Path> &path) { return path && !path->empty() ? to_c(*path) : Text(); }

template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0> auto to_c(T value) {
    if constexpr (std::is_enum_v<T>) {
        return static_cast<std::underlying_type_t<T>>(value);
    } else {
        return value;
    }
}

inline const hfc_control *to_c(const Control &control);

/// What a progress callback threw, until the library has returned. Callbacks run on the calling thread.
inline std::exception_ptr &thrown_by_callback() noexcept {
    thread_local std::exception_ptr thrown;
    return thrown;
}

inline void finish(hfc_error *failure) {
    const Owned<hfc_error> owner(failure);
    if (auto &thrown = thrown_by_callback()) std::rethrow_exception(std::exchange(thrown, nullptr));
    if (!failure) return;
    const hfc_error_info info = raw_row(hfc_error_copy_info, failure);
    throw Error(Status{info.status}, hfc_error_message(failure), to_optional_path(info.path), info.os_error,
                to_strings(hfc_error_missing_file, failure));
}

/// Calls a function that cannot fail.
template <class Function, class... Arguments> auto get(Function function, const Arguments &...arguments) {
    return function(to_c(arguments)...);
}

/// Calls a function whose last parameter is the error.
template <class Function, class... Arguments> void call(Function function, const Arguments &...arguments) {
    hfc_error *failure = nullptr;
    function(to_c(arguments)..., &failure);
    finish(failure);
}

/// Calls a function that gives a handle.
template <class Handle, class Function, class... Arguments>
Owned<Handle> make(Function function, const Arguments &...arguments) {
    Handle *out = nullptr;
    hfc_error *failure = nullptr;
    function(to_c(arguments)..., &out, &failure);
    Owned<Handle> owner(out);
    finish(failure);
    return owner;
}

/// Calls a function that gives a number.
template <class T, class Function, class... Arguments> T compute(Function function, const Arguments &...arguments) {
    T out{};
    call(function, arguments..., &out);
    return out;
}

inline std::string to_string(const Owned<hfc_string> &text) { return to_string(hfc_string_data(text.get())); }

} // namespace detail

} // namespace hfcache
