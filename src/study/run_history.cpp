#include "motes/study/run_history.hpp"

#include "motes/core/assert.hpp"

namespace motes::study {

RunHistory::RunHistory(const Simulation& simulation, bool unwraps) : simulation_(simulation) {
    if (!unwraps) return;
    unwrapper_.emplace();
    particles();
}

void RunHistory::observe(StepLoop& loop) {
    loop.observe_often([this] { catch_up(); }); // an engine that counts collisions takes one step at a time
    if (unwraps_every_step()) loop.observe([this] { particles(); });
}

bool RunHistory::unwraps_every_step() const {
    return unwrapper_ && measure::Unwrapper::needs_every_step(simulation_.scene().space);
}

void RunHistory::catch_up() {
    const State& state = simulation_.state();
    if (state.step == step_) return;
    frame_.reset();
    history_.last_step = simulation_.engine().last_collisions();
    MOTES_ASSERT(state.step == step_ + 1 || !(history_.last_step || unwraps_every_step()));
    history_.collisions += history_.last_step.value_or(CollisionTally()).count;
    last_dt_ = unwraps_every_step() ? static_cast<float>(state.time - time_) : 0;
    step_ = state.step;
    time_ = state.time;
}

const Particles& RunHistory::particles() {
    catch_up();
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
