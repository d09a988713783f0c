// The library's version, and its way of writing sizes.
#pragma once

#include "call.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace hfcache {

/// The version of the library that is linked. `HFC_VERSION` and `HFC_VERSION_MAJOR`, `_MINOR` and `_PATCH` are the
/// header's.
inline std::string_view version() noexcept { return hfc_version(); }

/// Bytes in decimal units, as `huggingface_hub` writes them: "91.6M".
inline std::string format_size(std::uint64_t bytes) {
    return detail::to_string(detail::Owned<hfc_string>(hfc_size_format(bytes)));
}

} // namespace hfcache
