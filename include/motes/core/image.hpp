#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

namespace motes {

/// 8-bit sRGB pixels with straight (not premultiplied) alpha, top row first.
struct Image {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgba;
};

/// Copies `part` over the pixels from `corner` on. It must fit.
void paste(Image& image, glm::ivec2 corner, const Image& part);

} // namespace motes
