#include "motes/io/scene_file.hpp"

#include "parameter_values.hpp"

#include <fmt/format.h>

#include <map>

namespace motes::io {
namespace {

constexpr std::string_view reference_opening = R"(# Scene reference

<!-- Made from src/core/parameter_table.cpp. To renew it: MOTES_UPDATE_DOCS=1 build/release/test_io "[reference]" -->

Every key of a [scene file](files.md#scenes). All are optional. `--set section.key=VALUE` changes one from the command
line, and `--set species.NAME.key=VALUE` one of a species. Lengths are in the world's own unit and y points up. The first
key of a file is `format = 1`.
)";

std::string default_text(std::string_view key, const ParameterInfo& parameter, const Value& value) {
    const std::map<std::string_view, std::string_view> derived{{"forces.matrix", "drawn from the seed"},
                                                               {"field.target", "the world's centre"},
                                                               {"species.name", "red, green, blue and so on"},
                                                               {"species.color", "by its place in the list"},
                                                               {"species.damping", "the world's"},
                                                               {"camera.center", "the world's centre"}};
    const auto found = derived.find(key);
    return found != derived.end() ? std::string(found->second) : "`" + format_value(parameter, value) + "`";
}

/// `list` is the name of the list that holds the owners, if they are in one.
template <class Owner>
void append_reference(std::string& text, std::span<const Parameter<Owner>> table, std::string_view list) {
    const Owner defaults = Owner();
    std::string heading;
    for (const auto& parameter : table) {
        const std::size_t start = parameter.key.find('.') + 1;
        const std::string section = !list.empty() ? fmt::format("`[[{}]]`", list)
                                    : start == 0  ? "Top level"
                                                  : fmt::format("`[{}]`", parameter.key.substr(0, start - 1));
        if (section != heading)
            text += fmt::format("\n## {}\n\n| Key | Meaning | Default | Allowed | Unit |\n|---|---|---|---|---|\n",
                                heading = section);
        const Value value = parameter.get(defaults);
        const std::string full_key = fmt::format("{}{}{}", list, list.empty() ? "" : ".", parameter.key);
        text += fmt::format("| `{}` | {}{} | {} | {} | {} |\n", parameter.key.substr(start), parameter.help,
                            parameter.effect == Effect::at_respawn ? " Applies at the next spawn." : "",
                            default_text(full_key, parameter, value), allowed_values(parameter, value),
                            unit_name(parameter.unit));
    }
}

} // namespace

std::string scene_reference() {
    std::string text(reference_opening);
    append_reference(text, scene_parameters(), "");
    append_reference(text, species_parameters(), "species");
    text += "\nOne table for each species. With none, there are as many as the matrix has rows, or else six.\n";
    append_reference(text, camera_key_parameters(), "camera");
    return text + "\nOne table for each key of a film's camera path, in order of time.\n";
}

} // namespace motes::io
