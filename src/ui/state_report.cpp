#include "state_report.hpp"

#include "motes/core/heap.hpp"
#include "motes/core/overloaded.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace motes::ui {
namespace {

std::string reported(const ParameterInfo& parameter, const Value& value) {
    return std::visit(Overloaded{[&](Choice choice) { return std::string(parameter.choices[choice.index]); },
                                 [](Color color) { return to_hex(color); },
                                 [](glm::vec2 vector) { return fmt::format("{} {}", vector.x, vector.y); },
                                 [](Range range) { return fmt::format("{} {}", range.least, range.greatest); },
                                 [](std::optional<float> number) { return number ? fmt::to_string(*number) : ""; },
                                 [](const PairTable& table) {
                                     const std::span entries = table.values();
                                     return fmt::to_string(
                                         fmt::join(entries.first(std::min<std::size_t>(entries.size(), 64)), " "));
                                 },
                                 [](const auto& plain) { return fmt::format("{}", plain); }},
                      value);
}

} // namespace

void report_state(Studio& studio) {
    Probe& probe = studio.gui.probe;
    if (!probe.is_on()) return;
    const auto report = [&](std::string_view name, const auto& value) { probe.report(name, fmt::format("{}", value)); };
    const Snapshot& snapshot = studio.world.snapshot();
    for (const Parameter<Scene>& parameter : scene_parameters())
        report(parameter.key, reported(parameter, parameter.get(snapshot.scene)));
    report("species", snapshot.scene.species.size());
    report("particles", snapshot.frame->count);
    if (snapshot.particles && studio.world.runner().paused()) report("hash", state_hash(*snapshot.particles));
    report("step", snapshot.state.step);
    report("paused", studio.world.runner().paused());
    report("engine", snapshot.engine);
    report("undo", snapshot.history.undo_label);
    report("history.bytes", snapshot.history.bytes);
    report("heap.bytes", heap_bytes().value_or(0));
    const View view = studio.viewport.view();
    report("view", fmt::format("{} {} {}", view.center.x, view.center.y, view.zoom));
    report("following", studio.viewport.is_following());
    report("tab", studio.panel_shown ? studio.tab : "");
    report("scale", studio.gui.scale());
    report("window", fmt::format("{} {}", studio.window.pixels().x, studio.window.pixels().y));
    report("frame", ImGui::GetFrameCount());
    const bool is_shown = !studio.world.runner().paused() || !studio.viewport.is_stale();
    const bool is_still = studio.viewport.is_following() || view == studio.viewport.goal();
    const char* const awaited = !studio.window.events().empty() ? "events"
                                : !studio.world.is_settled()    ? "world"
                                : !is_shown                     ? "picture"
                                : !is_still                     ? "camera"
                                                                : "";
    report("awaited", awaited);
}

} // namespace motes::ui
