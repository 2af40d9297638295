#pragma once

#include "motes/discover/search.hpp"

namespace motes::discover {

/// Trial n is proposed from the archive as it was after trial n − this, so that this many can run at once and the
/// outcome does not depend on which ends first.
constexpr std::uint64_t trials_in_flight = 32;

using Propose = std::function<Scene(std::uint64_t trial, const Archive& archive)>;

/// Runs trials, one a thread, and files them in order.
Archive run_trials(std::uint64_t count, const Propose& propose, const Effort& effort, const CancelFlag& cancel,
                   const Report& report);

} // namespace motes::discover
