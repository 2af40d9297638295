#pragma once

#include "motes/core/engine.hpp"
#include "motes/core/world.hpp"
#include "motes/discover/traits.hpp"

namespace motes::discover {

constexpr std::size_t default_trial_size = 2400; // particles

/// A scene, and the result of running a small sample of it.
struct Find {
    Scene scene;  // at full size
    World sample; // as the trial left it
    Traits traits;
    bool operator==(const Find&) const = default;
};

/// A world of at most about this many particles that behaves like the scene: a smaller piece at the same density or,
/// where that would be cramped, fewer particles that each pull harder.
Scene sample_of(const Scene& scene, std::size_t particles);

enum class TrialLength : std::uint8_t {
    full,  // 30 s
    brief, // 9 s
};

/// Runs a sample on the calling thread and scores it, stopping early if it scores low. None if cancelled.
/// A scene without a description is given one.
std::optional<Find> run_trial(const Scene& scene, std::size_t trial_size = default_trial_size,
                              const CancelFlag& cancel = never_cancelled, TrialLength length = TrialLength::full);

} // namespace motes::discover
