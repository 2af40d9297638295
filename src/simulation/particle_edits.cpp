#include "particle_edits.hpp"

#include "motes/core/geometry.hpp"
#include "motes/core/spawn.hpp"
#include "motes/core/validation.hpp"

#include <algorithm>

namespace motes {

void set_species_count(World& world, std::size_t count) {
    adopt_census(world);
    Scene scene = with_species_count(world.scene, std::clamp<std::size_t>(count, 1, max_species), world.state.random);
    while (world.scene.species.size() > scene.species.size()) remove_species(world, world.scene.species.size() - 1);
    change_scene(world, std::move(scene));
}

void scale_world(World& world, double factor) {
    constexpr double most_growth = 1000;
    const auto present = static_cast<double>(std::max<std::size_t>(world.particles.size(), 1));
    factor = std::min({factor, most_growth, (max_particles - max_species) / present});
    if (!(factor > 0)) return;
    adopt_census(world);
    const auto stretch = static_cast<float>(std::sqrt(factor));
    Scene scaled = world.scene;
    scaled.space.size *= stretch;
    scaled.field.target *= stretch;
    for (Species& species : scaled.species)
        species.count = static_cast<std::uint32_t>(std::round(species.count * factor));
    if (find_problem(scaled)) return;

    const Particles pattern = world.particles;
    const glm::vec2 tile = world.scene.space.size;
    const auto outside = [&](const Particle& particle) {
        return particle.position.x > scaled.space.size.x || particle.position.y > scaled.space.size.y;
    };
    std::erase_if(world.particles, outside);
    const auto tiles = static_cast<int>(std::ceil(stretch));
    for (int index = 1; index < tiles * tiles; ++index) {
        for (Particle copy : pattern) {
            copy.position += tile * glm::vec2(index % tiles, index / tiles);
            if (!outside(copy)) append_particle(world, copy);
        }
    }
    for (Particle& particle : world.particles)
        particle.position = confined(scaled.space, particle.position, particle.radius);
    world.scene.space.size = scaled.space.size;
    adopt_census(world);
    change_scene(world, std::move(scaled)); // makes up the difference that cutting the pattern left
}

void stamp(World& world, const Particles& particles, glm::vec2 center) {
    if (world.particles.size() + particles.size() > max_particles) return;
    for (Particle particle : particles) {
        particle.position = confined(world.scene.space, center + particle.position, particle.radius);
        particle.species %= static_cast<std::uint32_t>(world.scene.species.size());
        append_particle(world, particle);
    }
}

} // namespace motes
