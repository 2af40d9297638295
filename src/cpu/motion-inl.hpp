// Gravity, the field, integration and the boundary, as plain loops that the compiler vectorises for each target.
#include "kernels.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/geometry.hpp"

#include <glm/geometric.hpp>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::cpu::HWY_NAMESPACE {
namespace {

constexpr std::size_t motion_batch = 256; // particles, so that each loop finds the last one's results in the L1 cache
constexpr float negligible = 1e-30F; // a damped velocity stops here, short of the subnormal numbers, which are slow

/// The field's cells along one axis.
struct FieldAxis {
    float cell, last_cell;
    bool has_cells;

    static FieldAxis of(float width, float extent) {
        const float cell = width > 0 ? width : 1;
        return {cell, std::floor(extent / cell) - 1, width >= 1e-9F * extent && width <= extent};
    }

    /// Where the field is sampled: at the low edge of the position's cell.
    [[nodiscard]] HWY_INLINE float node(float position) const {
        return has_cells ? cell * std::max(0.0F, std::min(std::floor(position / cell), last_cell)) : position;
    }
};

template <int D>
void add_field(const MotionPass<D>& pass, std::size_t begin, std::size_t count) {
    const Vector<D> target = pass.field_target;
    const float strength = pass.field.strength;
    const float* const radius = &pass.before.radius[begin];
    FieldAxis axes[D];
    const float* position[D];
    float* acceleration[D];
    for (int axis = 0; axis < D; ++axis) {
        axes[axis] = FieldAxis::of(pass.field.cell, pass.bounds.size[axis]);
        position[axis] = &pass.before.position[axis][begin];
        acceleration[axis] = &pass.after.velocity[axis][begin];
    }
    for (std::size_t i = 0; i < count; ++i) {
        Vector<D> toward = target;
        for (int axis = 0; axis < D; ++axis) toward[axis] -= axes[axis].node(position[axis][i]);
        const float distance = std::max(std::sqrt(glm::dot(toward, toward)), 1e-18F);
        const float pull = strength * radius[i];
        for (int axis = 0; axis < D; ++axis) acceleration[axis][i] += pull * (toward[axis] / distance);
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

template <int D>
bool confine_batch(Columns<D>& particles, const Bounds<D>& bounds, bool bounces, std::size_t begin, std::size_t count) {
    for (int axis = 0; axis < D; ++axis) {
        float* const position = &particles.position[axis][begin];
        float* const velocity = &particles.velocity[axis][begin];
        if (!within_limits(position, velocity, count)) return false;
        if (bounds.wraps)
            wrap(position, bounds.size[axis], count);
        else if (bounces)
            bounce(position, velocity, &particles.radius[begin], bounds.size[axis], bounds.wall_bounce, count);
    }
    return true;
}

template <int D>
bool move_particles(const MotionPass<D>& pass, std::size_t begin, std::size_t end) {
    const Columns<D>& before = pass.before;
    Columns<D>& after = pass.after;
    MOTES_ASSERT(end <= before.count && before.count == after.count);
    std::array<float, motion_batch> kept;
    for (; begin < end; begin += motion_batch) {
        const std::size_t count = std::min(motion_batch, end - begin);
        if (!pass.has_pair_forces)
            for (auto& column : after.velocity) std::fill_n(&column[begin], count, 0.0F);
        if (pass.field.enabled) add_field(pass, begin, count);
        for (std::size_t i = 0; i < count; ++i) kept[i] = pass.velocity_kept[before.species[begin + i]];
        for (int axis = 0; axis < D; ++axis)
            integrate(&before.position[axis][begin], &before.velocity[axis][begin], kept.data(),
                      &after.position[axis][begin], &after.velocity[axis][begin], pass.gravity[axis], pass.dt, count);
        std::copy_n(&before.radius[begin], count, &after.radius[begin]);
        std::copy_n(&before.rank[begin], count, &after.rank[begin]);
        std::copy_n(&before.species[begin], count, &after.species[begin]);
        if (!confine_batch(after, pass.bounds, pass.bounces, begin, count)) return false;
    }
    return true;
}

template <int D>
bool confine_particles(Columns<D>& particles, const Bounds<D>& bounds, std::size_t begin, std::size_t end) {
    for (; begin < end; begin += motion_batch)
        if (!confine_batch(particles, bounds, true, begin, std::min(motion_batch, end - begin))) return false;
    return true;
}

} // namespace
} // namespace motes::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
