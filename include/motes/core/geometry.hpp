#pragma once

#include "motes/core/scene.hpp"

#include <cmath>

namespace motes {

/// In [0, extent), however far out `position` is.
inline float wrapped(float position, float extent) {
    if (position >= 0 && position < extent) return position;
    float rest = std::fmod(position, extent); // exact, so the same on every system
    if (rest < 0) rest += extent;
    return rest == extent ? 0 : rest;
}

/// The shortest way along one axis of a wrapping world.
inline float nearest_image(float difference, float extent) {
    return std::abs(difference) <= 0.5F * extent ? difference : std::remainder(difference, extent);
}

/// From one point to another, or to its nearest image where the world wraps.
inline glm::vec2 offset(const Space& space, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 direct = to - from;
    if (space.boundary != Boundary::wrap) return direct;
    return {nearest_image(direct.x, space.size.x), nearest_image(direct.y, space.size.y)};
}

/// The place in the world for a disc put at `position`: wrapped, or held between the walls.
inline glm::vec2 confined(const Space& space, glm::vec2 position, float radius = 0) {
    for (int axis = 0; axis < 2; ++axis) {
        const float extent = space.size[axis];
        const float margin = std::fmin(radius, 0.5F * extent);
        position[axis] = space.boundary == Boundary::wrap
                             ? wrapped(position[axis], extent)
                             : std::fmin(std::fmax(position[axis], margin), extent - margin);
    }
    return position;
}

inline float squared_length(glm::vec2 vector) {
    return vector.x * vector.x + vector.y * vector.y;
}

} // namespace motes
