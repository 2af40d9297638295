#include "motes/measure/metrics.hpp"

#include "cell_clusters.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/geometry.hpp"
#include "motes/measure/clusters.hpp"

#include <algorithm>

namespace motes::measure {
namespace {

double kinetic_energy_of(const Scene& scene, const Particles& particles) {
    double sum = 0;
    for (const Particle& particle : particles) {
        const glm::dvec3 velocity = particle.velocity;
        sum += scene.species[particle.species].mass * glm::dot(velocity, velocity);
    }
    return sum / 2;
}

double mixing_of(const CellGrid& grid, const Particles& particles) {
    std::array<double, max_species> species_counts{};
    MOTES_ASSERT_SLOW(std::ranges::all_of(particles, [](const Particle& p) { return p.species < max_species; }));
    for (const Particle& particle : particles) ++species_counts[particle.species];
    const auto total = static_cast<double>(particles.size());

    double unlike_share = 0; // each particle's share of neighbours of another species, summed
    double if_shuffled = 0;
    std::vector<std::uint32_t> nearby(max_species);
    std::vector<std::uint32_t> present;
    for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
        double in_block = 0;
        for (const auto& neighbour : grid.block(cell)) {
            for (const std::uint32_t index : grid.members(neighbour.cell)) {
                if (nearby[particles[index].species]++ == 0) present.push_back(particles[index].species);
                ++in_block;
            }
        }
        if (in_block > 1) {
            for (const std::uint32_t index : grid.members(cell)) {
                unlike_share += (in_block - nearby[particles[index].species]) / (in_block - 1);
                if_shuffled += (total - species_counts[particles[index].species]) / (total - 1);
            }
        }
        for (const std::uint32_t species : present) nearby[species] = 0;
        present.clear();
    }
    return if_shuffled > 0 ? unlike_share / if_shuffled : 0;
}

} // namespace

double mixing_at(const Space& space, float cell_width, const Particles& particles) {
    return mixing_of(CellGrid(space, cell_width, particles), particles);
}

std::uint64_t count_pairs_in_reach(const Scene& scene, const Particles& particles) {
    const PairTable& reaches = scene.forces.attraction_radius;
    const CellGrid grid(scene.space, reaches.greatest(), particles);
    std::uint64_t pairs = 0;
    for (std::uint32_t cell = 0; cell < grid.size(); ++cell)
        for (const auto& neighbour : grid.block(cell))
            for (const std::uint32_t first : grid.members(cell))
                for (const std::uint32_t second : grid.members(neighbour.cell)) {
                    const Particle &from = particles[first], &to = particles[second];
                    const float reach = reaches.at(from.species, to.species);
                    const float squared = squared_length(offset(scene.space, from.position, to.position));
                    pairs += first != second && squared < reach * reach ? 1 : 0;
                }
    return pairs;
}

std::span<const MetricColumn> metric_columns() {
    static constexpr auto columns = std::to_array<MetricColumn>({
        {"kinetic_energy", "Kinetic energy", "Half of each particle's mass times the square of its speed, summed.",
         &Metrics::kinetic_energy},
        {"clusters", "Clusters", "Separate groups of five or more particles, packed closer than by chance.",
         &Metrics::clusters},
        {"largest_cluster", "Largest cluster", "The number of particles in the largest cluster.",
         &Metrics::largest_cluster},
        {"mixing", "Mixing", "0 when each species keeps to itself, and 1 when they are as mixed as if shuffled.",
         &Metrics::mixing},
    });
    return columns;
}

Metrics metrics_of(const Scene& scene, const Particles& particles) {
    const ClusterScale scale = cluster_scale(scene, particles.size());
    const CellGrid grid(scene.space, scale.cell_width, particles);
    const std::vector<std::size_t> sizes = label_cells(grid, scale.crowd_threshold).sizes;
    return {.kinetic_energy = kinetic_energy_of(scene, particles),
            .clusters = static_cast<double>(sizes.size()),
            .largest_cluster = sizes.empty() ? 0 : static_cast<double>(std::ranges::max(sizes)),
            .mixing = mixing_of(grid, particles)};
}

} // namespace motes::measure
