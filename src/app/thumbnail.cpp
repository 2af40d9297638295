#include "thumbnail.hpp"

#include "motes/io/png.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace motes::app {
namespace {

constexpr glm::ivec2 thumbnail_size{320, 180};

/// The root of the mean square, which is close to averaging light: small bright particles stay bright.
std::uint8_t mean_level(const Image& picture, glm::ivec2 first, glm::ivec2 end, int channel) {
    double sum = 0;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const double level = picture.rgba[4 * (static_cast<std::size_t>(y) * picture.width + x) + channel];
            sum += level * level;
        }
    }
    return static_cast<std::uint8_t>(std::lround(std::sqrt(sum / ((end.x - first.x) * (end.y - first.y)))));
}

} // namespace

std::string thumbnail_of(const Image& picture) {
    const glm::ivec2 whole{picture.width, picture.height};
    const int width = std::min(whole.x, whole.y * 16 / 9);
    const glm::ivec2 cut{width, width * 9 / 16};
    if (cut.y <= 0) return "";
    const glm::ivec2 corner = (whole - cut) / 2;
    Image small{thumbnail_size.x, thumbnail_size.y};
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            const glm::ivec2 first = corner + glm::ivec2(x, y) * cut / thumbnail_size;
            const glm::ivec2 end = glm::max(first + 1, corner + glm::ivec2(x + 1, y + 1) * cut / thumbnail_size);
            for (int channel = 0; channel < 3; ++channel)
                small.rgba.push_back(mean_level(picture, first, end, channel));
            small.rgba.push_back(255);
        }
    }
    return io::encode_png(small);
}

} // namespace motes::app
