#pragma once

#include <string>

namespace motes::cli {

/// Such as "Debian GNU/Linux 12 (bookworm), Linux 6.1.0 x86_64, 16.8 GB".
std::string describe_system();

/// Its brand name and its number of threads.
std::string describe_processor();

} // namespace motes::cli
