#include "motes/core/world.hpp"

#include "motes/core/geometry.hpp"
#include "motes/core/spawn.hpp"

namespace motes {

World spawn_world(Scene scene) {
    World world = {.scene = std::move(scene)};
    world.state.random = Random::seeded(world.scene.seed);
    std::vector<std::uint32_t> counts;
    counts.reserve(world.scene.species.size());
    for (const Species& species : world.scene.species) counts.push_back(species.count);
    spawn_more(world.scene, counts, world.state.random, world.particles);
    return world;
}

World world_with(Scene scene, Particles particles) {
    World world = {.scene = std::move(scene), .particles = std::move(particles)};
    world.state.random = Random::seeded(world.scene.seed);
    if (world.scene.space.boundary == Boundary::wrap)
        for (Particle& particle : world.particles) particle.position = confined(world.scene.space, particle.position);
    recount(world);
    return world;
}

void recount(World& world) {
    for (Species& species : world.scene.species) species.count = 0;
    for (const Particle& particle : world.particles) ++world.scene.species[particle.species].count;
}

} // namespace motes
