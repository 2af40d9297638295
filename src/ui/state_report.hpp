#pragma once

#include "kit/gui.hpp"
#include "layout.hpp"

#include "motes/app/app.hpp"

namespace motes::ui {

/// Tells the probe the running world's settings, by their keys, and the state of the window.
void report_state(Gui& gui, Window& window, const Layout& layout, app::App& app);

} // namespace motes::ui
