#pragma once

#include "motes/app/viewport.hpp"

namespace motes::app {

/// Edits the scene's camera keys from what the window shows, and previews them.
class CameraPath {
public:
    static constexpr float least_gap = 0.1F; // seconds between two keys

    CameraPath(LiveWorld& world, Viewport& viewport) : world_(world), viewport_(viewport) {}

    [[nodiscard]] const std::vector<CameraKey>& keys() const { return world_.scene().camera; }
    /// The keys that a film is to follow; empty for none.
    [[nodiscard]] std::vector<CameraKey> for_film() const { return films_use_it ? keys() : std::vector<CameraKey>(); }

    void add_key();
    void remove_key(std::size_t index);
    /// Later keys move with it.
    void set_time(std::size_t index, float seconds);
    void set_view(std::size_t index);
    void go_to(std::size_t index) { viewport_.look_at(keys()[index].view); }

    void toggle_preview() { previewed_seconds_ = previewed_seconds_ ? std::nullopt : std::optional(0.0); }
    [[nodiscard]] bool is_previewing() const { return previewed_seconds_.has_value(); }
    /// Once a frame.
    void advance_preview(float seconds);

    bool films_use_it = true;

private:
    [[nodiscard]] View view_for_key(std::size_t index) const;

    LiveWorld& world_;
    Viewport& viewport_;
    std::optional<double> previewed_seconds_;
};

} // namespace motes::app
