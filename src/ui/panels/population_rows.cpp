#include "population_rows.hpp"

#include "kit/gui.hpp"
#include "kit/rows.hpp"

#include <algorithm>

namespace motes::ui {
namespace {

/// A whole-number row whose change is too costly, or loses too much, to make at every point of a drag. Returns the new
/// value once the button is let go.
std::optional<double> row_on_release(Row row, std::size_t present, std::size_t initial, const NumberScale& scale) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID(row.help.data(), row.help.data() + row.help.size());
    const int dragged_to = storage.GetInt(key, 0);
    double value = dragged_to > 0 ? dragged_to : static_cast<double>(present);
    const bool changed = number_row(row, value, static_cast<double>(initial), scale) || dragged_to > 0;
    const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    storage.SetInt(key, changed && held ? static_cast<int>(value) : 0);
    return changed && !held && value != static_cast<double>(present) ? std::optional(value) : std::nullopt;
}

} // namespace

void population_row(LiveWorld& world) {
    const std::size_t present = population(world.scene());
    const std::size_t initial = population(world.baseline());
    const double most = std::clamp(2 * static_cast<double>(initial), 1e6, static_cast<double>(max_particles));
    const Row row{"Population", "How many particles there are. The world grows or shrinks with them, so that they stay "
                                "as crowded as they were."};
    ImGui::BeginDisabled(present == 0);
    const std::optional<double> wanted =
        row_on_release(row, present, initial, {{100, most}, {1, max_particles}, true, true});
    ImGui::EndDisabled();
    if (wanted && present > 0) world.perform(command::ScaleWorld{*wanted / static_cast<double>(present)});
}

void species_count_row(LiveWorld& world) {
    const Row row{"Species",
                  "How many kinds of particle there are. They share the population, and new ones get random rules."};
    const NumberScale scale{{1, 32}, {1, max_species}, true, true};
    if (const auto wanted = row_on_release(row, world.scene().species.size(), world.baseline().species.size(), scale))
        world.perform(command::SetSpeciesCount{static_cast<std::size_t>(*wanted)});
}

} // namespace motes::ui
