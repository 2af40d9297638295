#pragma once

#include "placement.hpp"

namespace motes::render {

/// The lines from where the particles were last drawn to where they are now, which make a trail unbroken.
class Strokes {
public:
    /// What to draw as strokes of so many simulated seconds. The placement's canvas is that of `now`.
    struct Batch {
        Placement placement;
        float seconds;
    };

    /// Call for each frame of a trail. `now` places the request's particles, `elapsed` seconds after the last call.
    Batch advance(const DrawRequest& request, const Placement& now, float elapsed);
    /// Call after drawing.
    void fence_frame() { earlier_on_device_.fence_frame(); }

private:
    [[nodiscard]] std::shared_ptr<const Frame> join_on_host(const Placement& now, float elapsed, float limit) const;

    std::shared_ptr<const Frame> last_;
    float last_lag_ = 0, last_speed_ = 0;
    ParticleBuffer joined_, earlier_on_device_;
};

} // namespace motes::render
