#include "chrome.hpp"

#include "kit/rows.hpp"
#include "kit/widgets.hpp"

#include <fmt/format.h>

namespace motes::ui {
namespace {

using app::all_tools;
using app::Tool;
using app::Tools;

Icon icon_of(const Tool& tool) {
    // In the order of BrushKind. A brush beyond these gets a plain icon.
    constexpr std::array brushes{icon::add,   icon::erase, icon::move,   icon::attract,
                                 icon::repel, icon::stir,  icon::repaint};
    const auto brush = static_cast<std::size_t>(tool.brush);
    switch (tool.kind) {
    case Tool::Kind::pan: return icon::pointer;
    case Tool::Kind::copy: return icon::copy;
    case Tool::Kind::stamp: return icon::stamp;
    default: return brush < brushes.size() ? brushes[brush] : icon::brush;
    }
}

void tool_button(Tools& tools, std::size_t index, float side) {
    const Tool& tool = all_tools()[index];
    const std::string help = fmt::format("{} ({})\n{}\nRight-click here to put it on the right button.", tool.name,
                                         (index + 1) % 10, tool.help);
    if (icon_button(icon_of(tool), fmt::format("tool.{}", tool.name), help, tools.on_button[0] == index, side))
        tools.on_button[0] = index;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) tools.on_button[1] = index;
    if (tools.on_button[1] != index) return;
    const glm::vec2 corner = ImGui::GetItemRectMax();
    ImGui::PushFont(Gui::current().fonts().small);
    draw_label(corner - glm::vec2(px(7), px(12)), px(20), "R", theme::warm);
    ImGui::PopFont();
}

void brush_options(Tools& tools, const Scene& scene) {
    number_row({"Brush size", "The brush's radius on screen. Ctrl and the wheel change it too."}, tools.radius,
               Tools::usual_radius, {{5, 400}, {2, 1000}, true, true});
    number_row({"Brush strength", "How hard it pushes, or how thickly it sprays."}, tools.strength, 1,
               {{0.1, 10}, {0.001, 1000}, true});
    std::vector<std::string_view> names{"all species"};
    for (const Species& species : scene.species) names.emplace_back(species.name);
    std::size_t index = tools.species && *tools.species + 1 < names.size() ? *tools.species + 1 : 0;
    if (choice_row({"Works on", "The species that a brush touches, adds or paints."}, index, 0, names))
        tools.species = index == 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(index - 1));
}

} // namespace

void draw_tool_bar(Tools& tools, app::Viewport& viewport, const Scene& scene) {
    const float side = px(32);
    const glm::vec2 top{viewport.middle().x, px(12)};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(5), px(5)});
    begin_floating("tools", top, {0.5F, 0});
    ImGui::PopStyleVar();
    for (std::size_t index = 0; index < all_tools().size(); ++index) {
        tool_button(tools, index, side);
        ImGui::SameLine(0, px(1));
    }
    const glm::vec2 rule = glm::vec2(ImGui::GetCursorScreenPos()) + glm::vec2(px(4), px(6));
    ImGui::GetWindowDrawList()->AddRectFilled(rule, rule + glm::vec2(px(1), side - px(12)), theme::hovered);
    ImGui::SameLine(0, px(10));
    if (icon_button(icon::sliders, "Brush", "The brush's size, strength and species", ImGui::IsPopupOpen("brush"),
                    side))
        ImGui::OpenPopup("brush");
    ImGui::SameLine(0, px(1));
    if (icon_button(icon::fit, "Fit", "Fit the whole world (Home)", false, side)) viewport.fit();

    ImGui::SetNextWindowPos(top + glm::vec2(0, ImGui::GetWindowHeight() + px(6)), ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({px(360), 0});
    if (ImGui::BeginPopup("brush", ImGuiWindowFlags_NoMove)) {
        brush_options(tools, scene);
        ImGui::EndPopup();
    }
    ImGui::End();
}

} // namespace motes::ui
