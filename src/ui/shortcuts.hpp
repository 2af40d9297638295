#pragma once

#include "kit/events.hpp"
#include "kit/glfw.hpp"

#include <functional>
#include <string>

namespace motes::ui {

struct Shortcut {
    int key;           // GLFW_KEY_S
    int modifiers = 0; // GLFW_MOD_CONTROL, which on macOS is Command too, and GLFW_MOD_SHIFT
    std::string keys;  // for the list under F1: "Ctrl+S". One with none is left out of the list
    std::string help;
    std::function<void()> action; // what it throws is shown as a warning
    bool repeats = false;
};

using Shortcuts = std::vector<Shortcut>;

/// Null if there is none. While the user is typing, only the keys that a text field has no use for count.
const Shortcut* find_shortcut(const Shortcuts& shortcuts, const event::Key& press, bool typing);

} // namespace motes::ui
