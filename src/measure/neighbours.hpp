#pragma once

#include "cell_grid.hpp"

namespace motes::measure {

/// Calls visit(from, to, squared distance) for each ordered pair of particles that may be within `reach`, of those
/// whose first has an index that is_centre() accepts.
template <class Filter, class Visit>
void for_near_pairs(const Space& space, float reach, const Particles& particles, Filter is_centre, Visit visit) {
    const CellGrid grid(space, reach, particles);
    for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
        const CellGrid::Block block = grid.block(cell);
        for (const std::uint32_t first : grid.members(cell)) {
            if (!is_centre(first)) continue;
            const Particle& from = particles[first];
            for (const auto& neighbour : block)
                for (const std::uint32_t second : grid.members(neighbour.cell))
                    if (const Particle& to = particles[second]; first != second)
                        visit(from, to, squared_length(offset(space, from.position, to.position)));
        }
    }
}

/// The same for every ordered pair within its own attraction radius.
template <class Visit>
void for_pairs_in_reach(const Scene& scene, const Particles& particles, Visit visit) {
    const PairTable& reaches = scene.forces.attraction_radius;
    for_near_pairs(
        scene.space, reaches.greatest(), particles, [](std::uint32_t) { return true; },
        [&](const Particle& from, const Particle& to, float squared) {
            const float reach = reaches.at(from.species, to.species);
            if (squared < reach * reach) visit(from, to, squared);
        });
}

} // namespace motes::measure
