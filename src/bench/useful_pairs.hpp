#pragma once

#include "motes/core/world.hpp"

namespace motes::bench {

/// How many ordered pairs lie within their reach: the work that no engine can avoid.
std::uint64_t count_useful_pairs(const Scene& scene, const Particles& particles);

} // namespace motes::bench
