#pragma once

#include "motes/core/scene.hpp"

namespace motes {

/// The scene in a world of the legal size nearest to this one. The walls, the field's target and the camera's keys
/// keep their places relative to the edges.
Scene with_size(Scene scene, glm::dvec2 size);

} // namespace motes
