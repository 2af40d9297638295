#pragma once

#include "studio.hpp"

// What both a key and a button do.
namespace motes::ui {

void toggle_pause(Studio& studio);
void new_matrix(Studio& studio);
void respawn(Studio& studio);
void undo(Studio& studio);
void redo(Studio& studio);

void add_general_shortcuts(Studio& studio);
/// The arrows and + and − move the camera for as long as they are held.
void steer_by_keys(Studio& studio);

} // namespace motes::ui
