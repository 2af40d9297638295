#include "motes/app/camera_path.hpp"

#include "motes/capture/camera_moves.hpp"
#include "motes/core/geometry.hpp"

namespace motes::app {

/// The window's, moved by whole periods of a tiled world so that the camera takes the short way from the key before.
View CameraPath::view_for_key(std::size_t index) const {
    const Scene& scene = world_.scene();
    const View view = viewport_.goal();
    if (index == 0 || !scene.look.tile) return view;
    const glm::vec3 before = keys()[index - 1].view.center;
    return {before + offset(scene.space, before, view.center), view.zoom, view.yaw, view.pitch};
}

void CameraPath::add_key() {
    constexpr float usual_gap = 3; // seconds
    const CameraKey key{keys().empty() ? 0 : keys().back().time + usual_gap, view_for_key(keys().size())};
    world_.change([&](Scene& scene) { scene.camera.push_back(key); });
}

void CameraPath::remove_key(std::size_t index) {
    world_.change([&](Scene& scene) { scene.camera.erase(scene.camera.begin() + static_cast<std::ptrdiff_t>(index)); });
}

void CameraPath::set_time(std::size_t index, float seconds) {
    const float before = keys()[index].time;
    world_.change([&](Scene& scene) {
        for (CameraKey& key : std::span(scene.camera).subspan(index)) key.time = seconds + (key.time - before);
    });
}

void CameraPath::set_view(std::size_t index) {
    world_.change([&](Scene& scene) { scene.camera[index].view = view_for_key(index); });
}

void CameraPath::advance_preview(float seconds) {
    if (!previewed_seconds_) return;
    if (!keys().empty()) viewport_.look_at(capture::view_along(keys(), *previewed_seconds_), false);
    if (keys().empty() || *previewed_seconds_ > keys().back().time) return previewed_seconds_.reset();
    *previewed_seconds_ += seconds;
}

} // namespace motes::app
