#include "motes/capture/trail_steps.hpp"

#include "motes/cpu/cpu_engine.hpp"
#include "motes/simulation/step_loop.hpp"

#include <algorithm>
#include <cmath>

namespace motes::capture {

std::uint64_t steps_in_trails(const Scene& scene, std::uint64_t steps) {
    if (scene.look.trails == Trails::off) return 0;
    if (trails_of(scene) == Trails::keep) return steps;
    // A little longer than a trail: paint that is too faint to show still adds to newer paint.
    const double fading = std::ceil(1.5 * scene.look.trail_length / scene.time.dt);
    return fading < static_cast<double>(steps) ? static_cast<std::uint64_t>(fading) : steps;
}

void TrailSteps::draw(render::Renderer& renderer, const Framing& framing) {
    const bool is_tiled = steps_ > 0 && framing.is_tiled;
    if (is_tiled && simulation_.engine().is_reproducible()) {
        simulation_.choose_engine(EngineChoice::cpu); // every tile must get the same steps
        if (start_)
            simulation_.apply(command::Replace{start_});
        else
            start_ = std::make_shared<World>(simulation_.world());
    }
    for (std::uint64_t index = 0; index <= steps_; ++index) {
        const auto [frame, time] = frame_at(index, is_tiled);
        const render::DrawRequest request = framing.draw_request(simulation_.scene(), frame, time);
        if (index < steps_)
            renderer.extend_trails(request);
        else
            renderer.draw(request);
    }
}

TimedFrame TrailSteps::frame_at(std::uint64_t index, bool is_tiled) {
    if (index < kept_.size()) return kept_[index];
    if (index > 0) step_();
    const double time = simulation_.state().time;
    if (!is_tiled || start_) return {simulation_.frame(), time};

    constexpr double most_bytes = 4e9;
    Particles particles = simulation_.world().particles;
    if (static_cast<double>(steps_) * static_cast<double>(particles.size() * sizeof(Particle)) > most_bytes)
        throw std::runtime_error("these trails are too long to keep for each tile of so large a picture; shorten them, "
                                 "or use the CPU engine");
    const std::size_t count = particles.size();
    kept_.push_back({std::make_shared<Frame>(Frame{count, std::move(particles)}), time});
    return kept_.back();
}

void trace_recording(render::Renderer& renderer, const Framing& framing, const Recording& recording, const Scene& scene,
                     int threads) {
    Simulation simulation(*recording.start, cpu::make_engine({.threads = threads}));
    StepLoop loop(simulation, never_cancelled, recording.commands);
    if (loop.run(recording.lead_in) != StepOutcome::done) return;
    loop.observe(
        [&] { renderer.extend_trails(framing.draw_request(scene, simulation.frame(), simulation.state().time)); });
    loop.run(recording.steps - recording.lead_in);
}

} // namespace motes::capture
