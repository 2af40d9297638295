#include "actions.hpp"
#include "kit/texture.hpp"
#include "kit/widgets.hpp"
#include "panel.hpp"
#include "population_rows.hpp"
#include "setting_rows.hpp"

#include "motes/core/embedded.hpp"
#include "motes/io/png.hpp"

#include <algorithm>

namespace motes::embedded {
std::span<const EmbeddedFile> thumbnails();
}

namespace motes::ui {
namespace {

class PlayPanel final : public Panel {
public:
    explicit PlayPanel(Studio& studio) : studio_(studio) {
        const std::span files = embedded::thumbnails();
        for (io::Preset& preset : io::presets()) {
            const auto file = std::ranges::find(files, preset.name + ".png", &EmbeddedFile::name);
            Card& card = cards_.emplace_back(Card{std::move(preset)});
            if (file != files.end()) card.picture.emplace(io::decode_png(io::Input("", std::string(file->content))));
        }
    }

    [[nodiscard]] std::string_view title() const override { return "Play"; }
    [[nodiscard]] std::string_view help() const override { return "The controls that matter most, and the presets"; }

    void draw() override {
        LiveWorld& world = studio_.world;
        const float half = share_of_line(2);
        if (button("New matrix", "Other rules for who is drawn to whom (M)", half, true)) new_matrix(studio_);
        ImGui::SameLine();
        if (button("Respawn", "Start the particles over, with the same rules (R)", half)) respawn(studio_);
        population_row(world);
        setting_rows(world, {"time.speed", "look.trails", "field.enabled"});

        heading("Presets");
        for (std::size_t index = 0; index < cards_.size(); ++index) {
            const auto& [preset, picture] = cards_[index];
            if (index % 2 == 1) ImGui::SameLine();
            if (picture_card(preset.scene.name, preset.scene.description, picture ? &*picture : nullptr, half,
                             preset.scene.name == world.scene().name))
                studio_.open({.world = spawn_world(preset.scene)});
        }
    }

private:
    struct Card {
        io::Preset preset;
        std::optional<Texture> picture;
    };

    Studio& studio_;
    std::vector<Card> cards_;
};

} // namespace

std::unique_ptr<Panel> make_play_panel(Studio& studio) {
    return std::make_unique<PlayPanel>(studio);
}

} // namespace motes::ui
