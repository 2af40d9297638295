#include "motes/simulation/recording.hpp"

namespace motes {

void Playback::catch_up() {
    for (; !commands_.empty() && commands_.front().tick <= tick_; commands_ = commands_.subspan(1))
        simulation_.apply(commands_.front().command);
}

StepOutcome Playback::step(const CancelFlag& cancel) {
    catch_up();
    const StepOutcome outcome = simulation_.step(cancel);
    if (outcome == StepOutcome::done) ++tick_;
    return outcome;
}

} // namespace motes
