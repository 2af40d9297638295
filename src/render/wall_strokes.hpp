#pragma once

#include "sprites.hpp"

namespace motes::render {

/// Draws the walls, and a round world's rim.
class WallStrokes {
public:
    /// Into the selected target, with the blending that is set.
    void draw(const Scene& scene, const Canvas& canvas, Sprites& sprites);

private:
    ParticleBuffer strokes_;
    Palette palette_;
};

} // namespace motes::render
