#include "camera_keys.hpp"

#include "kit/rows.hpp"
#include "kit/widgets.hpp"

#include "motes/capture/camera_moves.hpp"
#include "motes/core/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {
namespace {

constexpr float usual_key_gap = 3;    // seconds
constexpr float least_key_gap = 0.1F; // seconds

} // namespace

void CameraKeys::draw() {
    LiveWorld& world = studio_.world;
    if (!is_unsent_ && world.is_settled()) keys_ = world.snapshot().scene.camera;
    heading("Camera moves");
    const float half = share_of_line(2);
    if (button("Add a key", "Adds what the window shows now as the camera's next stop.", half)) add_key();
    ImGui::SameLine();
    ImGui::BeginDisabled(keys_.size() < 2);
    if (button("Preview", "Flies the window's camera through the keys.", half, preview_began_.has_value()))
        preview_began_ = preview_began_ ? std::nullopt : std::optional(ImGui::GetTime());
    ImGui::EndDisabled();
    if (keys_.empty())
        note("A film eases from key to key. With none, it sees what the window sees, and follows what it follows.");
    else
        toggle_row({"Use in films", "Films follow the keys in place of the window's camera."}, films_use_them_, true);
    for (std::size_t index = 0; index < keys_.size(); ++index) draw_key(index);

    if (!is_unsent_ || ImGui::IsAnyItemActive()) return;
    is_unsent_ = false;
    world.perform(command::SetCamera{keys_});
}

void CameraKeys::draw_key(std::size_t index) {
    const std::string name = fmt::format("Key {}", index + 1);
    CameraKey& key = keys_[index];
    ImGui::PushID(static_cast<int>(index));
    const float earliest = index == 0 ? 0 : keys_[index - 1].time + least_key_gap;
    const float before = key.time;
    const NumberScale seconds{{earliest, earliest + 20}, {earliest, 1e5}};
    if (number_row({name + ", s", "When the camera gets here. Later keys move with it."}, key.time, before, seconds)) {
        for (std::size_t later = index + 1; later < keys_.size(); ++later) keys_[later].time += key.time - before;
        is_unsent_ = true;
    }
    const float third = share_of_line(3);
    if (button("Go there", fmt::format("Shows this key's view, at zoom {}.", number_text(key.view.zoom)), third))
        studio_.viewport.look_at(key.view);
    ImGui::SameLine();
    if (button("Set here", "Gives this key what the window shows now.", third)) {
        key.view = view_for_key(index);
        is_unsent_ = true;
    }
    ImGui::SameLine();
    if (button("Remove", "Removes this key.", third)) {
        keys_.erase(keys_.begin() + static_cast<std::ptrdiff_t>(index));
        is_unsent_ = true;
    }
    ImGui::PopID();
}

/// The window's, moved by whole periods of a tiled world so that the camera takes the short way from the key before.
View CameraKeys::view_for_key(std::size_t index) const {
    const Scene& scene = studio_.world.scene();
    const View view = studio_.viewport.goal();
    if (index == 0 || !scene.look.tile) return view;
    const glm::vec2 before = keys_[index - 1].view.center;
    return {before + offset(scene.space, before, view.center), view.zoom};
}

void CameraKeys::add_key() {
    keys_.push_back({keys_.empty() ? 0 : keys_.back().time + usual_key_gap, view_for_key(keys_.size())});
    is_unsent_ = true;
}

void CameraKeys::steer_preview() {
    if (!preview_began_) return;
    const double seconds = ImGui::GetTime() - *preview_began_;
    if (!keys_.empty()) studio_.viewport.look_at(capture::view_along(keys_, seconds), false);
    if (keys_.empty() || seconds > keys_.back().time) preview_began_.reset();
    studio_.window.wake();
}

std::vector<CameraKey> CameraKeys::for_film() const {
    return films_use_them_ ? studio_.world.snapshot().scene.camera : std::vector<CameraKey>();
}

} // namespace motes::ui
