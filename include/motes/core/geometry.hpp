#pragma once

#include "motes/core/edges.hpp"

#include <cmath>

namespace motes {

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

inline glm::vec2 confined(const Space& space, glm::vec2 position, float radius = 0) {
    return edges_of(space).confined(position, radius);
}

inline float squared_length(glm::vec2 vector) {
    return vector.x * vector.x + vector.y * vector.y;
}

} // namespace motes
