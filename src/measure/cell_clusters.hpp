#pragma once

#include "cell_grid.hpp"

namespace motes::measure {

/// Which cluster each cell of a grid belongs to.
struct CellClusters {
    static constexpr std::uint32_t none = ~0U;
    std::vector<std::uint32_t> label; // for each cell: an index into `sizes`, or `none`
    std::vector<glm::vec2> shift;     // for each cell: what puts its cluster in one piece
    std::vector<std::size_t> sizes;   // in particles
};

CellClusters label_cells(const CellGrid& grid, float crowd);

} // namespace motes::measure
