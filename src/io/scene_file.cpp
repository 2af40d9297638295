#include "motes/io/scene_file.hpp"

#include "line_reader.hpp"
#include "parameter_values.hpp"
#include "scene_draft.hpp"

#include <fmt/core.h>

namespace motes::io {
namespace {

/// Appends every key, with a heading wherever the section changes.
template <class Owner>
void append_keys(std::string& text, std::span<const Parameter<Owner>> table, const Owner& owner) {
    std::string_view section;
    for (const auto& parameter : table) {
        const std::size_t start = parameter.key.find('.') + 1; // 0 outside any section
        if (start != 0 && parameter.key.substr(0, start - 1) != section) {
            section = parameter.key.substr(0, start - 1);
            text += fmt::format("\n[{}]\n", section);
        }
        const std::string value = format_value(parameter, parameter.get(owner));
        if (!value.empty()) text += fmt::format("{} = {}\n", parameter.key.substr(start), value);
    }
}

} // namespace

Scene parse_scene(std::string_view text, std::string_view name) {
    const Input input{std::string(name), std::string(text)};
    return SceneDraft::from_toml(input.name(), LineReader(input).rest()).finish();
}

std::string format_scene(const Scene& scene) {
    std::string text = fmt::format("format = {}\n", scene_format);
    append_keys(text, scene_parameters(), scene);
    for (const Species& species : scene.species) append_keys(text += "\n[[species]]\n", species_parameters(), species);
    for (const CameraKey& key : scene.camera) append_keys(text += "\n[[camera]]\n", camera_key_parameters(), key);
    return text;
}

} // namespace motes::io
