#include "chrome.hpp"

#include "kit/widgets.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>

namespace motes::ui {
namespace {

void draw_title(Layout& layout, std::string_view name, app::Notices& notices) {
    const glm::vec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x - 2 * px(28) - px(2);
    ImGui::PushFont(Gui::current().fonts().title);
    draw_label(corner + glm::vec2(0, px(2)), width, "Motes");
    const float taken = text_size("Motes").x + px(10);
    ImGui::PopFont();
    draw_label(corner + glm::vec2(taken, px(7)), width - taken, name, theme::faint);
    ImGui::Dummy({width, px(28)});
    ImGui::SameLine(0, 0);
    if (icon_button(icon::help, "Help", "Keys and mouse (F1)", layout.help_shown, px(28)))
        layout.help_shown = !layout.help_shown;
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::sidebar, "Hide", "Hide the panel and the bars (H)", false, px(28))) {
        layout.panel_shown = false;
        notices.say("Press H to show the panel.");
    }
}

void draw_tabs(Layout& layout, std::span<const Tab> tabs) {
    constexpr int in_a_row = 5;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(3)});
    ImGui::PushFont(Gui::current().fonts().small);
    const float width = share_of_line(in_a_row);
    for (std::size_t index = 0; index < tabs.size(); ++index) {
        const Tab& tab = tabs[index];
        if (index % in_a_row != 0) ImGui::SameLine();
        if (button(tab.title, tab.help, width, tab.title == layout.tab)) layout.tab = tab.title;
        mark(fmt::format("tab.{}", tab.title));
    }
    ImGui::PopFont();
    ImGui::PopStyleVar();
}

void draw_status(app::LiveWorld& world, double frames_per_second) {
    const Snapshot& snapshot = world.snapshot();
    const double steps = snapshot.pace.steps_per_second;
    const std::string pace = world.runner().paused() ? "paused"
                                                     : fmt::format("{:.0f} frames/s  ·  {:.{}f} steps/s",
                                                                   frames_per_second, steps, steps < 10 ? 1 : 0);
    ImGui::PushFont(Gui::current().fonts().small);
    const glm::vec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    draw_label(corner, width, fmt::format("{} particles  ·  {}", with_commas(snapshot.frame->count), pace),
               theme::faint);
    ImGui::InvisibleButton("status", {width, ImGui::GetFontSize()});
    ImGui::PopFont();
    tooltip(fmt::format("Step {}\n{}", with_commas(snapshot.state.step), snapshot.engine));
}

} // namespace

float sidebar_width() {
    return px(360);
}

void draw_sidebar(Layout& layout, std::span<const Tab> tabs, app::LiveWorld& world, app::Notices& notices,
                  double frames_per_second) {
    auto open = std::ranges::find(tabs, layout.tab, &Tab::title);
    if (open == tabs.end()) open = tabs.begin();
    layout.tab = open->title;

    const glm::vec2 size{sidebar_width(), ImGui::GetIO().DisplaySize.y};
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("sidebar", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    draw_title(layout, world.scene().name, notices);
    draw_tabs(layout, tabs);

    // The scroll bar lies in the margin, so that the rows are as wide with it as without.
    const ImGuiStyle& style = ImGui::GetStyle();
    const float top = ImGui::GetCursorPosY() + px(8);
    const float bottom = size.y - px(30);
    ImGui::SetCursorPosY(top);
    const glm::vec2 column{size.x - 2 * style.WindowPadding.x + style.ScrollbarSize + px(2), bottom - top - px(1)};
    ImGui::BeginChild(layout.tab.c_str(), glm::max(column, glm::vec2(1)));
    ImGuiWindow& child = *ImGui::GetCurrentWindow();
    child.ContentRegionRect.Max.x = child.WorkRect.Max.x = size.x - style.WindowPadding.x;
    open->draw();
    ImGui::Dummy({0, px(4)});
    ImGui::EndChild();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRectFullScreen();
    list.AddRectFilled({0, bottom}, {size.x, bottom + px(1)}, theme::line);
    list.AddRectFilled({size.x - px(1), 0}, size, theme::line);
    list.PopClipRect();
    ImGui::SetCursorPosY(bottom + px(8));
    draw_status(world, frames_per_second);
    ImGui::End();
}

} // namespace motes::ui
