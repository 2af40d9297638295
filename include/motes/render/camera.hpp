#pragma once

#include "motes/core/scene.hpp"

#include <algorithm>

namespace motes::render {

/// A view of a world in a picture of a given size. Pixels count from the top left; the world's y is up.
struct Camera {
    View view;
    glm::vec2 world_size;
    glm::vec2 pixels;

    [[nodiscard]] float pixels_per_length() const {
        return view.zoom * std::min(pixels.x / world_size.x, pixels.y / world_size.y);
    }
    [[nodiscard]] glm::vec2 to_world(glm::vec2 pixel) const {
        return view.center + (pixel - 0.5F * pixels) * glm::vec2(1, -1) / pixels_per_length();
    }
    [[nodiscard]] glm::vec2 to_pixel(glm::vec2 position) const {
        return 0.5F * pixels + (position - view.center) * glm::vec2(1, -1) * pixels_per_length();
    }
};

} // namespace motes::render
