#pragma once

#include "imgui.hpp"

#include "motes/core/image.hpp"
#include "motes/gl/objects.hpp"

namespace motes::ui {

/// A picture for ImGui to draw. Keep it until the end of the last frame that shows it.
class Texture {
public:
    explicit Texture(const Image& image);

    [[nodiscard]] ImTextureID id() const { return texture_id(texture_.name()); }
    [[nodiscard]] glm::vec2 size() const { return size_; }

private:
    gl::Texture texture_;
    glm::vec2 size_;
};

} // namespace motes::ui
