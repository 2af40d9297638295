#pragma once

#include "studio.hpp"

namespace motes::ui {

/// A free name in the capture folder, which is made if need be, from the world's name and the time.
std::filesystem::path new_capture_path(Studio& studio, std::string_view extension);

} // namespace motes::ui
