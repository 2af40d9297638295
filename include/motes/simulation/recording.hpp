#pragma once

#include "motes/simulation/command.hpp"

namespace motes {

struct StampedCommand {
    std::uint64_t tick; // how many steps had been taken when it was applied
    Command command;
};

/// A stretch of a run with all that was done to it, which plays the same again.
struct Recording {
    std::shared_ptr<const World> start;
    std::vector<StampedCommand> commands; // by rising tick, counted from the start
    std::uint64_t lead_in = 0;            // steps to take before the stretch itself begins
    std::uint64_t steps = 0;              // in all, with the lead-in
};

} // namespace motes
