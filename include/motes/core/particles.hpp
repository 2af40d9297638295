#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace motes {

struct Particle {
    glm::vec2 position{0, 0};
    glm::vec2 velocity{0, 0};
    float radius = 0;
    std::uint32_t species = 0;
    std::uint32_t id = 0;
    bool operator==(const Particle&) const = default;
};

/// Always in order of rising id. Erasing leaves gaps in the ids.
using Particles = std::vector<Particle>;

/// Null if there is none.
const Particle* with_id(const Particles& particles, std::uint32_t id);

/// Equal for particles with the same bits, on any machine.
std::uint64_t state_hash(std::span<const Particle> particles);

} // namespace motes
