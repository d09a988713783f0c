// Include and exclude patterns.
#pragma once

#include "call.hpp"

#include <string>
#include <vector>

namespace hfcache {

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
struct Patterns {
    std::vector<std::string> include{};
    std::vector<std::string> exclude{};
};

namespace detail {

inline Owned<hfc_patterns> build(const Patterns &given) {
    Owned<hfc_patterns> patterns(hfc_patterns_new());
    for (const auto &pattern : given.include) call(hfc_patterns_include, patterns, pattern);
    for (const auto &pattern : given.exclude) call(hfc_patterns_exclude, patterns, pattern);
    return patterns;
}

} // namespace detail

} // namespace hfcache
