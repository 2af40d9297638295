#pragma once

#include "motes/core/scene.hpp"

#include <algorithm>

namespace motes::render {

/// Pixels for each unit of length, at zoom 1.
inline double base_scale(glm::dvec2 world_size, glm::dvec2 pixels, FramingMode framing) {
    const glm::dvec2 scales = pixels / world_size;
    return framing == FramingMode::fill ? std::max(scales.x, scales.y) : std::min(scales.x, scales.y);
}

/// A view of a world in a picture of a given size. Pixels count from the top left; the world's y is up.
struct Camera {
    View view;
    glm::vec2 world_size;
    glm::vec2 pixels;
    FramingMode framing = FramingMode::fit;

    [[nodiscard]] float pixels_per_length() const {
        return view.zoom * static_cast<float>(base_scale(world_size, pixels, framing));
    }
    [[nodiscard]] glm::vec2 to_world(glm::vec2 pixel) const {
        return view.center + (pixel - 0.5F * pixels) * glm::vec2(1, -1) / pixels_per_length();
    }
    [[nodiscard]] glm::vec2 to_pixel(glm::vec2 position) const {
        return 0.5F * pixels + (position - view.center) * glm::vec2(1, -1) * pixels_per_length();
    }
};

} // namespace motes::render
