#pragma once

// Dear ImGui, with conversions to and from GLM, and with the differences between its versions from 1.86 on.
#include <glm/vec2.hpp>

// clang-format off
#define IM_VEC2_CLASS_EXTRA \
    ImVec2(glm::vec2 vector) : x(vector.x), y(vector.y) {} \
    operator glm::vec2() const { return {x, y}; }
// clang-format on

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cstdint>

namespace motes::ui {

/// Keeps the wheel over the last item from also scrolling its window.
inline void claim_wheel() {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
    ImGui::SetItemUsingMouseWheel();
#endif
}

inline ImTextureID texture_id(unsigned name) {
    return (ImTextureID) static_cast<std::uintptr_t>(name); // NOLINT(performance-no-int-to-ptr): its type varies
}

} // namespace motes::ui
