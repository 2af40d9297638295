#pragma once

#include "cell_grid.hpp"

namespace motes::measure {

/// Which cluster each cell of a grid belongs to.
struct CellClusters {
    static constexpr std::uint32_t none = ~0U;
    std::vector<std::uint32_t> label; // for each cell: an index into `sizes`, or `none`
    std::vector<glm::vec3> shift;     // for each cell: the move across the seam that joins it to its cluster
    std::vector<std::size_t> sizes;   // in particles
};

CellClusters label_cells(const CellGrid& grid, float crowd_threshold);

} // namespace motes::measure
