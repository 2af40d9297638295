#include "readers.hpp"

#include "text/line_reader.hpp"

#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

namespace motes::io {
namespace {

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

std::string name_from_file(const Sample& sample) {
    return std::string(shortened(plain_line(to_utf8(from_utf8(sample.input.name()).stem())), 200));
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
