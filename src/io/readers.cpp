#include "readers.hpp"

#include "line_reader.hpp"

#include "motes/core/edit.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <algorithm>

namespace motes::io {
namespace {

bool is_comment_or_empty(std::string_view line) {
    return trimmed(line).empty() || trimmed(line).starts_with('#');
}

bool is_toml_line(std::string_view line) {
    line = trimmed(line);
    const std::size_t brackets = std::min(line.find_first_not_of("[ \"'"), line.size());
    if (brackets == line.size() || !is_letter(line[brackets])) return false;
    if (line.starts_with('[')) return line.find(',') > line.find(']');
    const std::size_t equals = line.find('=');
    const std::string_view key = trimmed(line.substr(0, equals));
    return equals != std::string_view::npos && key.find_first_of(" ,;\t") == std::string_view::npos &&
           lower_case(key) != "sep"; // Excel's way to name a separator
}

bool is_scene(const Sample& sample) {
    const std::vector<std::string_view> lines = lines_of(sample.text);
    return sample.is_text &&
           (std::ranges::any_of(lines, is_toml_line) || std::ranges::all_of(lines, is_comment_or_empty));
}

Contents open_scene(const Sample& sample) {
    std::string text = LineReader(sample.input).rest();
    const bool is_empty = std::ranges::all_of(lines_of(text), is_comment_or_empty);
    // An empty scene is legal, but any other empty file is an export or a download that failed.
    if (text.find_first_not_of(" \t\n") == std::string::npos && extension_of(from_utf8(sample.input.name())) != ".toml")
        refuse(sample.input.name(), 0, "the file is empty");
    Contents contents{SceneDraft::from_toml(sample.input.name(), std::move(text))};
    if (is_empty) contents.notes = {"The file sets nothing, so this is the default scene."};
    return contents;
}

struct Reader {
    std::string_view description;
    bool (*recognises)(const Sample&);
    Contents (*open)(const Sample&);
};

/// The first that recognises a file reads it.
constexpr Reader readers[] = {
    {"saved worlds", is_saved_world, open_saved_world},
    {"pictures made by Motes", is_picture, open_picture},
    {"tom-mohr saves", is_archive, open_tom_mohr_save},
    {"Sandbox Science presets", is_json, open_sandbox_preset},
    {"particle tables with the columns x and y", is_particle_table, open_particle_table},
    {"palettes", is_palette, open_palette},
    {"scenes", is_scene, open_scene},
    {"hunar4321 models", is_hunar_model, open_hunar_model},
    {"matrices", is_matrix, open_matrix},
};

Sample sample_of(const Input& input, const Scene* running) {
    constexpr std::size_t sample_bytes = 1 << 15;
    Sample sample{.input = input, .bytes = input.head(sample_bytes), .running = running};
    sample.text = LineReader(Input(input.name(), sample.bytes)).rest();
    sample.is_text = sample.text.find('\0') == std::string::npos;
    return sample;
}

} // namespace

bool starts_like_scene(const Sample& sample) {
    const std::vector<std::string_view> lines = lines_of(sample.text);
    const auto first = std::ranges::find_if_not(lines, is_comment_or_empty);
    return first == lines.end() || is_toml_line(*first);
}

std::string name_from_file(const Sample& sample) {
    return std::string(shortened(plain_line(to_utf8(from_utf8(sample.input.name()).stem())), 200));
}

Scene with_species_count(Scene scene, std::size_t count) {
    if (count == scene.species.size()) return scene;
    const std::size_t total = population(scene);
    Random random = Random::seeded(scene.seed);
    while (scene.species.size() < count) add_species(scene, random);
    scene.species.resize(count);
    for (Species& species : scene.species) species.count = static_cast<std::uint32_t>(total / count);
    for (PairTable* table : {&scene.forces.matrix, &scene.forces.repulsion_radius, &scene.forces.attraction_radius})
        if (!table->is_single()) *table = table->resized(count, 0);
    return scene;
}

Contents read_contents(const Input& input, const Scene* running) {
    const Sample sample = sample_of(input, running);
    std::string known;
    for (const Reader& reader : readers) {
        if (reader.recognises(sample)) return reader.open(sample);
        known.append(known.empty() ? "" : ", ").append(reader.description);
    }
    if (sample.is_text && extension_of(from_utf8(input.name())) == ".toml") return open_scene(sample); // to say why not
    refuse(input.name(), 0, "Motes does not know this kind of file; it opens " + known);
}

} // namespace motes::io
