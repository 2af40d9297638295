#include "motes/measure/metrics.hpp"

#include "cell_clusters.hpp"

#include "motes/measure/clusters.hpp"

#include <algorithm>

namespace motes::measure {
namespace {

double kinetic_energy_of(const Particles& particles) {
    double sum = 0;
    for (const Particle& particle : particles) {
        const glm::dvec2 velocity = particle.velocity;
        sum += velocity.x * velocity.x + velocity.y * velocity.y;
    }
    return sum / 2;
}

double mixing_of(const CellGrid& grid, const Particles& particles) {
    std::array<double, max_species> everywhere{};
    for (const Particle& particle : particles) ++everywhere[particle.species];
    const auto total = static_cast<double>(particles.size());

    double strangers = 0; // each particle's share of neighbours of another species, summed
    double if_shuffled = 0;
    std::vector<std::uint32_t> nearby(max_species);
    std::vector<std::uint32_t> present;
    for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
        double crowd = 0;
        for (const auto& neighbour : grid.block(cell)) {
            for (const std::uint32_t index : grid.members(neighbour.cell)) {
                if (nearby[particles[index].species]++ == 0) present.push_back(particles[index].species);
                ++crowd;
            }
        }
        if (crowd > 1) {
            for (const std::uint32_t index : grid.members(cell)) {
                strangers += (crowd - nearby[particles[index].species]) / (crowd - 1);
                if_shuffled += (total - everywhere[particles[index].species]) / (total - 1);
            }
        }
        for (const std::uint32_t species : present) nearby[species] = 0;
        present.clear();
    }
    return if_shuffled > 0 ? strangers / if_shuffled : 0;
}

} // namespace

double mixing_at(const Space& space, float cell, const Particles& particles) {
    return mixing_of(CellGrid(space, cell, particles), particles);
}

std::span<const MetricColumn> metric_columns() {
    static constexpr auto columns = std::to_array<MetricColumn>({
        {"kinetic_energy", "Kinetic energy", "Half the square of each particle's speed, summed.",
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
    const Grain grain = grain_of(scene, particles.size());
    const CellGrid grid(scene.space, grain.cell, particles);
    const std::vector<std::size_t> sizes = label_cells(grid, grain.crowd).sizes;
    return {.kinetic_energy = kinetic_energy_of(particles),
            .clusters = static_cast<double>(sizes.size()),
            .largest_cluster = sizes.empty() ? 0 : static_cast<double>(std::ranges::max(sizes)),
            .mixing = mixing_of(grid, particles)};
}

} // namespace motes::measure
