#pragma once

#include "motes/render/renderer.hpp"

#include <glm/vec4.hpp>

namespace motes::render {

/// A rectangle of the world and the pixels that it is drawn on, with y up.
struct Canvas {
    glm::ivec2 size{0, 0};
    glm::dvec2 corner{0, 0};          // lower left, in the world
    glm::dvec2 scale{1, 1};           // pixels per length
    glm::dvec2 period{0, 0};          // the size of a tiled world, or 0
    glm::bvec2 repeats{false, false}; // along this axis it holds exactly one period

    [[nodiscard]] glm::dvec2 extent() const { return glm::dvec2(size) / scale; }
    [[nodiscard]] glm::dvec2 center() const { return corner + 0.5 * extent(); }
    bool operator==(const Canvas&) const = default;
};

/// The lower left of the request's part in the whole picture, in pixels with y up.
glm::ivec2 part_corner(const DrawRequest& request);

/// What the request, or its part, shows.
Canvas canvas_of(const DrawRequest& request);

/// Cut down to one period along each axis on which a tiled world shows more than twice.
Canvas without_repeats(Canvas canvas);

/// Cut down to the period in its middle along each axis that shows more, stretched to a whole number of pixels.
Canvas middle_period(Canvas canvas);

/// The scale (xy) and offset (zw) that turn texture coordinates on `target` into those of the same place on `source`.
glm::vec4 mapping(const Canvas& target, const Canvas& source);

} // namespace motes::render
