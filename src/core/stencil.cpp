#include "motes/core/stencil.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/font.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace motes {
namespace {

constexpr double least_difference = 0.1; // in Oklab, between colours that count as two

/// None where it is clear.
std::optional<Color> color_at(const Image& image, glm::ivec2 pixel) {
    const std::uint8_t* const rgba = &image.rgba[4 * (std::size_t{1} * pixel.y * image.width + pixel.x)];
    if (rgba[3] < 128) return std::nullopt;
    return Color{rgba[0], rgba[1], rgba[2]};
}

/// One of each group of like colours, with the group's size, the largest first.
std::vector<std::pair<Color, std::size_t>> color_groups(const Image& image, std::span<const glm::ivec2> pixels) {
    std::map<int, std::pair<Color, std::size_t>, std::greater<>> bins; // the lighter first, to settle a tie
    for (const glm::ivec2 pixel : pixels) {
        const std::optional<Color> color = color_at(image, pixel);
        if (!color) continue;
        auto& [kept, count] = bins[(color->green >> 4) << 8 | (color->red >> 4) << 4 | color->blue >> 4];
        if (std::has_single_bit(++count)) kept = *color; // a later pixel is less likely to be on an edge
    }
    std::vector<std::pair<Color, std::size_t>> sorted, groups;
    sorted.reserve(bins.size());
    for (const auto& bin : bins) sorted.push_back(bin.second);
    const auto is_larger = [](const auto& a, const auto& b) { return a.second > b.second; };
    std::ranges::stable_sort(sorted, is_larger);
    for (const auto& bin : sorted) {
        const auto like = std::ranges::find_if(groups, [lab = to_oklab(bin.first)](const auto& group) {
            return glm::distance(lab, to_oklab(group.first)) < least_difference;
        });
        if (like == groups.end())
            groups.push_back(bin);
        else
            like->second += bin.second;
    }
    std::ranges::stable_sort(groups, is_larger);
    return groups;
}

/// The commonest colour of its edge, unless its corners or most of its edge are clear.
std::optional<Color> background_of(const Image& image) {
    const glm::ivec2 last(image.width - 1, image.height - 1);
    std::vector<glm::ivec2> edge{{0, 0}, {last.x, 0}, {0, last.y}, last};
    const auto clear = [&] { return std::ranges::count_if(edge, [&](glm::ivec2 at) { return !color_at(image, at); }); };
    if (clear() >= 3) return std::nullopt;
    for (int x = 1; x < last.x; ++x) edge.insert(edge.end(), {{x, 0}, {x, last.y}});
    for (int y = 1; y < last.y; ++y) edge.insert(edge.end(), {{0, y}, {last.x, y}});
    if (2 * clear() >= std::ssize(edge)) return std::nullopt;
    return color_groups(image, edge).front().first;
}

/// Those that are opaque and differ from the background.
std::vector<glm::ivec2> drawn_pixels(const Image& image, std::optional<Color> background) {
    const glm::dvec3 ground = to_oklab(background.value_or(Color()));
    std::vector<glm::ivec2> pixels;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const std::optional<Color> color = color_at(image, {x, y});
            if (color && color != background &&
                (!background || glm::distance(to_oklab(*color), ground) >= least_difference))
                pixels.emplace_back(x, y);
        }
    }
    return pixels;
}

std::vector<glm::ivec2> pixels_of_text(std::string_view text) {
    constexpr float trial_size = 8, longest_side = 1024; // pixels
    const Image trial = rasterize_text(text, FontWeight::bold, trial_size);
    const float size = trial_size * longest_side / static_cast<float>(std::max(trial.width, trial.height));
    return drawn_pixels(rasterize_text(text, FontWeight::bold, size), std::nullopt);
}

std::vector<glm::ivec2> pixels_of(const Spawn& spawn) {
    if (spawn.pattern == SpawnPatternId::text) return pixels_of_text(spawn.text);
    if (spawn.pattern != SpawnPatternId::picture || !spawn.picture.image) return {};
    return drawn_pixels(*spawn.picture.image, background_of(*spawn.picture.image));
}

} // namespace

Stencil::Stencil(const Scene& scene) : all_(pixels_of(scene.spawn)) {
    if (all_.empty()) return;
    least_ = end_ = all_.front();
    for (const glm::ivec2 pixel : all_) {
        least_ = glm::min(least_, pixel);
        end_ = glm::max(end_, pixel + 1);
    }
    parts_.resize(scene.species.size());
    if (scene.spawn.pattern == SpawnPatternId::text)
        add_stripes(scene);
    else
        add_colors(scene, *scene.spawn.picture.image);
}

/// Level bands, evenly filled.
void Stencil::add_stripes(const Scene& scene) {
    areas_ = species_shares(scene);
    auto next = all_.begin();
    for (const std::uint32_t pixels : apportion(all_.size(), areas_)) {
        parts_[part_of_.size()].assign(next, next + pixels);
        part_of_.push_back(static_cast<std::uint32_t>(part_of_.size()));
        next += pixels;
    }
}

void Stencil::add_colors(const Scene& scene, const Image& image) {
    std::vector<glm::dvec3> colors;
    for (const Species& species : scene.species) {
        colors.push_back(to_oklab(species.color));
        part_of_.push_back(static_cast<std::uint32_t>(std::ranges::find(colors, colors.back()) - colors.begin()));
    }
    for (const glm::ivec2 pixel : all_) {
        const auto distance = [own = to_oklab(*color_at(image, pixel))](glm::dvec3 lab) {
            return glm::distance(own, lab);
        };
        parts_[std::ranges::min_element(colors, {}, distance) - colors.begin()].push_back(pixel);
    }
    for (const std::uint32_t part : part_of_)
        areas_.push_back(static_cast<double>(parts_[part].size()) /
                         static_cast<double>(std::ranges::count(part_of_, part)));
}

glm::vec3 Stencil::place(std::uint32_t species, glm::vec3 box, Random& random) const {
    constexpr float filled = 0.7F, thickness = 0.08F; // shares of the box
    MOTES_ASSERT(!is_empty());
    const std::vector<glm::ivec2>& own = parts_[part_of_[species]];
    const std::vector<glm::ivec2>& pixels = own.empty() ? all_ : own;
    const glm::vec2 pixel = pixels[random.below(static_cast<std::uint32_t>(pixels.size()))];
    const glm::vec2 from_middle = pixel + glm::vec2{random.unit(), random.unit()} - 0.5F * glm::vec2(least_ + end_);
    const glm::vec2 scales = filled * glm::vec2(box) / glm::vec2(end_ - least_);
    return 0.5F * box + glm::vec3(std::min(scales.x, scales.y) * from_middle * glm::vec2(1, -1),
                                  thickness * box.z * (random.unit() - 0.5F));
}

std::optional<Problem> find_stencil_problem(const Spawn& spawn) {
    if (spawn.pattern == SpawnPatternId::text) {
        if (const std::optional<Character> missing = missing_character(spawn.text))
            return Problem{
                path_to("spawn.text"),
                fmt::format("the font lacks the letter U+{1:04X}, \"{0}\"; it has Latin, Greek and Cyrillic letters. "
                            "Any other shape can be given as a picture",
                            missing->text, static_cast<std::uint32_t>(missing->code))};
        if (pixels_of(spawn).empty()) return Problem{path_to("spawn.text"), "it is blank; give a word"};
    } else if (spawn.pattern == SpawnPatternId::picture) {
        if (!spawn.picture.image) return Problem{path_to("spawn.picture"), "it is missing; give a PNG file's name"};
        if (pixels_of(spawn).empty())
            return Problem{path_to("spawn.picture"), "the picture is empty: all of it is clear, or of one colour"};
    }
    return std::nullopt;
}

Census counts_to_spawn(const Scene& scene) {
    if (scene.spawn.pattern == SpawnPatternId::picture)
        if (const Stencil stencil(scene); !stencil.is_empty()) return apportion(population(scene), stencil.areas());
    Census counts;
    for (const Species& species : scene.species) counts.push_back(species.count);
    return counts;
}

std::vector<Color> main_colors(const Image& image, std::size_t most) {
    constexpr std::size_t rarest = 30; // one pixel in so many; fewer are taken for blurred edges
    const std::vector<glm::ivec2> pixels = drawn_pixels(image, background_of(image));
    std::vector<Color> colors;
    for (const auto& [color, count] : color_groups(image, pixels))
        if (colors.empty() || (colors.size() < most && count * rarest >= pixels.size())) colors.push_back(color);
    return colors;
}

} // namespace motes
