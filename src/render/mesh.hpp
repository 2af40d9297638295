#pragma once

#include "placement.hpp"

namespace motes::render {

/// The translucent triangles (0, 1, 2), (2, 3, 4) and so on. Across a seam they take the short way.
class Mesh {
public:
    explicit Mesh(Programs& programs) : programs_(programs) {}

    /// Into the selected target, with the blending that is set, as dense as that many coincident layers.
    void draw(const Placement& placement, const Look& look, float layers = 2, float weight = 1);
    void limit(std::size_t triangles) { most_triangles_ = triangles; }

private:
    Programs& programs_;
    gl::VertexArray attributes_;
    std::size_t most_triangles_ = SIZE_MAX;
};

} // namespace motes::render
