#pragma once

#include "sprites.hpp"

namespace motes::render {

/// A grid of arrows along the field, about as far apart in the picture at any zoom.
class FieldArrows {
public:
    /// Into the selected target, with the blending that is set.
    void draw(const DrawRequest& request, const Canvas& canvas, Sprites& sprites);

private:
    ParticleBuffer strokes_;
    Palette palette_;
};

} // namespace motes::render
