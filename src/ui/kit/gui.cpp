#include "gui.hpp"

#include "motes/gl/driver_lock.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <utility>

namespace motes::ui {
namespace {

void connect_clipboard(Window& window) {
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_ClipboardUserData = &window;
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        return static_cast<Window*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->clipboard();
    };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
        static_cast<Window*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->set_clipboard(text);
    };
#else
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = &window;
    io.GetClipboardTextFn = [](void* owner) { return static_cast<Window*>(owner)->clipboard(); };
    io.SetClipboardTextFn = [](void* owner, const char* text) { static_cast<Window*>(owner)->set_clipboard(text); };
#endif
}

} // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // a blink would keep an idle window drawing
    connect_clipboard(window);
    prepare_imgui_input();
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(float scale, float seconds_since_last) {
    const gl::DriverLock driver_lock;
    if (scale != scale_) {
        // Only the texture: ImGui 1.86 draws nothing after all its device objects have been made again.
        const bool has_texture = std::exchange(scale_, scale) != 0;
        if (has_texture) ImGui_ImplOpenGL3_DestroyFontsTexture();
        fonts_ = apply_theme(scale);
        if (has_texture) ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = glm::vec2(window_.pixels());
    io.DeltaTime = std::max(seconds_since_last, 1e-4F);
    io.MouseDragThreshold = px(4);
    feed_imgui(window_.events(), input_);
    cursor = Cursor::arrow;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    const gl::DriverLock driver_lock;
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    window_.set_cursor(ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput ? Cursor::text : cursor);
}

} // namespace motes::ui
