#include "kit/widgets.hpp"
#include "panel.hpp"
#include "setting_rows.hpp"
#include "studio.hpp"

#include "motes/core/palettes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {
namespace {

bool wears(const std::vector<Species>& species, const Palette& palette) {
    for (std::size_t index = 0; index < species.size(); ++index)
        if (species[index].color != palette_color(palette, index, species.size())) return false;
    return true;
}

void palette_button(std::vector<Species>& species, const Palette& palette, float width) {
    const glm::vec2 corner = ImGui::GetCursorScreenPos();
    const glm::vec2 size{width, px(40)};
    const std::string name(palette.name);
    if (ImGui::InvisibleButton(name.c_str(), size))
        for (std::size_t index = 0; index < species.size(); ++index)
            species[index].color = palette_color(palette, index, species.size());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 resting = ImGui::IsItemHovered() ? theme::hovered : theme::control;
    list.AddRectFilled(corner, corner + size, wears(species, palette) ? theme::chosen : resting, px(5));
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

class LookPanel final : public Panel {
public:
    explicit LookPanel(Studio& studio) : world_(studio.world), most_triangles_(studio.viewport.most_triangles()) {}

    [[nodiscard]] std::string_view title() const override { return "Look"; }
    [[nodiscard]] std::string_view help() const override { return "Style, trails, mesh and colours"; }

    void draw() override {
        const Look& look = world_.scene().look;
        setting_rows(world_, {"look.particles", "look.size"});
        if (look.particles == ParticleStyle::glow) setting_rows(world_, {"look.exposure", "look.bloom"});
        setting_row(world_, "look.color_by");
        if (look.color_by == Coloring::speed) setting_row(world_, "look.top_speed");
        setting_rows(world_, {"look.background", "look.trails"});
        if (look.trails == Trails::fade) setting_row(world_, "look.trail_length");
        setting_row(world_, "look.mesh");
        if (look.mesh && population(world_.scene()) / 2 > most_triangles_)
            note(fmt::format("The window draws the first {} triangles. A screenshot has them all.",
                             with_commas(most_triangles_)));
        if (look.mesh) setting_rows(world_, {"look.mesh_opacity", "look.mesh_tint"});
        if (look.mesh && look.mesh_tint == MeshTint::color) setting_row(world_, "look.mesh_color");
        setting_row(world_, "look.field_arrows");
        if (world_.scene().space.boundary == Boundary::wrap) setting_row(world_, "look.tile");

        heading("Palettes");
        constexpr int in_a_row = 3;
        const float width = share_of_line(in_a_row);
        for (std::size_t index = 0; index < palettes().size(); ++index) {
            if (index % in_a_row != 0) ImGui::SameLine();
            palette_button(world_.scene().species, palettes()[index], width);
        }
        draw_color_reset();
        note("* Safe for red–green colour blindness. Each species has its own picker under Particles.");
    }

private:
    void draw_color_reset() {
        std::vector<Species>& species = world_.scene().species;
        std::vector<Species> reset = species;
        for (std::size_t index = 0; index < reset.size(); ++index)
            reset[index].color = species_as_opened(world_, index).color;
        ImGui::BeginDisabled(reset == species);
        if (button("Reset colours", "Gives every species the colour that it was opened with.", share_of_line(1)))
            species = std::move(reset);
        ImGui::EndDisabled();
    }

    LiveWorld& world_;
    std::size_t most_triangles_;
};

} // namespace

std::unique_ptr<Panel> make_look_panel(Studio& studio) {
    return std::make_unique<LookPanel>(studio);
}

} // namespace motes::ui
