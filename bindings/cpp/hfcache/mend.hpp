// What to repair or dedupe.
#pragma once

#include "repo.hpp"

#include <cstdint>
#include <optional>

namespace hfcache {

struct RepairOptions {
    std::optional<Repo> repo{};
    /// Hashes only the repos that hold copies.
    bool quick = false;
    /// Keeps a younger ref that has no snapshot.
    std::optional<Duration> min_age{};
};

struct DedupeOptions {
    /// Leaves smaller files alone.
    std::optional<std::uint64_t> min_size{};
};

namespace detail {

inline Owned<hfc_repair_options> build(const RepairOptions &given) {
    Owned<hfc_repair_options> options(hfc_repair_options_new());
    if (given.repo) call(hfc_repair_options_set_repo, options, given.repo->type, given.repo->id);
    get(hfc_repair_options_set_quick, options, given.quick);
    if (given.min_age) get(hfc_repair_options_set_min_age, options, *given.min_age);
    return options;
}

inline Owned<hfc_dedupe_options> build(const DedupeOptions &given) {
    Owned<hfc_dedupe_options> options(hfc_dedupe_options_new());
    if (given.min_size) get(hfc_dedupe_options_set_min_size, options, *given.min_size);
    return options;
}

} // namespace detail

} // namespace hfcache
