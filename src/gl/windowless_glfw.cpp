// The windowless context on Windows and macOS, which have no EGL: that of a window that is never shown.
#if defined(_WIN32) || defined(__APPLE__)

#include "motes/gl/context.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdexcept>

namespace motes::gl {
namespace {

class HiddenWindow final : public Context {
public:
    explicit HiddenWindow(GLFWwindow* window) : window_(window) {}
    // GLFW stays initialised, since there may be other windows.
    ~HiddenWindow() override { glfwDestroyWindow(window_); }

    void make_current() override { glfwMakeContextCurrent(window_); }
    void release() override { glfwMakeContextCurrent(nullptr); }

private:
    GLFWwindow* window_;
};

/// With OpenGL 4.3 or else 3.3, and with reset notification if the driver allows. Null if it has neither version.
GLFWwindow* open_hidden_window() {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS has no other kind
    for (const int major : {4, 3}) {
        for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
            glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
            glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
            if (GLFWwindow* window = glfwCreateWindow(1, 1, "Motes", nullptr, nullptr)) return window;
        }
    }
    return nullptr;
}

} // namespace

std::unique_ptr<Context> make_windowless_context() {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE); // the command line's paths are relative to where it was run
    GLFWwindow* const window = glfwInit() == GLFW_TRUE ? open_hidden_window() : nullptr;
    if (window == nullptr) throw std::runtime_error("no OpenGL 3.3 device was found. Install a graphics driver.");
    std::unique_ptr<Context> context = std::make_unique<HiddenWindow>(window);
    context->make_current();
    load_functions(glfwGetProcAddress);
    return context;
}

} // namespace motes::gl

#endif
