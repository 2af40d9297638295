#pragma once

#include "columns.hpp"
#include "pair_rules.hpp"
#include "strips.hpp"

#include "motes/core/engine.hpp"

// The stages that Highway compiles for each instruction set and picks between at run time.
namespace motes::cpu {

/// Widens a search, so that rounding never hides a neighbour that the kernel would count.
inline float with_margin(float distance, const Space& space) {
    return distance * 1.0001F + 1e-6F * std::max(space.size.x, space.size.y);
}

struct ForcePass {
    const Columns& sorted;
    const Strips& strips;
    const PairRules& rules;
    const Space& space;
    const CancelFlag& cancel;
    float* ax;
    float* ay;
};

/// Writes the acceleration from pair forces of each particle in [begin, end).
void sum_forces(const ForcePass& pass, std::size_t begin, std::size_t end);

struct MotionPass {
    const Columns& before;
    Columns& after; // on entry vx and vy hold the accelerations from pair forces, if there are any
    const Scene& scene;
    const float* velocity_kept; // by species
    float dt;
    bool has_pair_forces;
    bool bounces; // false when walls must wait until after collisions
};

/// Adds gravity and the field, and moves the particles in [begin, end). False if one overflowed.
bool move_particles(const MotionPass& pass, std::size_t begin, std::size_t end);

/// Applies the boundary alone. False if a particle overflowed.
bool confine_particles(Columns& particles, const Space& space, std::size_t begin, std::size_t end);

struct CollisionPass {
    Columns& sorted;
    const float* x; // copies of the sorted positions, in which contacts are looked for while `sorted` changes
    const float* y;
    const Strips& strips;
    const Scene& scene;
    float largest_radius;
    const CancelFlag& cancel;
};

/// Resolves the contacts within a strip and between it and the next. It writes to those two strips only.
void collide_strip(const CollisionPass& pass, std::int32_t strip);

} // namespace motes::cpu
