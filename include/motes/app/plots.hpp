#pragma once

#include "motes/app/live_world.hpp"
#include "motes/measure/metrics.hpp"
#include "motes/measure/speeds.hpp"

namespace motes::app {

/// The recent measurements of the open world, taken in the background.
class Plots {
public:
    struct Sample {
        std::uint64_t tick, step;
        WorldId world;
        double time; // simulated seconds
        Census census;
        measure::Metrics metrics;
        measure::Speeds speeds;
        Census right_half;
        double order; // measured only for a scene that plots it
    };

    Plots(LiveWorld& world, Executor& executor) : world_(world), executor_(executor) {}

    /// Oldest first.
    [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }
    /// Takes a sample if one is due.
    void update(Instant now);

    bool is_watched = false; // else samples are fewer, and taken only of a small world

private:
    void keep(const Sample& sample);

    LiveWorld& world_;
    Executor& executor_;
    std::deque<Sample> samples_;
    std::weak_ptr<const Frame> measured_;
    Instant due_;
};

} // namespace motes::app
