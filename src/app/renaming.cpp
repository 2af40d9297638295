#include "renaming.hpp"

#include "motes/discover/names.hpp"
#include "motes/io/source.hpp"

namespace motes::app {

void rename_for_new_rules(Scene& scene, std::string_view name) {
    static const std::vector<io::Preset> presets = io::presets();
    bool name_was_given = scene.name == untried_rules_name || discover::is_find_name(scene.name);
    bool description_was_given = discover::is_find_description(scene.description);
    for (const io::Preset& preset : presets) {
        if (!scene.look.caption.empty() && scene.look.caption == preset.scene.look.caption) {
            scene.look.caption.clear();
            scene.look.plot = PlotKind::none;
        }
        name_was_given = name_was_given || scene.name == preset.scene.name;
        description_was_given = description_was_given || scene.description == preset.scene.description;
    }
    if (name_was_given) scene.name = name;
    if (description_was_given) scene.description.clear();
}

} // namespace motes::app
