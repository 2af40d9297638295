#pragma once

#include "motes/core/engine.hpp"

#include <functional>

namespace motes {

/// Is `first` until that refuses a world, and from then on the engine that `make_roomier` returns when told why.
std::unique_ptr<Engine> with_fallback(std::unique_ptr<Engine> first,
                                      std::function<std::unique_ptr<Engine>(const char* refusal)> make_roomier);

} // namespace motes
