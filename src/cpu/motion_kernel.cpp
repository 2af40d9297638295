// Gravity, the field, integration and the boundary, as plain loops that the compiler vectorises for each target.
#include "kernels.hpp"

#include "motes/core/geometry.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::cpu::HWY_NAMESPACE {
namespace {

constexpr std::size_t batch = 256;   // particles, so that each loop finds the last one's results in the nearest cache
constexpr float negligible = 1e-30F; // a damped velocity stops here, short of the subnormal numbers, which are slow

/// The lower-left corner of the field's cell along one axis.
struct FieldAxis {
    float cell, last_cell;
    bool exact;

    FieldAxis(float width, float extent)
        : cell(width > 0 ? width : 1), last_cell(std::floor(extent / cell) - 1),
          exact(width < 1e-9F * extent || width > extent) {}

    [[nodiscard]] HWY_INLINE float node(float position) const {
        return exact ? position : cell * std::max(0.0F, std::min(std::floor(position / cell), last_cell));
    }
};

void add_field(const MotionPass& pass, std::size_t begin, std::size_t count) {
    const Field field = pass.scene.field;
    const FieldAxis across(field.cell, pass.scene.space.size.x);
    const FieldAxis up(field.cell, pass.scene.space.size.y);
    const float* const x = &pass.before.x[begin];
    const float* const y = &pass.before.y[begin];
    const float* const radius = &pass.before.radius[begin];
    float* const ax = &pass.after.vx[begin];
    float* const ay = &pass.after.vy[begin];
    for (std::size_t i = 0; i < count; ++i) {
        const float dx = field.target.x - across.node(x[i]);
        const float dy = field.target.y - up.node(y[i]);
        const float distance = std::max(std::sqrt(dx * dx + dy * dy), 1e-18F);
        const float pull = field.strength * radius[i];
        ax[i] += pull * (dx / distance);
        ay[i] += pull * (dy / distance);
    }
}

void integrate(const float* HWY_RESTRICT position, const float* HWY_RESTRICT velocity, const float* HWY_RESTRICT kept,
               float* HWY_RESTRICT new_position, float* HWY_RESTRICT acceleration_then_velocity, float gravity,
               float dt, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        float moved = (velocity[i] + (acceleration_then_velocity[i] + gravity) * dt) * kept[i];
        moved = std::abs(moved) < negligible ? 0 : moved;
        acceleration_then_velocity[i] = moved;
        new_position[i] = position[i] + moved * dt;
    }
}

bool within_limits(const float* position, const float* velocity, std::size_t count) {
    int good = 1;
    for (std::size_t i = 0; i < count; ++i)
        good &= static_cast<int>(std::abs(position[i]) < overflow_limit) &
                static_cast<int>(std::abs(velocity[i]) < overflow_limit);
    return good != 0;
}

void wrap(float* position, float extent, std::size_t count) {
    int outside = 0;
    for (std::size_t i = 0; i < count; ++i)
        outside |= static_cast<int>(position[i] < 0) | static_cast<int>(position[i] >= extent);
    if (outside == 0) return;
    for (std::size_t i = 0; i < count; ++i) position[i] = wrapped(position[i], extent);
}

void bounce(float* HWY_RESTRICT position, float* HWY_RESTRICT velocity, const float* HWY_RESTRICT radius, float extent,
            float wall_bounce, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float margin = std::min(radius[i], 0.5F * extent);
        const float inside = std::min(std::max(position[i], margin), extent - margin);
        const float outward = position[i] > inside ? velocity[i] : position[i] < inside ? -velocity[i] : 0;
        velocity[i] = outward > 0 ? -wall_bounce * velocity[i] : velocity[i];
        position[i] = inside;
    }
}

bool confine_batch(Columns& particles, const Space& space, bool bounces, std::size_t begin, std::size_t count) {
    for (int axis = 0; axis < 2; ++axis) {
        float* const position = &(axis == 0 ? particles.x : particles.y)[begin];
        float* const velocity = &(axis == 0 ? particles.vx : particles.vy)[begin];
        if (!within_limits(position, velocity, count)) return false;
        if (space.boundary == Boundary::wrap)
            wrap(position, space.size[axis], count);
        else if (bounces)
            bounce(position, velocity, &particles.radius[begin], space.size[axis], space.wall_bounce, count);
    }
    return true;
}

} // namespace

bool move_particles_on_target(const MotionPass& pass, std::size_t begin, std::size_t end) {
    const Columns& before = pass.before;
    Columns& after = pass.after;
    const Space& space = pass.scene.space;
    std::array<float, batch> kept;
    for (; begin < end; begin += batch) {
        const std::size_t count = std::min(batch, end - begin);
        if (!pass.has_pair_forces) {
            std::fill_n(&after.vx[begin], count, 0.0F);
            std::fill_n(&after.vy[begin], count, 0.0F);
        }
        if (pass.scene.field.enabled) add_field(pass, begin, count);
        for (std::size_t i = 0; i < count; ++i) kept[i] = pass.velocity_kept[before.species[begin + i]];
        integrate(&before.x[begin], &before.vx[begin], kept.data(), &after.x[begin], &after.vx[begin], space.gravity.x,
                  pass.dt, count);
        integrate(&before.y[begin], &before.vy[begin], kept.data(), &after.y[begin], &after.vy[begin], space.gravity.y,
                  pass.dt, count);
        std::copy_n(&before.radius[begin], count, &after.radius[begin]);
        std::copy_n(&before.rank[begin], count, &after.rank[begin]);
        std::copy_n(&before.species[begin], count, &after.species[begin]);
        if (!confine_batch(after, space, pass.bounces, begin, count)) return false;
    }
    return true;
}

bool confine_particles_on_target(Columns& particles, const Space& space, std::size_t begin, std::size_t end) {
    for (; begin < end; begin += batch)
        if (!confine_batch(particles, space, true, begin, std::min(batch, end - begin))) return false;
    return true;
}

} // namespace motes::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::cpu {

HWY_EXPORT(move_particles_on_target);
HWY_EXPORT(confine_particles_on_target);

bool move_particles(const MotionPass& pass, std::size_t begin, std::size_t end) {
    return HWY_DYNAMIC_DISPATCH(move_particles_on_target)(pass, begin, end);
}

bool confine_particles(Columns& particles, const Space& space, std::size_t begin, std::size_t end) {
    return HWY_DYNAMIC_DISPATCH(confine_particles_on_target)(particles, space, begin, end);
}

} // namespace motes::cpu
#endif
