#pragma once

#include "panel.hpp"
#include "tools.hpp"

// What frames the world: the side panel, the bars that float over it, and the list of keys.
namespace motes::ui {

float sidebar_width();
void draw_sidebar(Studio& studio, const Panels& panels, double frames_per_second);
void draw_tool_bar(Studio& studio, Tools& tools);
void draw_help(Studio& studio);

/// Pause, undo and the timeline.
class TimeBar {
public:
    /// Returns the height of its top edge.
    float draw(Studio& studio);

private:
    void track(Studio& studio, float width);

    std::optional<std::uint64_t> dragged_to_, sought_; // ticks
    bool resumes_ = false;                             // it was playing when the drag began
};

} // namespace motes::ui
