#include "motes/measure/metrics.hpp"

#include "neighbours.hpp"

namespace motes::measure {

std::uint64_t count_pairs_in_reach(const Scene& scene, const Particles& particles) {
    std::uint64_t pairs = 0;
    for_pairs_in_reach(scene, particles, [&](const Particle&, const Particle&, float) { ++pairs; });
    return pairs;
}

} // namespace motes::measure
