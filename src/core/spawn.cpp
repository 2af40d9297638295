#include "motes/core/spawn.hpp"

#include "motes/core/geometry.hpp"

#include <algorithm>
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

std::uint64_t next_id_of(const World& world) {
    return std::max(world.state.next_id, world.particles.empty() ? 0 : std::uint64_t{world.particles.back().id} + 1);
}

void append_particle(World& world, Particle particle) {
    std::uint64_t id = next_id_of(world);
    if (id > std::numeric_limits<std::uint32_t>::max()) { // out of ids: close the gaps
        id = 0;
        for (Particle& earlier : world.particles) earlier.id = static_cast<std::uint32_t>(id++);
    }
    particle.id = static_cast<std::uint32_t>(id);
    world.particles.push_back(particle);
    world.state.next_id = id + 1;
}

void spawn_more(World& world, std::span<const std::uint32_t> counts,
                std::function<glm::vec2(const SpawnSlot&, Random&)> place) {
    const Scene& scene = world.scene;
    Random& random = world.state.random;
    if (!place) place = spawn_patterns()[static_cast<std::size_t>(scene.spawn.pattern)].place;
    SpawnSlot slot{.world_size = scene.space.size,
                   .seed = scene.seed,
                   .species_count = static_cast<std::uint32_t>(counts.size()),
                   .count = std::accumulate(counts.begin(), counts.end(), 0U)};
    world.particles.reserve(world.particles.size() + slot.count);

    // The species take turns, so that none is always drawn on top.
    std::vector<std::uint32_t> unfinished(counts.size());
    std::iota(unfinished.begin(), unfinished.end(), 0U);
    for (std::uint32_t round = 0; !unfinished.empty(); ++round) {
        std::erase_if(unfinished, [&](std::uint32_t species) { return counts[species] <= round; });
        for (const std::uint32_t species : unfinished) {
            slot.species = species;
            append_particle(world, spawn_particle(scene, species, place(slot, random), random));
            ++slot.index;
        }
    }
}

} // namespace motes
