#pragma once

#include "motes/core/particles.hpp"
#include "motes/core/scene.hpp"

namespace motes::measure {

/// The default measurements of docs/measurements.md. The table of all is in measurements.hpp.
struct Metrics {
    double kinetic_energy = 0;
    double clusters = 0;
    double largest_cluster = 0;
    double mixing = 0;
    bool operator==(const Metrics&) const = default;
};

/// Takes time in proportion to the number of particles, wherever they are.
Metrics metrics_of(const Scene& scene, const Particles& particles);

/// How many ordered pairs lie within their attraction radius: the work that no engine can avoid.
std::uint64_t count_pairs_in_reach(const Scene& scene, const Particles& particles);

} // namespace motes::measure
