#pragma once

#include <filesystem>

namespace motes::capture {

/// Shows a folder in the desktop's file manager, without waiting for it. Throws if that cannot be started.
void open_folder(const std::filesystem::path& folder);

} // namespace motes::capture
