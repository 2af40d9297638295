#pragma once

#include "motes/measure/reading.hpp"
#include "motes/simulation/step_loop.hpp"

namespace motes::study {

/// Follows a simulation from its present state on, so that any later one can be measured.
class RunHistory {
public:
    /// Unwrapping costs a copy of the particles at every step of a wrapping world.
    RunHistory(const Simulation& simulation, bool unwraps);

    /// Has the loop tell it of each step that it needs to see. It must outlive the loop's runs.
    void observe(StepLoop& loop);

    // These are of the present state, and last until the next step.
    const Particles& particles();
    measure::Reading reading();
    /// Null unless it unwraps.
    const measure::Unwrapper* unwrapper();

private:
    /// Takes note of the present state, unless it has already.
    void catch_up();
    [[nodiscard]] bool unwraps_every_step() const;

    const Simulation& simulation_;
    measure::History history_;
    std::optional<measure::Unwrapper> unwrapper_;
    std::shared_ptr<const Frame> frame_; // null until this state's particles are asked for
    std::uint64_t step_ = simulation_.state().step;
    double time_ = simulation_.state().time;
    float last_dt_ = 0; // a track may have changed the scene's since
};

} // namespace motes::study
