// Hashes any file.
#pragma once

#include "control.hpp"

#include <cstdint>
#include <string>

namespace hfcache {

/// The size of a file, and the hashes that the Hub uses for it.
struct Hashes {
    std::uint64_t size = 0;
    std::string git_sha1;
    std::string sha256;
    std::string xet_hash;
};

/// Hashes any file, in or out of a cache, in one pass.
inline Hashes hash_file(const Path &file, const Control &control = {}) {
    const auto hashes = detail::make<hfc_hashes>(hfc_hashes_compute, file, control);
    return {hfc_hashes_size(hashes.get()), hfc_hashes_git_sha1(hashes.get()), hfc_hashes_sha256(hashes.get()),
            hfc_hashes_xet_hash(hashes.get())};
}

} // namespace hfcache
