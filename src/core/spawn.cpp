#include "motes/core/spawn.hpp"

#include "motes/core/geometry.hpp"

#include <limits>
#include <numeric>

namespace motes {

Particle spawn_particle(const Scene& scene, std::uint32_t species, glm::vec2 position, Random& random) {
    const Range radii = scene.species[species].radius;
    Particle particle{.radius = random.between(radii.least, radii.greatest), .species = species};
    particle.position = confined(scene.space, position, particle.radius);
    if (scene.spawn.speed.greatest > 0) {
        const float speed = random.between(scene.spawn.speed.least, scene.spawn.speed.greatest);
        particle.velocity = speed * random.direction();
    }
    return particle;
}

void append_particle(Particles& particles, Particle particle) {
    if (!particles.empty() && particles.back().id == std::numeric_limits<std::uint32_t>::max())
        for (std::uint32_t id = 0; Particle & earlier : particles) earlier.id = id++; // out of ids: close the gaps
    particle.id = particles.empty() ? 0 : particles.back().id + 1;
    particles.push_back(particle);
}

void spawn_more(const Scene& scene, std::span<const std::uint32_t> counts, Random& random, Particles& particles) {
    const SpawnPattern& pattern = spawn_patterns()[static_cast<std::size_t>(scene.spawn.pattern)];
    SpawnSlot slot{.world_size = scene.space.size,
                   .seed = scene.seed,
                   .species_count = static_cast<std::uint32_t>(counts.size()),
                   .count = std::accumulate(counts.begin(), counts.end(), 0U)};
    particles.reserve(particles.size() + slot.count);

    // The species take turns, so that none is always drawn on top.
    std::vector<std::uint32_t> unfinished(counts.size());
    std::iota(unfinished.begin(), unfinished.end(), 0U);
    for (std::uint32_t round = 0; !unfinished.empty(); ++round) {
        std::erase_if(unfinished, [&](std::uint32_t species) { return counts[species] <= round; });
        for (const std::uint32_t species : unfinished) {
            slot.species = species;
            append_particle(particles, spawn_particle(scene, species, pattern.place(slot, random), random));
            ++slot.index;
        }
    }
}

} // namespace motes
