#pragma once

#include <cstddef>
#include <optional>

namespace motes {

/// The bytes that the program has allocated and not yet freed, where the system tells.
std::optional<std::size_t> heap_bytes();

} // namespace motes
