#pragma once

#include "motes/core/scene.hpp"

namespace motes {

/// f(d) of docs/model.md, written plainly: the engines' kernels are tested against it.
double pair_force(const Forces& forces, std::size_t feeler, std::size_t source, double distance);

/// The share of its velocity that a particle of this species keeps over `dt`.
float velocity_kept(const Scene& scene, std::size_t species, float dt);

} // namespace motes
