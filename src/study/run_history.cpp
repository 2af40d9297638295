#include "motes/study/run_history.hpp"

#include <utility>

namespace motes::study {

RunHistory::RunHistory(const Simulation& simulation, bool unwraps) : simulation_(simulation) {
    if (!unwraps) return;
    unwrapper_.emplace();
    particles();
}

void RunHistory::after_step() {
    frame_.reset();
    history_.last_step = simulation_.engine().last_collisions();
    history_.collisions += history_.last_step.value_or(CollisionTally()).count;
    if (!unwrapper_ || !measure::Unwrapper::needs_every_step(simulation_.scene().space)) return;
    last_dt_ = static_cast<float>(simulation_.state().time - std::exchange(time_, simulation_.state().time));
    particles();
}

const Particles& RunHistory::particles() {
    if (frame_) return frame_->particles;
    frame_ = simulation_.frame(); // unlike world(), it uses the same memory again
    if (frame_->particles.size() != frame_->count)
        frame_ = std::make_shared<Frame>(Frame{frame_->count, simulation_.world().particles});
    if (unwrapper_) unwrapper_->follow(simulation_.scene(), simulation_.state(), frame_->particles, last_dt_);
    return frame_->particles;
}

measure::Reading RunHistory::reading() {
    history_.unwrapper = unwrapper();
    return {simulation_.scene(), particles(), history_};
}

const measure::Unwrapper* RunHistory::unwrapper() {
    particles();
    return unwrapper_ ? &*unwrapper_ : nullptr;
}

} // namespace motes::study
