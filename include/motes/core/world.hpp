#pragma once

#include "motes/core/particles.hpp"
#include "motes/core/random.hpp"
#include "motes/core/scene.hpp"

namespace motes {

/// What steps and brushes change, besides the particles. Only edits change a Scene.
struct State {
    std::uint64_t step = 0;
    double time = 0;                         // simulated seconds
    Random random;                           // for particles yet to be spawned
    std::uint64_t next_id = 0;               // so that an erased particle's id is not used again
    std::optional<PairTable> drifted_matrix; // in place of the scene's

    void count_step(float dt, std::size_t births = 0) {
        ++step;
        time += dt;
        next_id += births;
    }
    bool operator==(const State&) const = default;
};

/// Tells apart the worlds that one window has opened, through every edit, undo and rewind. It is not saved.
using WorldId = std::uint64_t;

/// All that the future of a run depends on. The particles stand beside the rest of the state, since an engine holds
/// them while the world runs.
struct World {
    Scene scene;
    Particles particles;
    State state;
    WorldId id = 0;
    bool operator==(const World&) const = default;
};

/// How many particles each species has. A species' `count` is only how many are spawned.
using Census = std::vector<std::uint32_t>;
Census census_of(const Particles& particles, std::size_t species);
inline Census census_of(const World& world) {
    return census_of(world.particles, world.scene.species.size());
}

/// Whether the scene has every species that has particles.
bool has_species_for(const Scene& scene, const Census& census);

/// What the next step uses, and what a file of the scene alone should say: the scene with its matrix as it has drifted.
Scene scene_in_effect(Scene scene, const State& state);

/// The scene's particles, placed from its seed.
World spawn_world(Scene scene);

/// A world with these particles in place of spawned ones. With no state it starts at step 0, and the species' counts
/// are taken from the particles.
World world_with(Scene scene, Particles particles, std::optional<State> state = {});

/// Makes each species' count its number of particles.
void adopt_census(World& world);

/// Whether the ids rise, every species is the scene's, every number is finite, and a flat world is flat.
bool is_consistent(const World& world);

} // namespace motes
