#pragma once

#include "motes/core/particles.hpp"
#include "motes/core/scene.hpp"

#include <string_view>

namespace motes::measure {

/// Defined in docs/measurements.md.
struct Metrics {
    double kinetic_energy = 0;
    double clusters = 0;
    double largest_cluster = 0;
    double mixing = 0;
    bool operator==(const Metrics&) const = default;
};

struct MetricColumn {
    std::string_view key; // heads a CSV column
    std::string_view label, help;
    double Metrics::*value;
};

std::span<const MetricColumn> metric_columns();

/// Takes time in proportion to the number of particles, wherever they are.
Metrics metrics_of(const Scene& scene, const Particles& particles);

/// How many ordered pairs lie within their attraction radius: the work that no engine can avoid.
std::uint64_t count_pairs_in_reach(const Scene& scene, const Particles& particles);

} // namespace motes::measure
