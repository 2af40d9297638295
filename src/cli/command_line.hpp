#pragma once

#include "subcommand.hpp"

#include <memory>
#include <span>

namespace motes::cli {

/// Reads the arguments and runs the subcommand that they name, or else the nameless one. Returns the exit status.
int dispatch(std::span<const std::unique_ptr<Subcommand>> subcommands, int argc, const char* const* argv);

} // namespace motes::cli
