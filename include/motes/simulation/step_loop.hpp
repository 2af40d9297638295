#pragma once

#include "motes/simulation/recording.hpp"
#include "motes/simulation/simulation.hpp"

namespace motes {

/// Steps a simulation as fast as it will go, for runs, pictures and films. It applies each recorded command at its
/// tick, and tells its observers after each step.
class StepLoop {
public:
    using Observer = std::function<void()>;

    /// Applies the commands of tick 0.
    explicit StepLoop(Simulation& simulation, const CancelFlag& cancel = never_cancelled,
                      std::span<const StampedCommand> commands = {});

    /// It is called after every step whose tick is a multiple of `every`.
    void observe(Observer observer, std::uint64_t every = 1);
    /// Stops at the first step that is not done.
    StepOutcome run(std::uint64_t steps);
    /// The steps taken so far.
    [[nodiscard]] std::uint64_t tick() const { return tick_; }

private:
    void apply_due_commands();

    Simulation& simulation_;
    const CancelFlag& cancel_;
    std::span<const StampedCommand> commands_;
    std::vector<std::pair<Observer, std::uint64_t>> observers_;
    std::uint64_t tick_ = 0;
};

} // namespace motes
