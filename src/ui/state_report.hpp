#pragma once

#include "studio.hpp"

namespace motes::ui {

/// Tells the probe the running world's settings, by their keys, and the state of the window.
void report_state(Studio& studio);

} // namespace motes::ui
