#include "motes/core/image.hpp"

#include <algorithm>

namespace motes {

void paste(Image& image, glm::ivec2 corner, const Image& part) {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{4} * part.width;
    for (std::ptrdiff_t row = 0; row < part.height; ++row)
        std::copy_n(part.rgba.begin() + row * row_bytes, row_bytes,
                    image.rgba.begin() + 4 * ((corner.y + row) * image.width + corner.x));
}

} // namespace motes
