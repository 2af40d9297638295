#include "capture_names.hpp"

#include "motes/io/paths.hpp"

#include <array>
#include <ctime>

namespace motes::ui {

std::filesystem::path new_capture_path(Studio& studio, std::string_view extension) {
    io::make_folder(studio.capture_folder);
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> stamp{};
    std::strftime(stamp.data(), stamp.size(), "-%Y%m%d-%H%M%S", std::localtime(&now));
    const std::string name = io::safe_file_name(studio.world.scene().name, "motes") + stamp.data();
    return io::fresh_path(studio.capture_folder / io::from_utf8(name + std::string(extension)));
}

} // namespace motes::ui
