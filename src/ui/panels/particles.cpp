#include "actions.hpp"
#include "kit/widgets.hpp"
#include "panel.hpp"
#include "population_rows.hpp"
#include "setting_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {
namespace {

class ParticlesPanel final : public Panel {
public:
    explicit ParticlesPanel(Studio& studio) : studio_(studio), world_(studio.world) {}

    [[nodiscard]] std::string_view title() const override { return "Particles"; }
    [[nodiscard]] std::string_view help() const override {
        return "Species, their counts and sizes, and how they start";
    }

    void draw() override {
        population_row(world_);
        species_count_row(world_);
        chosen_ = std::min(chosen_, world_.scene().species.size() - 1);
        draw_swatches();
        ImGui::PushID(static_cast<int>(chosen_));
        for (const char* key : {"name", "color", "count", "radius", "damping"}) species_row(world_, chosen_, key);
        ImGui::PopID();
        draw_species_buttons();

        heading("Spawn");
        const Spawn before = world_.scene().spawn;
        setting_rows(world_, {"spawn.pattern", "spawn.speed", "seed"});
        const float half = share_of_line(2);
        const bool respawns = button("Respawn", "Start the particles over, from the same seed (R)", half);
        ImGui::SameLine();
        const bool reseeds = button("New seed", "Start the particles over, in other places", half);
        if (reseeds) world_.scene().seed = studio_.dice.below(10'000);
        if (respawns || reseeds || world_.scene().spawn.pattern != before.pattern) respawn(studio_);
    }

private:
    void draw_swatches() {
        const std::vector<Species>& species = world_.scene().species;
        const float side = px(species.size() <= 36 ? 27 : 13);
        const auto in_a_row = static_cast<std::size_t>(std::max(1.0F, ImGui::GetContentRegionAvail().x / side));
        ImGui::BeginGroup();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        for (std::size_t index = 0; index < species.size(); ++index) {
            if (index % in_a_row != 0) ImGui::SameLine();
            const glm::vec2 center = glm::vec2(ImGui::GetCursorScreenPos()) + 0.5F * side;
            const std::string name = fmt::format("species {}", index);
            if (ImGui::InvisibleButton(name.c_str(), {side, side})) chosen_ = index;
            ImDrawList& list = *ImGui::GetWindowDrawList();
            list.AddCircleFilled(center, 0.32F * side, packed(species[index].color));
            if (index == chosen_ || ImGui::IsItemHovered())
                list.AddCircle(center, 0.46F * side, index == chosen_ ? theme::text : theme::faint, 0, 1.5F * px(1));
            describe(name, fmt::format("{}: {} particles", species[index].name, with_commas(species[index].count)));
        }
        ImGui::PopStyleVar();
        ImGui::EndGroup();
    }

    void draw_species_buttons() {
        std::vector<Species>& species = world_.scene().species;
        const float half = share_of_line(2);
        ImGui::BeginDisabled(species.size() < 2);
        if (button("Make all like this", "Gives every species this one's count, radius and damping", half)) {
            const Species model = species[chosen_];
            for (Species& other : species) other = {other.name, other.color, model.count, model.radius, model.damping};
        }
        ImGui::SameLine();
        if (button("Remove species", "Removes this species and its particles", half))
            world_.perform(command::RemoveSpecies{chosen_});
        ImGui::EndDisabled();
    }

    Studio& studio_;
    LiveWorld& world_;
    std::size_t chosen_ = 0;
};

} // namespace

std::unique_ptr<Panel> make_particles_panel(Studio& studio) {
    return std::make_unique<ParticlesPanel>(studio);
}

} // namespace motes::ui
