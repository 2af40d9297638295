#include "actions.hpp"
#include "force_curve.hpp"
#include "kit/widgets.hpp"
#include "pair_grid.hpp"
#include "panel.hpp"
#include "setting_rows.hpp"

#include "motes/core/generators.hpp"
#include "motes/core/validation.hpp"
#include "motes/io/matrix_text.hpp"

#include <fmt/format.h>

#include <array>

namespace motes::ui {
namespace {

double mean_of(const PairTable& table, Cells cells, std::size_t side) {
    double sum = 0;
    double count = 0;
    cells.each(side, [&](std::size_t row, std::size_t column) {
        if (table.is_single() || std::max(row, column) < table.side()) sum += table.at(row, column);
        ++count;
    });
    return sum / count;
}

class RulesPanel final : public Panel {
public:
    explicit RulesPanel(Studio& studio) : studio_(studio), world_(studio.world) {}

    [[nodiscard]] std::string_view title() const override { return "Rules"; }
    [[nodiscard]] std::string_view help() const override { return "Who is drawn to whom, and from how far"; }

    void draw() override {
        draw_table_choice();
        const Scene& scene = world_.scene();
        const Parameter<Scene>& parameter = parameter_called(keys[shown_]);
        const PairTable before = std::get<PairTable>(parameter.get(scene));
        const PairTable initial = std::get<PairTable>(parameter.get(world_.baseline()));
        const NumberScale scale = scale_of(parameter, world_, shown_ == 0 ? 0 : initial.greatest());
        PairTable table = before;

        const bool wants_typing = grid_.draw(table, scene.species, scale.slider);
        draw_selection(table, initial, scale, wants_typing);
        const Cells pair = grid_.hovered.value_or(grid_.selected);
        draw_force_curve(scene, pair.row.value_or(pair.column.value_or(0)), pair.column.value_or(pair.row.value_or(0)));
        if (shown_ == 0) draw_generators();
        draw_transforms(table, scale.slider);
        if (table != before) parameter.set(world_.scene(), nearest_legal(parameter, std::move(table)));
        setting_row(world_, "forces.drift");
    }

private:
    static constexpr std::array<std::string_view, 3> keys{"forces.matrix", "forces.attraction_radius",
                                                          "forces.repulsion_radius"};

    static const Parameter<Scene>& parameter_called(std::string_view key) {
        return *find_parameter(scene_parameters(), key);
    }

    void draw_table_choice() {
        const float third = share_of_line(3);
        for (std::size_t index = 0; index < keys.size(); ++index) {
            const ParameterInfo& parameter = parameter_called(keys[index]);
            if (index > 0) ImGui::SameLine();
            if (button(parameter.label, parameter.help, third, index == shown_)) shown_ = index;
        }
    }

    void draw_selection(PairTable& table, const PairTable& initial, const NumberScale& scale, bool wants_typing) {
        const std::vector<Species>& species = world_.scene().species;
        const Cells cells = grid_.selected;
        const std::size_t side = species.size();
        const auto name = [&](std::optional<std::size_t> index) { return index ? species[*index].name : "all"; };
        const std::string pair = fmt::format("{} → {}", name(cells.row), name(cells.column));
        const std::string help =
            fmt::format("{}\nSets the outlined cells. The row's species feels the column's.", pair);
        double value = mean_of(table, cells, side);
        const double usual = mean_of(initial, cells, side);
        if (!number_row({pair, help}, value, usual, scale, wants_typing)) return;
        const bool resets = value == usual && (initial.is_single() || initial.side() == side);
        if (table.is_single() && (cells != Cells{} || (resets && !initial.is_single()))) table = table.resized(side, 0);
        cells.each(side, [&](std::size_t row, std::size_t column) {
            table.at(row, column) = resets ? initial.at(row, column) : static_cast<float>(value);
        });
    }

    void draw_generators() {
        const std::span generators = matrix_generators();
        const float third = share_of_line(3);
        const float wide = 2 * third + ImGui::GetStyle().ItemSpacing.x;
        if (begin_drop_down("Generator", generators[studio_.generator].name, "The kind of matrix to make", wide)) {
            for (std::size_t index = 0; index < generators.size(); ++index) {
                if (list_item(generators[index].name, index == studio_.generator)) {
                    studio_.generator = index;
                    new_matrix(studio_);
                    ImGui::CloseCurrentPopup();
                }
                tooltip(generators[index].help);
            }
            ImGui::EndPopup();
        }
        ImGui::SameLine();
        if (button("New matrix", "Another of this kind (M)", third, true)) new_matrix(studio_);
    }

    void draw_transforms(PairTable& table, Bounds range) {
        const std::size_t side = world_.scene().species.size();
        const float third = share_of_line(3);
        if (button("Mutate", "Nudges every entry at random", third))
            table = mutated(table.resized(side, 0),
                            static_cast<float>(range.greatest - range.least) / (shown_ == 0 ? 16.0F : 50.0F),
                            static_cast<float>(range.least), static_cast<float>(range.greatest), studio_.dice);
        ImGui::SameLine();
        if (button("Symmetrise", "Makes every feeling mutual", third)) table = symmetrised(table);
        ImGui::SameLine();
        if (button("Transpose", "Swaps rows and columns: the hunters become the hunted", third))
            table = transposed(table);
        if (shown_ == 0 && button("Negate", "Turns attraction into flight, and flight into attraction", third))
            table = negated(table);
        if (shown_ != 0 && button("Level", "Gives every pair the same radius, the mean", third))
            table = PairTable(static_cast<float>(mean_entry(table)));
        ImGui::SameLine();
        if (button("Copy", "Copies this table as text, which a spreadsheet takes too", third)) {
            studio_.window.set_clipboard(io::format_matrix(table.resized(side, 0)).c_str());
            studio_.notices.say("Copied the table.");
        }
        ImGui::SameLine();
        if (button("Paste", "Takes a square table of numbers from the clipboard. The species follow its size.", third))
            studio_.notices.attempt([&] { paste(); });
    }

    void paste() {
        const Parameter<Scene>& parameter = parameter_called(keys[shown_]);
        const PairTable pasted = io::parse_matrix(studio_.window.clipboard(), "the clipboard");
        if (const std::optional<std::string> problem = find_problem(parameter, pasted))
            return studio_.notices.warn(fmt::format("the clipboard: {}: {}", parameter.key, *problem));
        if (pasted.side() != world_.scene().species.size()) world_.perform(command::SetSpeciesCount{pasted.side()});
        const auto index = static_cast<std::size_t>(&parameter - scene_parameters().data());
        world_.perform(command::Edit{{{index, std::nullopt, pasted}}});
    }

    Studio& studio_;
    LiveWorld& world_;
    PairGrid grid_;
    std::size_t shown_ = 0; // an index into `keys`
};

} // namespace

std::unique_ptr<Panel> make_rules_panel(Studio& studio) {
    return std::make_unique<RulesPanel>(studio);
}

} // namespace motes::ui
