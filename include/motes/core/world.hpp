#pragma once

#include "motes/core/particles.hpp"
#include "motes/core/random.hpp"
#include "motes/core/scene.hpp"

namespace motes {

/// What a world remembers besides its scene and its particles.
struct State {
    std::uint64_t step = 0;
    double time = 0; // simulated seconds
    Random random;   // for particles yet to be spawned
    bool operator==(const State&) const = default;
};

/// All that the future of a run depends on. Each species' count is the number of its particles.
struct World {
    Scene scene;
    Particles particles;
    State state;
    bool operator==(const World&) const = default;
};

/// The scene's particles, placed from its seed.
World spawn_world(Scene scene);

/// A world at step 0 with these particles in place of spawned ones.
World world_with(Scene scene, Particles particles);

/// Sets each species' count from the particles.
void recount(World& world);

} // namespace motes
