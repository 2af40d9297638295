#pragma once

#include "motes/core/parameters.hpp"
#include "motes/core/world.hpp"

namespace motes {

/// A new value for one parameter of the scene or of one species.
struct Assignment {
    std::size_t parameter = 0;          // an index into scene_parameters() or species_parameters()
    std::optional<std::size_t> species; // which species, for the latter
    Value value;
};

const ParameterInfo& parameter_of(const Assignment& assignment);

/// What turns one scene into the other, leaving out the camera and species that only one of them has.
std::vector<Assignment> differences(const Scene& from, const Scene& to);

/// Skips an assignment that does not fit the scene's species. The scene may be left invalid.
void assign(Scene& scene, const Assignment& assignment);

/// Shrinks repulsion radii until each is less than its attraction radius.
void order_radii(Forces& forces);

/// Whether change_scene() would have to touch the particles.
bool affects_particles(const Scene& from, const Scene& to);

/// Gives a world a new valid scene, with the same species or more. Particles are added or removed to meet new counts,
/// resized to new radii, and spread over a new size; the others are not disturbed.
void change_scene(World& world, Scene scene);

/// With species dropped from the end, or added like the last with rules drawn from `random`. They share the population
/// that there was, in proportion to their counts.
Scene with_species_count(Scene scene, std::size_t count, Random& random);

/// Removes a species and its particles, unless it is the only one.
void remove_species(World& world, std::size_t species);

} // namespace motes
