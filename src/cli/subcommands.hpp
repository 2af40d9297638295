#pragma once

#include "subcommand.hpp"

#include <memory>

// Each is defined in the file of its name, and listed in main.cpp.
namespace motes::cli {} // namespace motes::cli
