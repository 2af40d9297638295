#include "motes/core/force_law.hpp"

#include "motes/core/portable_math.hpp"

#include <cmath>

namespace motes {

double pair_force(const Forces& forces, std::size_t feeler, std::size_t source, double distance) {
    const double core = forces.repulsion_radius.at(feeler, source);
    const double reach = forces.attraction_radius.at(feeler, source);
    const double attraction = forces.matrix.at(feeler, source);
    if (distance == 0 || distance >= reach) return 0;
    if (distance < core) return forces.repulsion * (distance / core - 1);
    switch (forces.law) {
    case ForceLaw::triangle: return attraction * (1 - std::abs(2 * distance - reach - core) / (reach - core));
    case ForceLaw::flat: return attraction;
    }
    return 0;
}

float velocity_kept(const Scene& scene, std::size_t species, float dt) {
    const double damping = scene.species[species].damping.value_or(scene.world.damping);
    return static_cast<float>(portable_exp(-damping * dt));
}

} // namespace motes
