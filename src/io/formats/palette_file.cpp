// Palettes: lines of "R G B", as in tom-mohr's .map files and GIMP's .gpl files, or of "#rrggbb".
#include "readers.hpp"
#include "text/cells.hpp"
#include "text/line_reader.hpp"

#include "motes/core/palettes.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::io {
namespace {

std::optional<Color> hex_color(std::string_view word) {
    const bool looks_hex = word.starts_with('#') ? word.size() == 7 || word.size() == 4 : word.size() == 6;
    return looks_hex ? parse_color(word) : std::nullopt;
}

/// Words after the colour are its name.
std::optional<Color> color_of_row(std::string_view line) {
    NumberReader reader;
    std::vector<double> levels;
    for (const std::string& word : words_of(line, ",;|")) {
        if (const auto color = hex_color(word); color && levels.empty()) return color;
        const std::optional<double> level = reader.read(word);
        if (!level) break;
        levels.push_back(*level);
    }
    const auto is_level = [](double level) { return level >= 0 && level <= 255 && level == std::floor(level); };
    if (levels.size() != 3 || !std::ranges::all_of(levels, is_level)) return std::nullopt;
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(levels[index]); };
    return Color{byte(0), byte(1), byte(2)};
}

struct PaletteLines {
    std::vector<Color> colors;
    std::size_t first_bad = 0; // the line that starts with a number and is no colour
};

PaletteLines palette_lines(std::string_view text) {
    PaletteLines palette;
    for (std::size_t number = 0; const std::string_view line : lines_of(text)) {
        ++number;
        const std::size_t start = line.find_first_not_of(" \t\"");
        if (const auto color = color_of_row(line))
            palette.colors.push_back(*color);
        else if (palette.first_bad == 0 && start != std::string_view::npos &&
                 (is_digit(line[start]) || line[start] == '-'))
            palette.first_bad = number;
    }
    return palette;
}

} // namespace

bool is_palette(const Sample& sample) {
    if (!sample.is_text || sample.text.find('=') != std::string::npos) return false;
    const std::string extension = extension_of(from_utf8(sample.input.name()));
    const bool is_whole = sample.bytes.size() == sample.input.size();
    const PaletteLines palette =
        palette_lines(is_whole ? sample.text : sample.text.substr(0, sample.text.size() / 2) + "x");
    if (palette.colors.empty()) return false;
    if (extension == ".map" || extension == ".gpl") return true;
    // Three rows of three small whole numbers are a matrix, and one or two are a matrix cut short.
    const bool is_dark = std::ranges::all_of(palette.colors, [](Color color) {
        return std::max({color.red, color.green, color.blue}) <= 10;
    });
    return (palette.first_bad == 0 || !is_whole) && !is_dark;
}

Contents open_palette(const Sample& sample) {
    const std::string text = LineReader(sample.input).rest();
    const PaletteLines palette = palette_lines(text);
    if (palette.first_bad != 0 || palette.colors.empty())
        refuse(sample.input.name(), palette.first_bad,
               "this is not a colour; give three whole numbers from 0 to 255, or #rrggbb");
    return color_contents(sample, palette.colors);
}

Contents color_contents(const Sample& sample, const std::vector<Color>& colors) {
    constexpr std::size_t longest_list = 16; // more colours than this are a gradient to pick from
    Scene scene =
        sample.running != nullptr ? *sample.running : default_scene(colors.size() <= longest_list ? colors.size() : 6);
    const std::size_t count = scene.species.size();
    const Palette ring{.kind = PaletteKind::cycle, .colors = colors};
    for (std::size_t species = 0; species < count; ++species)
        scene.species[species].color = palette_color(ring, species, count);
    Contents contents{.draft = {sample.input.name(), std::move(scene)}, .is_edit = sample.running != nullptr};
    if (!contents.is_edit) contents.notes = {"The file holds only colours, so every other setting has its default."};
    if (count != colors.size())
        contents.notes.push_back(fmt::format("Its {} colours were spread over {} species.", colors.size(), count));
    return contents;
}

} // namespace motes::io
