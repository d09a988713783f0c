// Stores a file while it downloads.
#pragma once

#include "control.hpp"
#include "generated/values.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hfcache {

/// A file whose bytes the app will fetch.
struct RemoteFile {
    Repo repo{};
    std::string commit{};
    std::string filename{};
    /// It may be quoted as in an HTTP header. If it has 40 or 64 hex digits, the bytes must match it: as a git blob
    /// SHA-1, a plain SHA-256 or a git blob SHA-256.
    std::string etag{};
    std::uint64_t size = 0;
    /// Where to look in the shared store.
    std::optional<std::string> xet_hash{};
};

/// Takes one file's bytes, and publishes them if they have the declared size and hash. Destroying one that has not
/// ended keeps its partial download, for the next to resume.
class [[nodiscard]] Writer {
public:
    /// Whether the content was there already. Such a writer takes no bytes, and committing it gives the file.
    bool is_cached() const noexcept { return hfc_writer_is_cached(handle_.get()); }
    /// Where the next write goes. Above 0 at the start when a download is resumed.
    std::uint64_t offset() const noexcept { return hfc_writer_offset(handle_.get()); }
    std::uint64_t size() const noexcept { return size_; }
    /// For an app that fills the file itself and then calls `commit_filled`. None when the content was cached.
    std::optional<Path> partial_path() const {
        return detail::to_optional_path(hfc_writer_partial_path(handle_.get()));
    }

    void write(const void *bytes, std::size_t count) { detail::call(hfc_writer_write, handle_, bytes, count); }
    void write(std::string_view bytes) { write(bytes.data(), bytes.size()); }
    /// Any number of threads may call it at once, in any order. Bytes that were already written are not overwritten.
    void write_at(std::uint64_t offset, const void *bytes, std::size_t count) const {
        detail::call(hfc_writer_write_at, handle_, offset, bytes, count);
    }

    /// The ranges that are still needed. Written ranges survive a pause or a crash.
    std::vector<ByteRange> missing_ranges() const {
        std::vector<hfc_byte_range> rows(hfc_writer_copy_missing_ranges(handle_.get(), 0, nullptr, 0, 0));
        rows.resize(hfc_writer_copy_missing_ranges(handle_.get(), 0, rows.data(), rows.size(), sizeof rows[0]));
        std::vector<ByteRange> ranges;
        for (const auto &row : rows) ranges.push_back(detail::convert(row, {}));
        return ranges;
    }

    /// Discards the bytes so far and starts again from 0, as when a server ignores `Range`.
    void restart() { detail::call(hfc_writer_restart, handle_); }

    /// Checks the size and the hash, syncs, and publishes the file. Whatever the result, the writer has ended.
    CachedFile commit(const Control &control = {}) {
        return detail::take(detail::make<hfc_lookup>(hfc_writer_commit, handle_, control)).file.value();
    }

    /// Like `commit`, when the app wrote to `partial_path` itself.
    CachedFile commit_filled(const Control &control = {}) {
        return detail::take(detail::make<hfc_lookup>(hfc_writer_commit_filled, handle_, control)).file.value();
    }

    /// Ends the write and removes the partial download.
    void discard() { detail::call(hfc_writer_discard, handle_); }

private:
    friend detail::Access;
    Writer(detail::Owned<hfc_writer> handle, std::uint64_t declared) : handle_(std::move(handle)), size_(declared) {}
    detail::Owned<hfc_writer> handle_;
    std::uint64_t size_;
};

} // namespace hfcache
