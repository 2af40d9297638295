#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <span>

namespace motes::ui {

/// The primary one comes first. Valid until events are next handled.
inline std::span<GLFWmonitor* const> monitors() {
    int count = 0;
    GLFWmonitor* const* const first = glfwGetMonitors(&count);
    return {first, static_cast<std::size_t>(count)};
}

} // namespace motes::ui
