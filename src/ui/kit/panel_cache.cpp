#include "panel_cache.hpp"

#include "imgui.hpp"

#include "motes/gl/driver_lock.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <utility>

namespace motes::ui {
namespace {

std::string content_over(const ImDrawData& data, glm::ivec2 size) {
    std::string content(reinterpret_cast<const char*>(&size), sizeof size);
    const auto append = [&](const auto& buffer) {
        content.append(reinterpret_cast<const char*>(buffer.Data), buffer.size_in_bytes());
    };
    const auto is_over = [&](const ImDrawVert& vertex) { return vertex.pos.x < static_cast<float>(size.x); };
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        if (std::ranges::none_of(list.VtxBuffer, is_over)) continue;
        append(list.CmdBuffer);
        append(list.IdxBuffer);
        append(list.VtxBuffer);
    }
    return content;
}

void copy_pixels(GLuint from, GLuint to, glm::ivec2 size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

} // namespace

void render_draw_data(ImDrawData& data) {
    const gl::DriverLock driver_lock; // the backend loads OpenGL by itself, so its calls take no lock
    ImGui_ImplOpenGL3_RenderDrawData(&data);
}

void PanelCache::render(ImDrawData& data, int width) {
    const glm::ivec2 size(width, data.DisplaySize.y);
    std::string content = content_over(data, size);
    const bool is_same = content == content_;
    content_ = std::move(content);
    if (is_same && is_stored_) {
        copy_pixels(framebuffer_.name(), 0, size);
        for (int index = 0; index < data.CmdListsCount; ++index)
            for (ImDrawCmd& command : data.CmdLists[index]->CmdBuffer)
                command.ClipRect.x = std::max(command.ClipRect.x, static_cast<float>(width));
    }
    render_draw_data(data);
    if (is_same && !is_stored_) store(size); // only once it has stayed the same for a frame
    is_stored_ = is_same;
}

void PanelCache::store(glm::ivec2 size) {
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    copy_pixels(0, framebuffer_.name(), size);
}

} // namespace motes::ui
