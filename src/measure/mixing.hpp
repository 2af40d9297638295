#pragma once

#include "cell_grid.hpp"

namespace motes::measure {

double mixing_of(const CellGrid& grid, const Particles& particles);

} // namespace motes::measure
