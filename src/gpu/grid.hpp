#pragma once

#include "device.hpp"

namespace motes::gpu {

/// The world cut into equal cells. Where there would be more cells than particles can fill, a smaller table repeats
/// across the world, and far-apart cells share an entry: memory is in proportion to the particles, and cells stay
/// small.
struct Grid {
    glm::ivec3 cells;      // a whole number of tables
    glm::ivec3 table_size; // columns, rows and layers, of which a flat world has one
    glm::vec3 cells_per_length;
    bool is_open;         // the cells go on outside the world
    int columns_in_reach; // on each side; the rows and layers in reach are always one

    [[nodiscard]] std::size_t entries() const {
        return static_cast<std::size_t>(table_size.x) * table_size.y * table_size.z;
    }
    /// The uniforms of grid.glsl.
    void set_in(const Kernel& kernel) const;
};

/// Rows as high as the reach, and narrower columns, so that fewer particles out of reach are tested.
Grid force_grid(const Space& space, float reach, std::size_t particles);

/// Cells as wide as the largest disc. Along each axis they are even in number or just one, so that colours alternate.
Grid collision_grid(const Space& space, float largest_radius, std::size_t particles);

} // namespace motes::gpu
