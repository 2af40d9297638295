#pragma once

#include "motes/discover/mutation.hpp"

namespace motes::test {

/// How each species feels about itself, the next and the previous in a ring, and the rest.
inline PairTable ring_table(std::size_t species, float self, float next, float previous, float others) {
    PairTable table(species, others);
    for (std::size_t row = 0; row < species; ++row) {
        table.at(row, (row + species - 1) % species) = previous;
        table.at(row, (row + 1) % species) = next;
        table.at(row, row) = self;
    }
    return table;
}

inline Scene ring_world(std::string name, std::size_t species, float self, float next, float previous, float others) {
    Scene scene = discover::typical_scene(species);
    scene.name = std::move(name);
    scene.forces.matrix = ring_table(species, self, next, previous, others);
    return scene;
}

inline Scene snakes_world() {
    Scene scene = ring_world("snakes", 7, 0.7F, 0.55F, 0.45F, -0.6F);
    scene.forces.repulsion = 4;
    scene.space.damping = 4;
    return scene;
}

inline Scene chasers_world() {
    Scene scene = ring_world("chasers", 5, 0.3F, 0.5F, 0, -0.3F);
    scene.forces.strength = 200;
    scene.forces.repulsion_radius = ring_table(5, 18, 30, 30, 22);
    scene.forces.attraction_radius = ring_table(5, 55, 80, 60, 80);
    return scene;
}

inline std::vector<Scene> dud_worlds() {
    Scene gas = ring_world("no forces", 4, 0, 0, 0, 0);
    gas.forces.strength = 0;
    gas.space.damping = 0;
    gas.spawn.speed = {40, 120};

    Scene blob = ring_world("single blob", 4, 0.3F, 0.4F, 0.2F, 0.3F);
    blob.forces.attraction_radius = PairTable(400);
    blob.forces.repulsion_radius = PairTable(60);
    blob.forces.strength = 5;

    Scene boiling = snakes_world();
    boiling.name = "boiling noise";
    boiling.forces.strength = 30'000;

    return {gas,
            blob,
            boiling,
            ring_world("frozen lattice", 4, -0.5F, -0.5F, -0.5F, -0.5F),
            ring_world("still droplets", 4, 0.6F, -0.4F, -0.4F, -0.4F),
            ring_world("swirling gas", 5, -0.1F, 0.8F, -0.8F, 0)};
}

} // namespace motes::test
