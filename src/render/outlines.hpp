#pragma once

#include "motes/render/camera.hpp"

namespace motes::render {

struct Line {
    glm::vec3 start, end;
    float opacity;
};

/// The lines that show the edges and the walls of a world with depth.
std::vector<Line> outlines_of(const Scene& scene, const Camera& camera);

} // namespace motes::render
