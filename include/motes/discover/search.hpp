#pragma once

#include "motes/discover/archive.hpp"

#include <functional>

namespace motes::discover {

struct SearchOptions {
    std::size_t keep = 12;
    std::size_t trial_size = default_trial_size;
    int threads = 0; // 0 for every core; the result does not depend on it
};

struct Plan {
    std::uint64_t seed = 1;
    std::uint64_t trials = 500;
    std::optional<Scene> origin; // if given, every trial descends from it
    int dimensions = 2;          // of the worlds that are tried without an origin
};

/// Called after each trial, in the trials' order, by one thread at a time.
using OnProgress = std::function<void(std::uint64_t trials_done, const Archive& archive)>;

/// Why a search cannot start from this scene, if it cannot.
std::optional<std::string> problem_with_origin(const Scene& origin);

/// Looks for lively worlds. If cancelled, returns the winners so far.
std::vector<FindPtr> search(const Plan& plan, const SearchOptions& options, const CancelFlag& cancel = never_cancelled,
                            const OnProgress& on_progress = {});

/// Tries each scene as it stands, and picks winners among them as a search does.
std::vector<FindPtr> select_best(std::span<const Scene> scenes, const SearchOptions& options,
                                 const CancelFlag& cancel = never_cancelled, const OnProgress& on_progress = {});

} // namespace motes::discover
