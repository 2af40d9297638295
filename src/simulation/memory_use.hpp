#pragma once

#include "motes/simulation/recording.hpp"

namespace motes {

/// Roughly the memory that each keeps alive.
std::size_t bytes_of(const World& world);
std::size_t bytes_of(const Assignment& assignment);
std::size_t bytes_of(const Command& command);

} // namespace motes
