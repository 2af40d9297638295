#include "shortcuts.hpp"

#include <algorithm>

namespace motes::ui {

const Shortcut* find_shortcut(const Shortcuts& shortcuts, const event::Key& press, bool typing) {
    int modifiers = press.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT | GLFW_MOD_ALT);
    if ((press.modifiers & GLFW_MOD_SUPER) != 0) modifiers |= GLFW_MOD_CONTROL;
    // Some layouts need Shift to type a digit or a full stop.
    if (press.code >= GLFW_KEY_PERIOD && press.code <= GLFW_KEY_9) modifiers &= ~GLFW_MOD_SHIFT;

    const bool is_function_key = press.code >= GLFW_KEY_F1 && press.code <= GLFW_KEY_F12;
    const bool is_chord = (modifiers & GLFW_MOD_CONTROL) != 0 && press.code != GLFW_KEY_Z && press.code != GLFW_KEY_Y;
    if (typing && !is_function_key && !is_chord) return nullptr;
    const auto found = std::ranges::find_if(shortcuts, [&](const Shortcut& shortcut) {
        return shortcut.key == press.code && shortcut.modifiers == modifiers && (shortcut.repeats || !press.repeated);
    });
    return found != shortcuts.end() ? &*found : nullptr;
}

} // namespace motes::ui
