#pragma once

#include <string>

namespace motes::ui {

/// Lines for a bug report: the monitors, and the OpenGL device that a window gets. It opens one for a moment, and
/// throws if it cannot. It starts and ends GLFW, so no other window or context may exist.
std::string describe_display();

} // namespace motes::ui
