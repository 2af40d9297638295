#pragma once

#include "kit/gui.hpp"
#include "motes/io/preferences.hpp"
#include "shortcuts.hpp"
#include "viewport.hpp"

#include "motes/ui/app.hpp"

namespace motes::ui {

using io::Preferences;

/// All that the panels and tools share. Only the window's thread may use it, but for Window::wake().
struct Studio {
    explicit Studio(Launch launch);

    /// Shows a preset, a file or a find in place of the running world, with its notes. Undo goes back.
    void open(io::Document document);
    /// At the start of each turn.
    void refresh();

    Preferences preferences;
    Notices notices;
    Window window;
    Gui gui;
    LiveWorld world;
    Viewport viewport;
    Shortcuts shortcuts;
    Random dice; // for choices that the user leaves to chance

    const bool source_given; // the command line named what to open
    const std::filesystem::path capture_folder;
    const int threads; // 0 for every core

    std::string tab;
    bool panel_shown = true, help_shown = false;
    float wanted_scale;                // 0 for the system's
    std::size_t generator = 0;         // the kind of matrix that M makes
    Trails last_trails = Trails::keep; // the kind that T turns on
    glm::vec2 uncovered_corner{0, 0};  // the top left of what the panel leaves to the world, in pixels

private:
    std::optional<View> opening_view_;
};

} // namespace motes::ui
