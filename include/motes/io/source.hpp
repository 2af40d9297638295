#pragma once

#include "motes/core/world.hpp"

#include <filesystem>

namespace motes::io {

/// What opening a preset or a file gives.
struct Document {
    World world;
    std::optional<View> view;       // where the camera was, if the file says
    std::vector<std::string> notes; // for the user: what was approximated or left out
};

struct Overrides {
    std::vector<std::string> settings; // each "section.key=VALUE"
    std::optional<std::uint64_t> seed;
    std::optional<std::filesystem::path> particles;
};

/// Opens a preset by name, or any file that Motes reads, known by its content. `source` is UTF-8. Throws InputError.
Document open_source(const std::string& source, const Overrides& overrides = {});

struct Preset {
    std::string name; // as typed on the command line
    Scene scene;
};

/// In the gallery's order. The first is the one that the window opens with.
std::vector<Preset> presets();

} // namespace motes::io
