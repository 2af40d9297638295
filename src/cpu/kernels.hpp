#pragma once

#include "columns.hpp"
#include "pair_rules.hpp"
#include "strips.hpp"

#include "motes/core/engine.hpp"

namespace motes::cpu {

/// The world's edges.
template <int D>
struct Bounds {
    Vector<D> size;
    bool wraps;
    float wall_bounce;

    /// Widens a search, so that rounding never hides a neighbour that the kernel would count.
    [[nodiscard]] float with_margin(float distance) const {
        float longest = size[0];
        for (int axis = 1; axis < D; ++axis) longest = std::max(longest, size[axis]);
        return distance * 1.0001F + 1e-6F * longest;
    }
};

template <int D>
struct ForcePass {
    const Columns<D>& sorted;
    const Strips& strips;
    const PairRules& rules;
    Bounds<D> bounds;
    const CancelFlag& cancel;
    VectorColumns<D>& acceleration;
};

template <int D>
struct MotionPass {
    const Columns<D>& before;
    Columns<D>& after; // on entry its velocities are the accelerations from pair forces, if there are any
    Bounds<D> bounds;
    Vector<D> gravity, field_target;
    const Field& field;
    const float* velocity_kept; // by species
    float dt;
    bool has_pair_forces;
    bool bounces; // false when walls must wait until after collisions
};

template <int D>
struct CollisionPass {
    Columns<D>& sorted;
    const VectorColumns<D>& start; // a copy of the sorted positions, searched for contacts while `sorted` changes
    const Strips& strips;
    Bounds<D> bounds;
    float restitution, largest_radius;
    const CancelFlag& cancel;
};

/// The parts of a step that use SIMD. Each is a template in an -inl.hpp file.
template <int D>
struct Kernels {
    /// Writes the acceleration from pair forces of each particle in [begin, end).
    void (*sum_forces)(const ForcePass<D>& pass, std::size_t begin, std::size_t end);
    /// Adds gravity and the field, and moves the particles in [begin, end). False if one overflowed.
    bool (*move_particles)(const MotionPass<D>& pass, std::size_t begin, std::size_t end);
    /// Applies the boundary alone. False if a particle overflowed.
    bool (*confine_particles)(Columns<D>& particles, const Bounds<D>& bounds, std::size_t begin, std::size_t end);
    /// Resolves the contacts within a strip and between it and the next. It writes to those two strips only.
    void (*collide_strip)(const CollisionPass<D>& pass, std::int32_t strip);
};

/// For the instruction set in use.
Kernels<2> flat_kernels();

} // namespace motes::cpu
