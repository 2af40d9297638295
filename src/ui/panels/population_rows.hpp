#pragma once

#include "live_world.hpp"

namespace motes::ui {

/// Scales the population and the world together.
void population_row(LiveWorld& world);
void species_count_row(LiveWorld& world);

} // namespace motes::ui
