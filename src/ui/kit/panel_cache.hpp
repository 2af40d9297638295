#pragma once

#include "motes/gl/objects.hpp"

#include <glm/vec2.hpp>

#include <string>

struct ImDrawData;

namespace motes::ui {

/// Renders ImGui's frame into the window.
void render_draw_data(ImDrawData& data);

/// Keeps the pixels of the opaque panel at the window's left while it does not change. A software rasteriser copies
/// them several times faster than it draws them.
class PanelCache {
public:
    /// Renders ImGui's frame into the window, whose first `width` columns the panel covers.
    void render(ImDrawData& data, int width);

private:
    void store(glm::ivec2 size);

    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
    std::string content_; // all that the last frame drew over the panel's columns
    bool is_stored_ = false;
};

} // namespace motes::ui
