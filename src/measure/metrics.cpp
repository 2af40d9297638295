#include "motes/measure/metrics.hpp"

#include "neighbours.hpp"

#include "motes/measure/reading.hpp"

namespace motes::measure {

std::uint64_t count_pairs_in_reach(const Scene& scene, const Particles& particles) {
    std::uint64_t pairs = 0;
    for_pairs_in_reach(scene, particles, [&](const Particle&, const Particle&, float) { ++pairs; });
    return pairs;
}

Metrics metrics_of(const Scene& scene, const Particles& particles) {
    Reading reading(scene, particles);
    return {.kinetic_energy = reading.kinetic_energy(),
            .clusters = static_cast<double>(reading.cluster_sizes().size()),
            .largest_cluster = static_cast<double>(reading.largest_cluster()),
            .mixing = reading.mixing()};
}

} // namespace motes::measure
