#include "motes/measure/clusters.hpp"

#include "cell_clusters.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/force_law.hpp"
#include "motes/core/geometry.hpp"

#include <algorithm>

namespace motes::measure {
namespace {

std::vector<bool> crowded_cells(const CellGrid& grid, float crowd_threshold) {
    std::vector<bool> crowded(grid.size());
    for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
        std::size_t count = 0;
        for (const auto& neighbour : grid.block(cell)) count += grid.members(neighbour.cell).size();
        crowded[cell] = static_cast<float>(count) >= crowd_threshold;
    }
    return crowded;
}

} // namespace

ClusterScale cluster_scale(const Scene& scene, std::size_t population) {
    const Space& space = scene.space;
    const double density = static_cast<double>(std::max<std::size_t>(population, 1)) / volume_of(space);
    const double spacing = 1 / side_of(space, density);
    double cell = 0;
    if (pair_reach(scene.forces) > 0) {
        const double gap =
            std::max(mean_entry(scene.forces.repulsion_radius), 0.2 * mean_entry(scene.forces.attraction_radius));
        cell = std::clamp(spacing, gap / 2, gap);
    }
    cell = std::max(cell, 3.0 * largest_species_radius(scene));
    if (cell == 0) cell = spacing / 2;
    const double by_chance = 9 * cell * cell * (space.is_flat() ? 1 : 3 * cell) * density;
    const double crowd = std::min(1 + by_chance + 3 * std::sqrt(by_chance), static_cast<double>(population));
    return {std::max(static_cast<float>(cell), 1e-12F), static_cast<float>(crowd)};
}

CellClusters label_cells(const CellGrid& grid, float crowd_threshold) {
    const std::vector<bool> crowded = crowded_cells(grid, crowd_threshold);
    CellClusters clusters{.label = std::vector(grid.size(), CellClusters::none),
                          .shift = std::vector(grid.size(), glm::vec3(0))};
    std::vector<bool> reached(grid.size());
    std::vector<std::uint32_t> queue;
    for (std::uint32_t first = 0; first < grid.size(); ++first) {
        if (reached[first] || !crowded[first]) continue;
        reached[first] = true;
        queue.assign(1, first);
        std::size_t size = 0;
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const std::uint32_t cell = queue[next];
            size += grid.members(cell).size();
            for (const auto& neighbour : grid.block(cell)) {
                if (reached[neighbour.cell] || !(crowded[cell] || crowded[neighbour.cell])) continue;
                reached[neighbour.cell] = true;
                clusters.shift[neighbour.cell] = clusters.shift[cell] + neighbour.shift;
                queue.push_back(neighbour.cell);
            }
        }
        if (size < smallest_cluster) continue;
        for (const std::uint32_t cell : queue) clusters.label[cell] = static_cast<std::uint32_t>(clusters.sizes.size());
        clusters.sizes.push_back(size);
    }
    return clusters;
}

std::vector<Particles> find_clusters(const Space& space, ClusterScale scale, const Particles& particles) {
    const CellGrid grid(space, scale.cell_width, particles);
    const CellClusters cells = label_cells(grid, scale.crowd_threshold);
    std::vector<Particles> clusters(cells.sizes.size());
    for (std::size_t label = 0; label < clusters.size(); ++label) clusters[label].reserve(cells.sizes[label]);
    for (std::size_t index = 0; index < particles.size(); ++index) {
        const std::uint32_t cell = grid.cell_of(index);
        if (cells.label[cell] == CellClusters::none) continue;
        Particle& member = clusters[cells.label[cell]].emplace_back(particles[index]);
        member.position = confined(space, member.position) + cells.shift[cell];
    }
    return clusters;
}

glm::vec3 center_of(std::span<const Particle> body) {
    MOTES_ASSERT(!body.empty());
    glm::dvec3 sum{0};
    for (const Particle& particle : body) sum += glm::dvec3(particle.position);
    return sum / static_cast<double>(body.size());
}

} // namespace motes::measure
