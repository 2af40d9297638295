#include "actions.hpp"

#include "motes/core/generators.hpp"

#include <algorithm>
#include <cmath>

namespace motes::ui {
namespace {

void toggle_trails(Studio& studio) {
    Trails& trails = studio.world.scene().look.trails;
    trails = trails == Trails::off ? studio.last_trails : Trails::off;
}

void toggle_field(Studio& studio) {
    bool& enabled = studio.world.scene().field.enabled;
    enabled = !enabled;
    studio.notices.say(enabled ? "Mouse field on" : "Mouse field off");
}

void back_out(Studio& studio) {
    if (studio.help_shown)
        studio.help_shown = false;
    else if (studio.viewport.is_following())
        studio.viewport.stop_following();
    else if (studio.window.is_full_screen())
        studio.window.set_full_screen(false);
}

} // namespace

void toggle_pause(Studio& studio) {
    Runner& runner = studio.world.runner();
    runner.set_paused(!runner.paused());
}

void new_matrix(Studio& studio) {
    Scene& scene = studio.world.scene();
    scene.forces.matrix = matrix_generators()[studio.generator].make(scene.species.size(), studio.dice);
}

void respawn(Studio& studio) {
    studio.world.perform(command::Respawn{});
}

void undo(Studio& studio) {
    const std::string& label = studio.world.snapshot().history.undo_label;
    if (studio.world.is_settled()) studio.notices.say(label.empty() ? "Nothing to undo" : "Undone: " + label);
    studio.world.undo();
}

void redo(Studio& studio) {
    const std::string& label = studio.world.snapshot().history.redo_label;
    if (studio.world.is_settled()) studio.notices.say(label.empty() ? "Nothing to redo" : "Redone: " + label);
    studio.world.redo();
}

void add_general_shortcuts(Studio& studio) {
    const auto add = [&](int key, int modifiers, const char* keys, const char* help, void (*action)(Studio&),
                         bool repeats = false) {
        studio.shortcuts.push_back({key, modifiers, keys, help, [&studio, action] { action(studio); }, repeats});
    };
    constexpr int control = GLFW_MOD_CONTROL;
    add(GLFW_KEY_SPACE, 0, "Space", "Pause or play", toggle_pause);
    add(
        GLFW_KEY_PERIOD, 0, ".", "One step", [](Studio& s) { s.world.runner().step_once(); }, true);
    add(GLFW_KEY_M, 0, "M", "New matrix", new_matrix);
    add(GLFW_KEY_R, 0, "R", "Respawn", respawn);
    add(GLFW_KEY_T, 0, "T", "Trails", toggle_trails);
    add(GLFW_KEY_F, 0, "F", "Mouse field", toggle_field);
    add(GLFW_KEY_Z, control, "Ctrl+Z", "Undo", undo, true);
    add(GLFW_KEY_Z, control | GLFW_MOD_SHIFT, "Ctrl+Shift+Z", "Redo", redo, true);
    add(GLFW_KEY_Y, control, "", "", redo, true);
    add(GLFW_KEY_H, 0, "H", "Hide or show the panel", [](Studio& s) { s.panel_shown = !s.panel_shown; });
    add(GLFW_KEY_F1, 0, "F1", "This list", [](Studio& s) { s.help_shown = !s.help_shown; });
    add(GLFW_KEY_F11, 0, "F11", "Full screen", [](Studio& s) { s.window.set_full_screen(!s.window.is_full_screen()); });
    add(GLFW_KEY_Q, control, "Ctrl+Q", "Quit", [](Studio& s) { s.window.close(); });
    add(GLFW_KEY_HOME, 0, "Home", "Fit the whole world", [](Studio& s) { s.viewport.fit(); });
    add(GLFW_KEY_ESCAPE, 0, "Esc", "Stop following", back_out);
}

void steer_by_keys(Studio& studio) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput) return;
    const auto axis = [&](int positive, int negative) {
        const std::bitset<512>& held = studio.gui.input().held;
        return static_cast<float>(held[positive]) - static_cast<float>(held[negative]);
    };
    const float seconds = std::min(io.DeltaTime, 0.1F);
    const glm::vec2 way{axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN)};
    const float closer = axis(GLFW_KEY_EQUAL, GLFW_KEY_MINUS) + axis(GLFW_KEY_KP_ADD, GLFW_KEY_KP_SUBTRACT) +
                         axis(GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN);
    if (way != glm::vec2(0)) studio.viewport.pan(way * px(800) * seconds);
    if (closer != 0) studio.viewport.zoom_about(studio.viewport.middle(), std::exp(2 * closer * seconds));
    if (way != glm::vec2(0) || closer != 0) studio.window.wake();
}

} // namespace motes::ui
