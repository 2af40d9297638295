#include "grid.hpp"

#include "storage.hpp"

#include "motes/core/assert.hpp"

#include <algorithm>
#include <cmath>

namespace motes::gpu {
namespace {

constexpr double columns_per_reach = 4;

/// Wide enough that rounding never hides a neighbour. It also keeps the cells' numbers exact in a float.
glm::dvec2 with_margin(float distance, const Space& space) {
    return distance * 1.0001 + 1e-6 * glm::dvec2(space.size);
}

Grid fit_grid(const Space& space, glm::dvec2 least_cell, std::size_t particles, bool coloured) {
    const auto most = static_cast<double>(most_cells(particles));
    const glm::dvec2 wanted{std::max(1.0, std::floor(space.size.x / least_cell.x)),
                            std::max(1.0, std::floor(space.size.y / least_cell.y))};
    const double shrink = std::min(1.0, std::sqrt(most / (wanted.x * wanted.y)));
    const double columns = std::clamp(std::floor(wanted.x * shrink), 1.0, most);
    Grid grid{.is_open = space.boundary == Boundary::open};
    grid.table_size = {columns, std::min(wanted.y, std::floor(most / columns))};
    for (int axis = 0; axis < 2; ++axis) {
        int& size = grid.table_size[axis];
        if (coloured) size = size < 4 ? 1 : size / 2 * 2; // two cells would be adjacent twice over
        grid.cells[axis] = static_cast<int>(wanted[axis]) / size * size;
        grid.cells_per_length[axis] = static_cast<float>(grid.cells[axis]) / space.size[axis];
    }
    MOTES_ASSERT(grid.cells.x >= grid.table_size.x && grid.cells.y >= grid.table_size.y);
    return grid;
}

} // namespace

void Grid::set_in(const Kernel& kernel) const {
    kernel.set("cells_per_length", cells_per_length);
    const glm::ivec2 outside = is_open ? (1 << 22) / table_size * table_size : glm::ivec2(0); // all exact in a float
    kernel.set("first_cell", glm::vec2(-outside));
    kernel.set("last_cell", glm::vec2(cells - 1 + outside));
    kernel.set("table_size", table_size);
}

Grid force_grid(const Space& space, float reach, std::size_t particles) {
    const glm::dvec2 search = with_margin(reach, space);
    Grid grid = fit_grid(space, {search.x / columns_per_reach, search.y}, particles, false);
    grid.columns_in_reach =
        static_cast<int>(std::min(std::ceil(search.x * grid.cells.x / space.size.x), columns_per_reach));
    return grid;
}

Grid collision_grid(const Space& space, float largest_radius, std::size_t particles) {
    return fit_grid(space, with_margin(2 * largest_radius, space), particles, true);
}

} // namespace motes::gpu
