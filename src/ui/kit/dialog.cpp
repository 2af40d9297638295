#include "dialog.hpp"

#include "glfw.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace motes::ui {
namespace {

bool was_pressed(int code) {
    return std::ranges::any_of(Gui::current().input().presses,
                               [code](const event::Key& press) { return press.code == code && !press.repeated; });
}

} // namespace

bool begin_dialog(std::string_view title, float width) {
    const std::string id(title);
    const glm::vec2 display = ImGui::GetIO().DisplaySize;
    if (!ImGui::IsPopupOpen(id.c_str())) ImGui::OpenPopup(id.c_str());
    ImGui::SetNextWindowPos(0.5F * display, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(width, display.x - px(16)), 0});
    if (!ImGui::BeginPopupModal(id.c_str(), nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
        return false;
    Gui::current().probe.report("dialog", title);
    heading(title);
    return true;
}

void end_dialog(bool closes) {
    if (closes) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void dialog_field(std::string_view name, std::string& text) {
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        // After a click in a child window, ImGui 1.90 passes over SetKeyboardFocusHere().
        ImGui::GetCurrentContext()->NavNextActivateId = ImGui::GetID("##field");
        ImGui::GetCurrentContext()->NavNextActivateFlags = ImGuiActivateFlags_PreferInput;
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::InputTextWithHint("##field", std::string(name).c_str(), &text);
    mark(name);
    if (ImGui::IsItemActive()) Gui::current().probe.report("dialog.typed", text);
}

Answer dialog_buttons(std::string_view accept, bool enter_accepts) {
    const float width = px(96);
    ImGui::Dummy({0, px(2)});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 2 * width -
                         ImGui::GetStyle().ItemSpacing.x);
    const bool cancelled = button("Cancel", "Esc", width) || was_pressed(GLFW_KEY_ESCAPE);
    ImGui::SameLine();
    const bool accepted = button(accept, enter_accepts ? "Enter" : "", width, true) ||
                          (enter_accepts && (was_pressed(GLFW_KEY_ENTER) || was_pressed(GLFW_KEY_KP_ENTER)));
    return cancelled ? Answer::cancel : accepted ? Answer::accept : Answer::none;
}

} // namespace motes::ui
