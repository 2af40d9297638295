#pragma once

#include "motes/app/app.hpp"

namespace motes::ui {

/// Opens the window and returns when it is closed, or when `interrupted` is set, which is like quitting. Throws, saying
/// what to try, if it cannot be opened. Also throws if the autosave on quitting fails.
void run_window(app::Launch launch, const CancelFlag& interrupted);

} // namespace motes::ui
