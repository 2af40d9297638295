#pragma once

#include "motes/core/color.hpp"

#include <span>

namespace motes {

enum class PaletteKind : std::uint8_t {
    set,      // distinct colours, used in order
    gradient, // stops of a ramp, sampled from end to end
    cycle,    // stops of a ramp whose ends meet
};

/// Colours for species, bright enough for a dark background.
struct Palette {
    std::string_view name;
    bool color_blind_safe; // up to six species stay apart with protanopia and deuteranopia
    PaletteKind kind;
    std::span<const Color> colors;
};

std::span<const Palette> palettes();

/// The colour of species `index` of `count`. A set with too few colours is blended like a cycle.
Color palette_color(const Palette& palette, std::size_t index, std::size_t count);

} // namespace motes
