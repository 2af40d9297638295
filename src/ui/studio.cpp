#include "studio.hpp"

#include "motes/io/paths.hpp"

#include <random>
#include <utility>

namespace motes::ui {

Studio::Studio(Launch launch)
    : preferences(io::config_folder()),
      window({preferences.number("window.width", 0, 1, 16384), preferences.number("window.height", 0, 1, 16384)}),
      gui(window), world(std::move(launch.document.world), launch.engine, launch.threads, window, notices),
      viewport(world), dice(Random::seeded(std::random_device()())), source_given(launch.source_given),
      capture_folder(std::move(launch.capture_folder)), threads(launch.threads), tab(preferences.text("panel.tab")),
      panel_shown(preferences.flag("panel.shown", true)),
      wanted_scale(static_cast<float>(preferences.number("window.scale", 0, 0.75, 3))) {
    viewport.start_afresh(launch.document.view);
    if (preferences.notice()) notices.warn(*preferences.notice());
    if (!panel_shown) notices.say("Press H to show the panel.");
    for (std::string& note : launch.document.notes) notices.say(std::move(note));
}

void Studio::open(io::Document document) {
    for (std::string& note : document.notes) notices.say(std::move(note));
    if (!document.is_edit) {
        opening_view_ = document.view;
        return world.open(std::move(document.world));
    }
    const Scene& edited = document.world.scene;
    world.end_gesture();
    const Scene known = world.scene();
    if (edited.species.size() != known.species.size()) world.perform(command::SetSpeciesCount{edited.species.size()});
    world.perform(command::Edit{differences(known, edited)});
    world.end_gesture();
}

void Studio::refresh() {
    if (world.refresh()) viewport.start_afresh(std::exchange(opening_view_, std::nullopt));
    for (std::string& complaint : std::exchange(gui.complaints, {})) notices.warn(std::move(complaint));
    if (notices.expire()) window.wake();
}

} // namespace motes::ui
