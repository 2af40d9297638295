#include "motes/discover/pictures.hpp"

#include "motes/core/assert.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::discover {
namespace {

constexpr int gutter = 6; // pixels
constexpr std::uint8_t background_grey = 40;
constexpr std::uint8_t digit_grey = 235;

void fill_square(Image& image, glm::ivec2 corner, int side, std::uint8_t grey) {
    for (int y = corner.y; y < std::min(corner.y + side, image.height); ++y) {
        for (int x = corner.x; x < std::min(corner.x + side, image.width); ++x) {
            const auto pixel = image.rgba.begin() + 4 * (std::ptrdiff_t{y} * image.width + x);
            std::ranges::copy(std::to_array<std::uint8_t>({grey, grey, grey, 255}), pixel);
        }
    }
}

void draw_number(Image& image, glm::ivec2 corner, std::size_t number) {
    // Three dots by five: each octal digit is a row.
    constexpr std::array<unsigned, 10> glyphs{075557, 026227, 071747, 071717, 055711,
                                              074717, 074757, 071111, 075757, 075717};
    constexpr int dot = 3; // pixels
    for (const char digit : std::to_string(number)) {
        fill_square(image, corner, 7 * dot, background_grey);
        for (int index = 0; index < 15; ++index)
            if ((glyphs[digit - '0'] >> (14 - index) & 1U) != 0)
                fill_square(image, corner + dot * glm::ivec2(1 + index % 3, 1 + index / 3), dot, digit_grey);
        corner.x += 4 * dot;
    }
}

} // namespace

World thumbnail_world(const Find& find) {
    constexpr float trail_seconds = 0.8F; // at the scene's speed
    World world = find.sample;
    if (!world.scene.space.is_flat()) { // trails would hide its shapes, and fog is too dark for so small a picture
        world.scene.look.fog *= 0.4F;
        return world;
    }
    world.scene.look.trails = Trails::fade;
    world.scene.look.trail_length = trail_seconds * world.scene.time.speed;
    return world;
}

Image contact_sheet(std::span<const Image> pictures) {
    MOTES_ASSERT(!pictures.empty());
    const auto count = static_cast<int>(pictures.size());
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const int rows = (count + columns - 1) / columns;
    const glm::ivec2 pitch{pictures.front().width + gutter, pictures.front().height + gutter};
    Image sheet{columns * pitch.x + gutter, rows * pitch.y + gutter};
    sheet.rgba.resize(std::size_t{4} * sheet.width * sheet.height);
    fill_square(sheet, {0, 0}, std::max(sheet.width, sheet.height), background_grey);
    for (int index = 0; index < count; ++index) {
        const glm::ivec2 corner = gutter + pitch * glm::ivec2(index % columns, index / columns);
        paste(sheet, corner, pictures[index]);
        draw_number(sheet, corner, index + 1);
    }
    return sheet;
}

} // namespace motes::discover
