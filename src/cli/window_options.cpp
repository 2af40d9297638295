#include "window_options.hpp"

#include "terminal.hpp"

#include "motes/io/paths.hpp"
#include "motes/ui/run_window.hpp"

namespace motes::cli {

void WindowOptions::declare(std::vector<Option>& options, const std::string& capture_help) {
    options.push_back({"--capture-dir", "DIR", &capture_folder_, capture_help + " (default: Motes in your pictures)"});
    engine_.declare(options);
}

void WindowOptions::run_window(app::Launch launch) const {
    launch.capture_folder = capture_folder_.empty() ? io::pictures_folder() : io::from_utf8(capture_folder_);
    if (engine_.is_given()) launch.engine = engine_.choice();
    launch.threads = engine_.threads();
    ui::run_window(std::move(launch), catch_interrupts());
}

} // namespace motes::cli
