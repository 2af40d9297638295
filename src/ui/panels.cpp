#include "panel.hpp"

namespace motes::ui {

// Each is defined in the file or folder of its name.
std::unique_ptr<Panel> make_play_panel(Studio& studio);
std::unique_ptr<Panel> make_rules_panel(Studio& studio);
std::unique_ptr<Panel> make_particles_panel(Studio& studio);
std::unique_ptr<Panel> make_physics_panel(Studio& studio);
std::unique_ptr<Panel> make_look_panel(Studio& studio);
std::unique_ptr<Panel> make_discover_panel(Studio& studio);
std::unique_ptr<Panel> make_files_panel(Studio& studio);
std::unique_ptr<Panel> make_capture_panel(Studio& studio);
std::unique_ptr<Panel> make_measure_panel(Studio& studio);
std::unique_ptr<Panel> make_settings_panel(Studio& studio);

Panels make_panels(Studio& studio) {
    Panels panels;
    panels.push_back(make_play_panel(studio));
    panels.push_back(make_rules_panel(studio));
    panels.push_back(make_particles_panel(studio));
    panels.push_back(make_physics_panel(studio));
    panels.push_back(make_look_panel(studio));
    panels.push_back(make_discover_panel(studio));
    panels.push_back(make_files_panel(studio));
    panels.push_back(make_capture_panel(studio));
    panels.push_back(make_measure_panel(studio));
    panels.push_back(make_settings_panel(studio));
    return panels;
}

} // namespace motes::ui
