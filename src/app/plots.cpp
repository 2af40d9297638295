#include "motes/app/plots.hpp"

#include "motes/measure/arrangement.hpp"

namespace motes::app {

void Plots::update(Instant now) {
    constexpr std::size_t most_measured_unseen = 50'000; // particles
    const Snapshot& snapshot = world_.snapshot();
    const bool cheap = snapshot.frame->count <= most_measured_unseen && snapshot.frame->device_buffer == 0;
    if (!(is_watched || cheap) || now < due_ || measured_.lock() == snapshot.frame) return;
    if (executor_.is_busy(queue::measuring)) return;
    if (!snapshot.particles) return world_.runner().request_particles();
    due_ = now + std::chrono::milliseconds(is_watched ? 200 : 1000);
    measured_ = snapshot.frame;
    auto measure = [scene = snapshot.scene, particles = snapshot.particles,
                    sample = Sample{snapshot.history.now, snapshot.state.step, snapshot.world_id, snapshot.state.time,
                                    snapshot.census}](Job&) mutable {
        sample.metrics = measure::metrics_of(scene, *particles);
        sample.speeds = measure::speeds_of(*particles, scene.species.size());
        sample.right_half = measure::right_half(scene, *particles);
        if (scene.look.plot == PlotKind::order) sample.order = measure::crystal_order(scene, *particles);
        return sample;
    };
    executor_.submit(queue::measuring, std::move(measure), [this](const Sample& sample) { keep(sample); });
}

void Plots::keep(const Sample& sample) {
    constexpr std::size_t most_samples = 300;
    std::erase_if(samples_, [&](const Sample& old) { return old.tick >= sample.tick; }); // after a rewind
    const bool starts_over =
        !samples_.empty() && (samples_.back().world != sample.world || samples_.back().step > sample.step);
    if (starts_over) samples_.clear();
    samples_.push_back(sample);
    if (samples_.size() > most_samples) samples_.pop_front();
}

} // namespace motes::app
