#pragma once

#include "motes/core/scene.hpp"

#include <array>
#include <span>
#include <string_view>

namespace motes {

/// How attraction varies between the two radii: a cubic in s, which is 0 at either radius and 1 midway.
struct ForceShape {
    std::string_view name;
    std::array<float, 4> cubic; // the constant term first
};

/// In the order of ForceLaw, which need not name them all. Both engines work from this table.
std::span<const ForceShape> force_shapes();

inline const ForceShape& shape_of(ForceLaw law) {
    return force_shapes()[static_cast<std::size_t>(law)];
}

/// f(d) of docs/model.md, written plainly: the engines' kernels are tested against it.
double pair_force(const Forces& forces, std::size_t feeler, std::size_t source, double distance);

/// The share of its velocity that a particle of this species keeps over `dt`.
float velocity_kept(const Scene& scene, std::size_t species, float dt);

} // namespace motes
