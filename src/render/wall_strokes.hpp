#pragma once

#include "sprites.hpp"

namespace motes::render {

/// Draws the walls, and a round world's rim.
class WallStrokes {
public:
    /// Into the selected target, with the blending that is set.
    void draw(const Scene& scene, const Canvas& canvas, Sprites& sprites);
    /// The same for any lines, each of which is the last second of a particle's path.
    void draw(const Particles& strokes, Color color, const Scene& scene, const Canvas& canvas, Sprites& sprites);

private:
    ParticleBuffer strokes_;
    Palette palette_;
};

} // namespace motes::render
