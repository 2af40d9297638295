#include "kit/widgets.hpp"
#include "setting_rows.hpp"
#include "tabs.hpp"

#include "motes/core/embedded.hpp"

#include <algorithm>

namespace motes::embedded {
std::span<const EmbeddedFile> thumbnails();
}

namespace motes::ui {
namespace {

struct PresetCard {
    Scene scene;
    Png thumbnail;
};

std::vector<PresetCard> preset_cards() {
    const std::span files = embedded::thumbnails();
    std::vector<PresetCard> cards;
    for (io::Preset& preset : io::presets()) {
        const auto file = std::ranges::find(files, preset.name + ".png", &EmbeddedFile::name);
        cards.push_back(
            {std::move(preset.scene), file != files.end() ? std::make_shared<std::string>(file->content) : nullptr});
    }
    return cards;
}

} // namespace

std::function<void()> make_play_panel(app::LiveWorld& world, app::Actions& actions, TextureCache& textures) {
    return [&, cards = preset_cards()] {
        const float half = share_of_line(2);
        if (button("New matrix", "Other rules for who is drawn to whom (M)", half, true)) actions.new_matrix();
        ImGui::SameLine();
        if (button("Respawn", "Start the particles over, with the same rules (R)", half)) actions.respawn();
        population_row(world);
        setting_rows(world, {"time.speed", "look.trails", "field.enabled"});

        heading("Presets");
        for (std::size_t place = 0; const auto& [scene, thumbnail] : cards) {
            if (place++ % 2 == 1) ImGui::SameLine();
            if (picture_card(scene.name, scene.description, {textures, thumbnail}, half, scene == world.opened().scene))
                world.open({.world = spawn_world(scene)});
        }
    };
}

} // namespace motes::ui
