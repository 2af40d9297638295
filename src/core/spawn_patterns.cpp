#include "motes/core/geometry.hpp"
#include "motes/core/portable_math.hpp"
#include "motes/core/spawn.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes {
namespace {

float shorter_side(const SpawnSlot& slot) {
    return std::min(slot.world_size.x, slot.world_size.y);
}

/// A point of the unit disc, as a place in the largest circle that sits comfortably in the world.
glm::vec2 about_middle(const SpawnSlot& slot, glm::vec2 point) {
    return 0.5F * slot.world_size + 0.45F * shorter_side(slot) * point;
}

/// Somewhere in the species' own share of [0, 1).
float in_species_share(const SpawnSlot& slot, Random& random, float margin = 0) {
    return (static_cast<float>(slot.species) + random.between(margin, 1 - margin)) /
           static_cast<float>(slot.species_count);
}

/// The middle of one of `count` nearly square tiles that cover the world. Odd rows are moved right by `stagger` tiles,
/// and run backward if the order `winds`.
glm::vec2 tile_middle(glm::vec2 size, std::uint32_t index, std::uint32_t count, float stagger, bool winds = false) {
    const double row_pitch = stagger > 0 ? 0.866 : 1;
    const double wanted = std::floor(std::sqrt(count * row_pitch * size.x / size.y) + 0.5);
    const auto columns = static_cast<std::uint32_t>(std::clamp<double>(wanted, 1, count));
    const std::uint32_t rows = (count + columns - 1) / columns;
    const std::uint32_t row = index / columns;
    const std::uint32_t column = winds && row % 2 == 1 ? columns - 1 - index % columns : index % columns;
    const float across = static_cast<float>(column) + 0.5F + stagger * (row % 2 == 0 ? -0.5F : 0.5F);
    return size *
           glm::vec2{across / static_cast<float>(columns), (static_cast<float>(row) + 0.5F) / static_cast<float>(rows)};
}

glm::vec2 place_uniform(const SpawnSlot& slot, Random& random) {
    return slot.world_size * glm::vec2{random.unit(), random.unit()};
}

/// Just short of the middle, so that a wall there has them all on one side.
glm::vec2 place_left(const SpawnSlot& slot, Random& random) {
    return slot.world_size * glm::vec2{0.49F * random.unit(), random.unit()};
}

glm::vec2 place_centered(const SpawnSlot& slot, Random& random) {
    return about_middle(slot, 0.25F * glm::vec2{random.normal(), random.normal()});
}

glm::vec2 place_disc(const SpawnSlot& slot, Random& random) {
    return about_middle(slot, random.in_disc());
}

glm::vec2 place_ring(const SpawnSlot& slot, Random& random) {
    const float distance = random.between(0.85F, 1);
    return about_middle(slot, distance * random.direction());
}

glm::vec2 place_rings(const SpawnSlot& slot, Random& random) {
    const float distance = 0.2F + 0.8F * in_species_share(slot, random, 0.25F);
    return about_middle(slot, distance * random.direction());
}

glm::vec2 place_wheel(const SpawnSlot& slot, Random& random) {
    const float distance = std::sqrt(random.unit());
    return about_middle(slot, distance * direction_at(in_species_share(slot, random)));
}

glm::vec2 place_spiral(const SpawnSlot& slot, Random& random) {
    const float distance = std::sqrt(random.unit());
    return about_middle(slot, distance * direction_at(in_species_share(slot, random, 0.35F) + 0.9F * distance));
}

glm::vec2 place_line(const SpawnSlot& slot, Random& random) {
    return slot.world_size * glm::vec2{random.unit(), random.between(0.47F, 0.53F)};
}

glm::vec2 place_stripes(const SpawnSlot& slot, Random& random) {
    return slot.world_size * glm::vec2{in_species_share(slot, random), random.unit()};
}

glm::vec2 place_layers(const SpawnSlot& slot, Random& random) {
    return slot.world_size * glm::vec2{random.unit(), in_species_share(slot, random)};
}

glm::vec2 place_grid(const SpawnSlot& slot, Random& /*random*/) {
    return tile_middle(slot.world_size, slot.index, slot.count, 0);
}

/// The species take turns down the columns too, however many columns there are.
glm::vec2 place_checkerboard(const SpawnSlot& slot, Random& /*random*/) {
    return tile_middle(slot.world_size, slot.index, slot.count, 0, true);
}

glm::vec2 place_honeycomb(const SpawnSlot& slot, Random& /*random*/) {
    return tile_middle(slot.world_size, slot.index, slot.count, 0.5F);
}

glm::vec2 place_clusters(const SpawnSlot& slot, Random& random) {
    constexpr std::uint32_t clusters = 14;
    constexpr std::uint64_t first_stream = 1000;
    Random shared = Random::seeded(slot.seed, first_stream + random.below(clusters));
    const glm::vec2 middle = slot.world_size * glm::vec2{shared.between(0.1F, 0.9F), shared.between(0.1F, 0.9F)};
    return middle + 0.09F * shorter_side(slot) * random.in_disc();
}

glm::vec2 place_islands(const SpawnSlot& slot, Random& random) {
    const auto count = static_cast<float>(slot.species_count);
    const float radius = std::min(0.36F, 2 / (count + 1));
    return about_middle(slot, (1 - radius) * direction_at(slot.species / double{count}) + radius * random.in_disc());
}

/// Four bands with gaps between them, each of a quarter of the species, and then twisted about a few points. A twist
/// keeps areas, so the bands stay evenly filled, and reaches across the seam.
glm::vec2 place_marble(const SpawnSlot& slot, Random& random) {
    constexpr std::uint32_t bands = 4;
    constexpr int twists = 6;
    constexpr std::uint64_t stream = 1000;
    const Space space{.size = slot.world_size};
    const auto along_longer_side = [&](float along, float across) {
        return space.size * (space.size.x >= space.size.y ? glm::vec2{along, across} : glm::vec2{across, along});
    };
    const auto edge_of = [&](std::uint32_t band) {
        const std::uint32_t first_species = (band * slot.species_count + bands - 1) / bands;
        return static_cast<float>(first_species) / static_cast<float>(slot.species_count);
    };
    const std::uint32_t band = slot.species * bands / slot.species_count;
    const float along = edge_of(band) + (edge_of(band + 1) - edge_of(band)) * random.between(0.17F, 0.83F);
    glm::vec2 place = along_longer_side(along, random.unit());

    Random shared = Random::seeded(slot.seed, stream);
    const float reach = 0.5F * shorter_side(slot);
    for (int twist = 0; twist < twists; ++twist) {
        const glm::vec2 middle = along_longer_side(wrapped(0.618F * static_cast<float>(twist), 1), shared.unit());
        const float turns = shared.between(0.3F, 0.5F) * (twist % 2 == 0 ? -1.0F : 1.0F);
        const glm::vec2 arm = offset(space, middle, place);
        const float nearness = 1 - squared_length(arm / reach);
        if (nearness <= 0) continue;
        const glm::vec2 turn = direction_at(turns * nearness * nearness);
        place = middle + turn.x * arm + turn.y * glm::vec2{-arm.y, arm.x};
    }
    return confined(space, place);
}

} // namespace

std::span<const SpawnPattern> spawn_patterns() {
    static constexpr auto patterns = std::to_array<SpawnPattern>({
        {"uniform", place_uniform},
        {"centered", place_centered},
        {"disc", place_disc},
        {"ring", place_ring},
        {"rings", place_rings},
        {"wheel", place_wheel},
        {"spiral", place_spiral},
        {"line", place_line},
        {"stripes", place_stripes},
        {"layers", place_layers},
        {"grid", place_grid},
        {"honeycomb", place_honeycomb},
        {"clusters", place_clusters},
        {"islands", place_islands},
        {"marble", place_marble},
        {"checkerboard", place_checkerboard},
        {"left", place_left},
    });
    return patterns;
}

} // namespace motes
