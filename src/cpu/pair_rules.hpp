#pragma once

#include "motes/core/scene.hpp"

#include <array>

namespace motes::cpu {

enum class Curve : std::uint8_t {
    triangle_one_radius, // needs only the `attraction` table
    triangle,
    flat,
    cubic, // any law, more slowly
};

/// The force curves, rearranged for the kernel. With u = 1/d, a pair adds scale · g · (dx, dy) to an acceleration:
///   triangle: g = attraction · max(0, min(1 − core·u, reach·u − 1)) + repulsion · min(0, 1 − core·u)
///   flat:     g = repulsion · (1 − core·u) within the core, then attraction · u
///   cubic:    as flat, with the attraction times the law's cubic
struct PairRules {
    enum Table : std::uint8_t { attraction, repulsion, core, reach, table_count };

    Curve curve = Curve::triangle;
    std::size_t row_length = 0; // species, rounded up to a multiple of 4
    std::array<std::vector<float>, table_count> tables;
    std::array<float, 4> cubic{};
    float scale = 0;
    float longest_reach = 0;

    void set(const Forces& forces);
};

} // namespace motes::cpu
