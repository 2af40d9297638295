#pragma once

#include <cstdint>
#include <vector>

namespace motes {

/// 8-bit sRGB pixels with straight (not premultiplied) alpha, top row first.
struct Image {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgba;
};

} // namespace motes
