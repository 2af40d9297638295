#pragma once

#include "huge_pages.hpp"

#include <cstdint>

namespace motes::cpu {

/// Spare elements after the last particle, so that a whole vector can be loaded from any index.
constexpr std::size_t column_padding = 16;

/// Particles as a structure of arrays, in whatever order the last sort left.
struct Columns {
    LargeVector<float> x, y, vx, vy, radius;
    LargeVector<std::uint32_t> rank; // the particle's place in id order
    LargeVector<std::uint8_t> species;
    std::size_t count = 0;

    void resize(std::size_t particles) {
        for (auto* column : {&x, &y, &vx, &vy, &radius}) column->resize(particles + column_padding);
        rank.resize(particles + column_padding);
        species.resize(particles + column_padding);
        count = particles;
    }
};

} // namespace motes::cpu
