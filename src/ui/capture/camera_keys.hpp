#pragma once

#include "studio.hpp"

namespace motes::ui {

/// The rows that edit the scene's camera keys, and their preview.
class CameraKeys {
public:
    explicit CameraKeys(Studio& studio) : studio_(studio) {}

    void draw();
    /// In every frame.
    void steer_preview();
    /// The keys that a film is to follow; empty for none.
    [[nodiscard]] std::vector<CameraKey> for_film() const;

private:
    void draw_key(std::size_t index);
    void add_key();
    [[nodiscard]] View view_for_key(std::size_t index) const;

    Studio& studio_;
    std::vector<CameraKey> keys_; // as they are being edited
    bool is_unsent_ = false;
    bool films_use_them_ = true;
    std::optional<double> preview_began_; // on ImGui's clock
};

} // namespace motes::ui
