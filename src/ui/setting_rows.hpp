#pragma once

#include "kit/rows.hpp"
#include "live_world.hpp"

#include <initializer_list>

// Rows made from the parameter table, which edit the running world and reset to how it was opened.
namespace motes::ui {

void setting_row(LiveWorld& world, std::string_view key);
void setting_rows(LiveWorld& world, std::initializer_list<std::string_view> keys);
void species_row(LiveWorld& world, std::size_t species, std::string_view key);
/// What a species' rows reset to.
Species species_as_opened(LiveWorld& world, std::size_t species);

/// The slider's range in the units of the world as it was opened, widened to take in `usual`.
NumberScale scale_of(const ParameterInfo& parameter, const LiveWorld& world, double usual);

} // namespace motes::ui
