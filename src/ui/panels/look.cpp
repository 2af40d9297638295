#include "kit/widgets.hpp"
#include "setting_rows.hpp"
#include "tabs.hpp"

#include "motes/core/palettes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {
namespace {

bool has_palette(const Scene& scene, const Palette& palette) {
    return std::ranges::equal(scene.species, species_colors(palette, scene.species.size(), scene.look.background), {},
                              &Species::color);
}

void palette_button(app::LiveWorld& world, const Palette& palette, float width) {
    const glm::vec2 corner = ImGui::GetCursorScreenPos();
    const glm::vec2 size{width, px(40)};
    const std::string name(palette.name);
    if (ImGui::InvisibleButton(name.c_str(), size)) world.change([&](Scene& scene) { recolor(scene, palette); });
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 resting = ImGui::IsItemHovered() ? theme::hovered : theme::control;
    list.AddRectFilled(corner, corner + size, has_palette(world.scene(), palette) ? theme::chosen : resting, px(5));
    constexpr std::size_t dots = 6;
    for (std::size_t dot = 0; dot < dots; ++dot) {
        const float x = px(13) + (width - px(26)) * static_cast<float>(dot) / (dots - 1);
        list.AddCircleFilled(corner + glm::vec2(x, px(28)), px(6), packed(palette_color(palette, dot, dots)));
    }
    ImGui::PushFont(Gui::current().fonts().small);
    draw_label(corner + glm::vec2(px(7), px(4)), width - px(10), name + (palette.color_blind_safe ? " *" : ""));
    ImGui::PopFont();
    describe(name, fmt::format("Gives every species a colour from {}.", name));
}

void draw_color_reset(app::LiveWorld& world) {
    std::vector<Assignment> resets;
    for (std::size_t index = 0; index < world.scene().species.size(); ++index)
        if (const Color opened = species_as_opened(world, index).color; opened != world.scene().species[index].color)
            resets.push_back({path_to("species.color", index), opened});
    ImGui::BeginDisabled(resets.empty());
    if (button("Reset colours", "Gives every species the colour that it was opened with.", share_of_line(1)))
        world.edit(std::move(resets));
    ImGui::EndDisabled();
}

void draw_depth_rows(app::LiveWorld& world) {
    setting_rows(world, {"look.dust", "look.slab", "look.fog"});
    if (world.scene().look.particles == ParticleStyle::circles) setting_row(world, "look.shadows");
    setting_rows(world, {"look.lens_blur", "look.spin", "look.box"});
}

void draw_mesh_rows(app::LiveWorld& world, std::size_t most_triangles) {
    const Look& look = world.scene().look;
    flat_setting_row(world, "look.mesh");
    if (!look.mesh || !world.scene().space.is_flat()) return;
    if (world.snapshot().frame->count / 2 > most_triangles)
        note(fmt::format("The window draws the first {} triangles. A screenshot has them all.",
                         with_commas(most_triangles)));
    setting_rows(world, {"look.mesh_opacity", "look.mesh_tint"});
    if (look.mesh_tint == MeshTint::color) setting_row(world, "look.mesh_color");
}

} // namespace

void draw_look_panel(app::LiveWorld& world, app::Actions& actions, std::size_t most_triangles) {
    const Look& look = world.scene().look;
    setting_rows(world, {"look.particles", "look.size"});
    if (look.particles == ParticleStyle::glow) setting_rows(world, {"look.exposure", "look.bloom"});
    trails_rows(world, actions);
    if (look.trails == Trails::fade) setting_row(world, "look.trail_length");
    if (!world.scene().space.is_flat() && section("Depth", "Dust, slab, fog, shadows, turning", true))
        draw_depth_rows(world);
    if (section("Framing", "Fit or fill the picture")) {
        setting_row(world, "look.framing");
        if (world.scene().space.boundary == Boundary::wrap) setting_row(world, "look.tile");
    }
    if (section("Mesh", "Triangles between the particles")) draw_mesh_rows(world, most_triangles);
    if (section("Caption", "Words and a plot over the world")) setting_rows(world, {"look.caption", "look.plot"});
    if (!section("Colours", "", true)) return;
    setting_rows(world, {"look.background", "look.color_by"});
    if (!world.scene().walls.empty() || world.scene().space.boundary == Boundary::round)
        setting_row(world, "look.wall_color");
    if (look.color_by == Coloring::speed) setting_row(world, "look.top_speed");
    constexpr int in_a_row = 3;
    const float width = share_of_line(in_a_row);
    for (std::size_t index = 0; index < palettes().size(); ++index) {
        if (index % in_a_row != 0) ImGui::SameLine();
        palette_button(world, palettes()[index], width);
    }
    draw_color_reset(world);
    note("* Safe for red–green colour blindness. Each species has its own picker under Rules, in Species.");
}

} // namespace motes::ui
