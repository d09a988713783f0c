// The exception that every failure throws.
#pragma once

#include "generated/constants.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace hfcache {

using Path = std::filesystem::path;

/// A failure. `what()` names the operation, the path and the cause.
class Error : public std::runtime_error {
public:
    Error(Status status, const std::string &message, std::optional<Path> path = {}, int os_error = 0,
          std::vector<std::string> missing_files = {})
        : std::runtime_error(message),
          details_(std::make_shared<Details>(Details{status, std::move(path), os_error, std::move(missing_files)})) {}

    // Declared so that moving copies, and leaves no error without its details.
    Error(const Error &) = default;
    Error &operator=(const Error &) = default;

    Status status() const noexcept { return details_->status; }
    /// The file or folder concerned.
    const std::optional<Path> &path() const noexcept { return details_->path; }
    /// `errno`, or `GetLastError` on Windows, or 0.
    int os_error() const noexcept { return details_->os_error; }
    /// For `Status::incomplete`, the files that the snapshot lacks.
    const std::vector<std::string> &missing_files() const noexcept { return details_->missing_files; }

private:
    struct Details {
        Status status;
        std::optional<Path> path;
        int os_error;
        std::vector<std::string> missing_files;
    };
    // Shared, since copying an exception must not throw.
    std::shared_ptr<const Details> details_;
};

} // namespace hfcache
