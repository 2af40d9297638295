#include "useful_pairs.hpp"

#include "motes/core/geometry.hpp"

#include <algorithm>

namespace motes::bench {
namespace {

/// How many cells at least one reach wide to cut an axis into. Of two, each would be on both sides of the other.
int cells_along(float extent, float reach) {
    const int cells = static_cast<int>(std::min(extent / reach, 2048.0F));
    return cells < 3 ? 1 : cells;
}

std::uint64_t pairs_between(const Scene& scene, const Particles& feelers, const Particles& sources) {
    std::uint64_t pairs = 0;
    for (const Particle& feeler : feelers) {
        for (const Particle& source : sources) {
            const float reach = scene.forces.attraction_radius.at(feeler.species, source.species);
            const float squared = squared_length(offset(scene.space, feeler.position, source.position));
            pairs += squared < reach * reach ? 1 : 0;
        }
    }
    return pairs;
}

} // namespace

std::uint64_t count_useful_pairs(const Scene& scene, const Particles& particles) {
    const glm::vec2 size = scene.space.size;
    const float reach = scene.forces.attraction_radius.greatest();
    const glm::ivec2 grid{cells_along(size.x, reach), cells_along(size.y, reach)};
    std::vector<Particles> cells(static_cast<std::size_t>(grid.x) * grid.y);
    const auto cell_at = [&](glm::ivec2 place) -> Particles& {
        const glm::ivec2 inside = (place + grid) % grid;
        return cells[inside.y * grid.x + inside.x];
    };
    for (const Particle& particle : particles)
        cell_at(glm::ivec2(particle.position / size * glm::vec2(grid))).push_back(particle);

    const glm::ivec2 spread{grid.x > 1 ? 1 : 0, grid.y > 1 ? 1 : 0};
    std::uint64_t pairs = 0;
    for (int index = 0; index < grid.x * grid.y; ++index) {
        const glm::ivec2 place{index % grid.x, index / grid.x};
        for (int up = -spread.y; up <= spread.y; ++up)
            for (int across = -spread.x; across <= spread.x; ++across)
                pairs += pairs_between(scene, cell_at(place), cell_at(place + glm::ivec2(across, up)));
    }
    return pairs - particles.size(); // each was counted with itself
}

} // namespace motes::bench
