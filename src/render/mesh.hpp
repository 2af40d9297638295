#pragma once

#include "stage.hpp"

namespace motes::render {

/// The translucent triangles (0, 1, 2), (2, 3, 4) and so on. Across a seam they take the short way.
class Mesh {
public:
    explicit Mesh(Programs& programs) : programs_(programs) {}

    /// Into the selected target, with the blending that is set, as dense as that many coincident layers.
    void draw(const Stage& stage, const Look& look, float layers = 2, float ink = 1);

private:
    Programs& programs_;
    gl::VertexArray attributes_;
};

} // namespace motes::render
