#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string_view>

namespace motes::study {

/// The 64-bit FNV-1a hash in hexadecimal. Unlike std::hash, it is the same on every system.
inline std::string digest_of(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

} // namespace motes::study
