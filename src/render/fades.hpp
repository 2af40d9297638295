#pragma once

#include "motes/render/renderer.hpp"

#include <deque>

namespace motes::render {

/// Fades in the particles that are born between one picture of an animation and the next, and fades out those that die.
class Fades {
public:
    /// The request's frame, or a copy in which the newborn and the dead are partly transparent as in a gl::Vertex. A
    /// frame on the device is left as it is.
    std::shared_ptr<const Frame> advance(const DrawRequest& request);

private:
    /// What changed between two pictures.
    struct Change {
        double time;
        std::uint32_t first_born; // the least id, if there are any
        Particles dead;
    };

    void note_change(const DrawRequest& request);

    std::shared_ptr<const Frame> last_;
    double last_time_ = 0;
    std::deque<Change> changes_; // oldest first
};

} // namespace motes::render
