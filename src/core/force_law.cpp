#include "motes/core/force_law.hpp"

#include "motes/core/portable_math.hpp"

#include <cmath>

namespace motes {

std::span<const ForceShape> force_shapes() {
    static constexpr std::array shapes{
        ForceShape{"triangle", {0, 1, 0, 0}},
        ForceShape{"flat", {1, 0, 0, 0}},
        ForceShape{"smooth", {0, 0, 3, -2}},
    };
    return shapes;
}

double pair_force(const Forces& forces, std::size_t feeler, std::size_t source, double distance) {
    const double core = forces.repulsion_radius.at(feeler, source);
    const double reach = forces.attraction_radius.at(feeler, source);
    const double attraction = forces.matrix.at(feeler, source);
    if (distance == 0 || distance >= reach) return 0;
    if (distance < core) return forces.repulsion * (distance / core - 1);
    const double s = 1 - std::abs(2 * distance - reach - core) / (reach - core);
    const std::array<float, 4>& cubic = shape_of(forces.law).cubic;
    return attraction * (cubic[0] + s * (cubic[1] + s * (cubic[2] + s * cubic[3])));
}

float velocity_kept(const Scene& scene, std::size_t species, float dt) {
    const double damping = scene.species[species].damping.value_or(scene.space.damping);
    return static_cast<float>(portable_exp(-damping * dt));
}

} // namespace motes
