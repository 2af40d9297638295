#include "tabs.hpp"

namespace motes::ui {

std::vector<Tab> make_tabs(app::App& app, Window& window, Layout& layout, Gallery& gallery, TextureCache& textures) {
    return {
        {"Play", "The controls that matter most, and the presets", make_play_panel(app.world, app.actions, textures)},
        {"Rules", "Who is drawn to whom, and from how far", make_rules_panel(app.world, app.actions, app.notices)},
        {"Particles", "Species, their counts and sizes, and how they start",
         make_particles_panel(app.world, app.actions)},
        {"Physics", "Forces, the world, collisions, the field and time", [&] { draw_physics_panel(app.world); }},
        {"Look", "Style, trails, mesh and colours", [&] { draw_look_panel(app.world, app.viewport.most_triangles()); }},
        {"Discover", "Let Motes search for lively worlds",
         [&] { draw_discover_panel(app.searches, app.world, app.notices, textures); }},
        {"Files", "Save, open and export worlds",
         [&] { draw_files_panel(app.world, app.files, app.saver, app.notices, gallery); }},
        {"Capture", "Screenshots, films and camera moves", make_capture_panel(app.captures, app.notices)},
        {measure_tab_title, "Live plots of energy, clusters and mixing", [&] { draw_measure_panel(app.plots); }},
        {"Settings", "The engine, the timeline's memory and the window",
         [&] { draw_settings_panel(app.settings, app.world, window, layout); }},
    };
}

} // namespace motes::ui
