#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <string_view>

namespace motes::io {

/// Prints a line for the user on standard error. Unlike stdio, fmt writes Unicode to a Windows console.
inline void print_message(std::string_view text) noexcept {
    try {
        fmt::print(stderr, "motes: {}\n", text);
    } catch (const std::exception&) { // there is nowhere left to report it
    }
}

} // namespace motes::io
