#pragma once

#include <functional>
#include <string_view>

namespace motes::io {

/// Takes the next bytes of a file or a stream.
using Sink = std::function<void(std::string_view bytes)>;

} // namespace motes::io
