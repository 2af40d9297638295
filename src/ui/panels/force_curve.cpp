#include "force_curve.hpp"

#include "kit/widgets.hpp"

#include "motes/core/force_law.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {

void draw_force_curve(const Scene& scene, std::size_t feeler, std::size_t source) {
    const Forces& forces = scene.forces;
    const glm::vec2 corner = ImGui::GetCursorScreenPos();
    const glm::vec2 size{ImGui::GetContentRegionAvail().x, px(92)};
    ImGui::InvisibleButton("curve", size);
    describe("Force curve", "The force against the distance between two particles: a pull above the line, a push below "
                            "it. The faint curve is what the other species feels in return.");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, theme::well, px(6));

    const glm::vec2 origin = corner + glm::vec2(px(9), px(52));
    const glm::vec2 extent{size.x - px(18), -px(30)};
    const double farthest = 1.08 * forces.attraction_radius.greatest();
    const double strongest = std::max({1.0F, forces.matrix.greatest(), -forces.matrix.least()});
    list.AddLine(origin, origin + glm::vec2(extent.x, 0), theme::hovered);
    const auto trace = [&](std::size_t row, std::size_t column, ImU32 color, float thickness) {
        constexpr int points = 160;
        for (int point = 0; point <= points; ++point) {
            const double along = (point + 0.01) / points;
            const double force = pair_force(forces, row, column, along * farthest) / strongest;
            list.PathLineTo(origin + extent * glm::vec2(along, std::clamp(force, -1.2, 1.2)));
        }
        list.PathStroke(color, 0, thickness);
    };
    if (feeler != source) trace(source, feeler, packed(scene.species[source].color, 110), px(1));
    trace(feeler, source, packed(scene.species[feeler].color), px(2));

    const float feeling = forces.matrix.at(feeler, source);
    const char* const verb = feeling > 0 ? "is drawn to" : feeling < 0 ? "flees" : "ignores";
    ImGui::PushFont(Gui::current().fonts().small);
    draw_label(corner + glm::vec2(px(9), px(4)), extent.x,
               fmt::format("{} {} {}: {}", scene.species[feeler].name, verb,
                           feeler == source ? "its own kind" : scene.species[source].name, number_text(feeling)));
    const std::string radii =
        fmt::format("at distances from {} to {}", number_text(forces.repulsion_radius.at(feeler, source)),
                    number_text(forces.attraction_radius.at(feeler, source)));
    draw_label(corner + size - text_size(radii) - glm::vec2(px(9), px(4)), extent.x, radii, theme::faint);
    ImGui::PopFont();
}

} // namespace motes::ui
