#pragma once

#include "motes/discover/search.hpp"

namespace motes::discover {

/// Trial n is made from the archive as it was after trial n − this, so that this many can run at once and the
/// outcome does not depend on which ends first.
constexpr std::uint64_t trials_in_flight = 32;

using MakeScene = std::function<Scene(std::uint64_t trial, const Archive& archive)>;

/// Runs trials, one on each thread, and adds them to the archive in order.
Archive run_trials(std::uint64_t count, const MakeScene& make_scene, const Effort& effort, const CancelFlag& cancel,
                   const OnProgress& on_progress);

} // namespace motes::discover
