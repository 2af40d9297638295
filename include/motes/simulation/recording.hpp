#pragma once

#include "motes/simulation/simulation.hpp"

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

/// Steps a simulation, applying each command at its tick. With no commands it simply steps.
class Playback {
public:
    explicit Playback(Simulation& simulation, std::span<const StampedCommand> commands = {}, std::uint64_t tick = 0)
        : simulation_(simulation), commands_(commands), tick_(tick) {}

    StepOutcome step(const CancelFlag& cancel = never_cancelled);
    /// Applies the commands that come before the next step.
    void catch_up();
    [[nodiscard]] std::uint64_t tick() const { return tick_; }

private:
    Simulation& simulation_;
    std::span<const StampedCommand> commands_;
    std::uint64_t tick_;
};

} // namespace motes
