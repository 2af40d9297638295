#pragma once

#include "motes/app/live_world.hpp"

namespace motes::app {

/// Draws and erases walls. Points and lengths are the world's.
class WallTool {
public:
    enum class Mode : std::uint8_t { freehand, straight, erase };
    static constexpr float usual_thickness = 8;
    static constexpr float eraser_radius = 18; // pixels at 100%

    explicit WallTool(LiveWorld& world) : world_(world) {}

    /// `pixel` is the length in the world of one pixel at 100% scale.
    void begin(glm::vec2 point, float pixel);
    /// A straight wall that is nearly level or upright is made exactly so.
    void drag(glm::vec2 point, float pixel, bool keeps_straight);

    Mode mode = Mode::freehand;
    float thickness = usual_thickness; // pixels at 100%

private:
    void erase_along(glm::vec2 from, glm::vec2 to, float pixel);

    LiveWorld& world_;
    glm::vec2 last_{0, 0};
    glm::vec2 shift_{0, 0};          // to the copy of a wrapping world that walls belong to
    std::optional<std::size_t> row_; // of the wall being drawn
};

} // namespace motes::app
