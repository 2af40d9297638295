#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The parts of a modal dialog.
namespace motes::ui {

/// Opens it unless it is open, and draws its title. If it returns true, call end_dialog().
bool begin_dialog(std::string_view title, float width);
void end_dialog(bool closes);

/// A field as wide as the dialog. Typing goes to it whenever nothing else is in use.
void dialog_field(std::string_view name, std::string& text);

enum class Answer : std::uint8_t { none, accept, cancel };

/// Cancel and the main button, at the right. Escape cancels, and Enter accepts if `enter_accepts`.
Answer dialog_buttons(std::string_view accept, bool enter_accepts = true);

} // namespace motes::ui
