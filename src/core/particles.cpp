#include "motes/core/particles.hpp"

#include <array>
#include <bit>

namespace motes {

std::uint64_t state_hash(std::span<const Particle> particles) {
    std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a, a word at a time, with the high half folded back in
    for (const Particle& particle : particles) {
        for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, 7>>(particle)) {
            hash = (hash ^ word) * 0x100000001b3;
            hash ^= hash >> 32;
        }
    }
    return hash;
}

} // namespace motes
