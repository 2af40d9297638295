#include "motes/core/color.hpp"

#include <fmt/format.h>

#include <charconv>

namespace motes {

std::string to_hex(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::optional<Color> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 6) return std::nullopt;
    std::uint32_t hex = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, hex, 16).ptr != end) return std::nullopt;
    if (text.size() == 3) hex = 0x11 * ((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | (hex & 0xf));
    return rgb(hex);
}

} // namespace motes
