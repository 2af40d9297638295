#include "motes/ui/display_info.hpp"

#include "kit/glfw.hpp"
#include "kit/window.hpp"

#include <fmt/format.h>

namespace motes::ui {

std::string describe_display() {
    const Window window({0, 0});
    std::string text = fmt::format("GLFW {}", glfwGetVersionString());
    for (GLFWmonitor* monitor : monitors()) {
        float scale = 1;
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor))
            text += fmt::format("\n{}: {}x{}, {} Hz, scale {:.0f}%", glfwGetMonitorName(monitor), mode->width,
                                mode->height, mode->refreshRate, 100 * scale);
    }
    return text + "\nA window draws on " + gl::current_device().name;
}

} // namespace motes::ui
