#pragma once

#include "motes/core/engine.hpp"
#include "motes/io/source.hpp"

namespace motes::ui {

struct Launch {
    io::Document document;
    bool source_given = false; // false when the document is the default preset
    std::filesystem::path capture_folder;
    EngineChoice engine = EngineChoice::automatic;
    int threads = 0; // 0 for every core
    /// Once it is set, the window closes as if the user had quit.
    const CancelFlag* interrupted = &never_cancelled;
};

/// Opens the window and returns when it is closed. Throws, saying what to try, if it cannot be opened.
void run_window(Launch launch);

} // namespace motes::ui
