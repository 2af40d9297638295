#include "motes/capture/file_manager.hpp"

#include "motes/capture/child_process.hpp"
#include "motes/io/paths.hpp"

#include <fmt/format.h>

namespace motes::capture {

void open_folder(const std::filesystem::path& folder) {
#if defined(_WIN32)
    const char* const opener = "explorer.exe";
#elif defined(__APPLE__)
    const char* const opener = "open";
#else
    const char* const opener = "xdg-open";
#endif
    // An absolute path cannot be taken for an option or a web address.
    const std::string path = io::to_utf8(std::filesystem::absolute(folder).make_preferred());
    try {
        start_detached({opener, path});
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(
            fmt::format("{} cannot be opened, since {} did not start: {}", path, opener, error.what()));
    }
}

} // namespace motes::capture
