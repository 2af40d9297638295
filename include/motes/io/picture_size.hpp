#pragma once

#include <glm/vec2.hpp>

#include <string>

namespace motes::io {

/// Reads "1920x1080" or "1920 × 1080". Throws InputError, which names the option or control.
glm::ivec2 parse_picture_size(std::string text, int longest_side, std::string_view name);

} // namespace motes::io
