// Include and exclude patterns.
#pragma once

#include "call.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace hfcache {

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
struct Patterns {
    std::vector<std::string> include{};
    std::vector<std::string> exclude{};

    bool selects(std::string_view filename) const;
};

namespace detail {

inline Owned<hfc_patterns> build(const Patterns &given) {
    Owned<hfc_patterns> patterns(hfc_patterns_new());
    for (const auto &pattern : given.include) call(hfc_patterns_include, patterns, pattern);
    for (const auto &pattern : given.exclude) call(hfc_patterns_exclude, patterns, pattern);
    return patterns;
}

} // namespace detail

inline bool Patterns::selects(std::string_view filename) const {
    return detail::get(hfc_patterns_selects, detail::build(*this), filename);
}

} // namespace hfcache
