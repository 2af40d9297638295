#pragma once

#include "gallery.hpp"
#include "kit/gui.hpp"
#include "layout.hpp"

#include "motes/app/app.hpp"

namespace motes::ui {

/// A tab of the side panel.
struct Tab {
    std::string_view title, help;
    /// In a scrolling column about 330 wide at 100%. Wrap what may fail in Notices::attempt().
    std::function<void()> draw;
};

constexpr std::string_view measure_tab_title = "Measure";

/// In their order.
std::vector<Tab> make_tabs(app::App& app, Window& window, Layout& layout, Gallery& gallery, TextureCache& textures);

// Each is in the file of its name. One that keeps state between frames is made, and the others are only drawn.
std::function<void()> make_play_panel(app::LiveWorld& world, app::Actions& actions, TextureCache& textures);
std::function<void()> make_rules_panel(app::LiveWorld& world, app::Actions& actions, app::Notices& notices);
std::function<void()> make_particles_panel(app::LiveWorld& world, app::Actions& actions);
std::function<void()> make_capture_panel(app::Captures& captures, app::Notices& notices);
void draw_physics_panel(app::LiveWorld& world);
void draw_look_panel(app::LiveWorld& world, std::size_t most_triangles);
void draw_discover_panel(app::Searches& searches, const app::LiveWorld& world, app::Notices& notices,
                         TextureCache& textures);
void draw_files_panel(app::LiveWorld& world, app::Files& files, app::Saver& saver, app::Notices& notices,
                      Gallery& gallery);
void draw_measure_panel(const app::Plots& plots);
void draw_settings_panel(app::Settings& settings, const app::LiveWorld& world, Window& window, Layout& layout);

} // namespace motes::ui
