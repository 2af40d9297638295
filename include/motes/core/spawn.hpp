#pragma once

#include "motes/core/particles.hpp"
#include "motes/core/random.hpp"
#include "motes/core/scene.hpp"

#include <string_view>

namespace motes {

/// Which particle a pattern is asked to place.
struct SpawnSlot {
    glm::vec2 world_size;
    std::uint64_t seed; // the same for every particle, for what they must agree on
    std::uint32_t species, species_count;
    std::uint32_t index, count; // among all the particles being spawned, in which the species alternate
};

struct SpawnPattern {
    std::string_view name; // as in a scene file
    glm::vec2 (*place)(const SpawnSlot& slot, Random& random);
};

std::span<const SpawnPattern> spawn_patterns();

/// A particle with the species' radius and the scene's spawn speed. Its id is left for the caller.
Particle spawn_particle(const Scene& scene, std::uint32_t species, glm::vec2 position, Random& random);

/// Appends `counts[s]` particles of each species s in the scene's pattern, with ids after the last one's.
void spawn_more(const Scene& scene, std::span<const std::uint32_t> counts, Random& random, Particles& particles);

/// Appends a particle, giving it the next id.
void append_particle(Particles& particles, Particle particle);

} // namespace motes
