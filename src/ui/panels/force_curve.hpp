#pragma once

#include "motes/core/scene.hpp"

namespace motes::ui {

/// The force that one species feels from another against their distance, with the other's answer behind it.
void draw_force_curve(const Scene& scene, std::size_t feeler, std::size_t source);

} // namespace motes::ui
