#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace motes::ui {

struct Studio;

/// A tab of the side panel, listed in panels.cpp. What a member throws is shown as a warning, but draw() and
/// draw_overlay() must not throw between a Begin and its End: wrap what may fail in Notices::attempt().
class Panel {
public:
    Panel() = default;
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    virtual ~Panel() = default;

    [[nodiscard]] virtual std::string_view title() const = 0;
    [[nodiscard]] virtual std::string_view help() const = 0;

    /// While its tab is open, in a scrolling column about 330 wide at 100%.
    virtual void draw() = 0;
    /// In every frame, whichever tab is open: dialogs and badges.
    virtual void draw_overlay() {}
    /// Outside any frame, several times a second even when nothing is drawn. Window::wake() asks for a frame.
    virtual void update() {}
    /// Files that were dropped on the window.
    virtual void drop(std::span<const std::filesystem::path> /*files*/) {}
    /// The window is closing, and the world is still there.
    virtual void quit() {}
};

using Panels = std::vector<std::unique_ptr<Panel>>;

/// In the order of their tabs.
Panels make_panels(Studio& studio);

} // namespace motes::ui
