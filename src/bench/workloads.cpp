#include "motes/bench/workloads.hpp"

#include "motes/core/random.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace motes::bench {
namespace {

/// A square that wraps, with the particles shared between the species.
Scene square_world(std::size_t particles, std::size_t species, double area_per_particle, float radius) {
    Scene scene = default_scene(species);
    scene.space.size = glm::vec2(static_cast<float>(std::sqrt(area_per_particle * static_cast<double>(particles))));
    for (std::size_t index = 0; index < species; ++index) {
        scene.species[index].count = static_cast<std::uint32_t>((particles + index) / species);
        scene.species[index].radius = {radius, radius};
    }
    return scene;
}

/// The reach is 1, and holds 50 neighbours. The forces are too weak to gather clusters within a round.
template <std::size_t species>
Scene even(std::size_t particles) {
    Scene scene = square_world(particles, species, std::numbers::pi / 50, 0.02F);
    scene.forces.strength = 1;
    scene.forces.repulsion_radius = PairTable(0.3F);
    scene.forces.attraction_radius = PairTable(1);
    return scene;
}

Scene clustered(std::size_t particles) {
    Scene scene = even<6>(particles);
    scene.forces.strength = 10;
    return scene;
}

Scene pair_radii(std::size_t particles) {
    Scene scene = even<6>(particles);
    Forces& forces = scene.forces;
    Random random = Random::seeded(scene.seed);
    forces.repulsion_radius = forces.attraction_radius = PairTable(scene.species.size(), 0);
    for (float& core : forces.repulsion_radius.values()) core = random.between(0.2F, 0.4F);
    for (float& reach : forces.attraction_radius.values()) reach = random.between(0.7F, 1);
    forces.attraction_radius.at(0, 0) = 1; // so that the search is as wide as with one radius
    return scene;
}

/// Elastic discs that cover 30% of the world, and move about a quarter of their radius in a step.
Scene colliding(std::size_t particles) {
    Scene scene = square_world(particles, 1, std::numbers::pi / 0.3, 1);
    scene.space.damping = 0;
    scene.forces.strength = 0;
    scene.collisions.enabled = true;
    scene.spawn.speed = {12.5F, 12.5F};
    return scene;
}

/// Discs three pixels wide, when the world fills the picture.
Scene small_discs(std::size_t particles) {
    Scene scene = square_world(particles, 6, 1, 1.5F);
    scene.space.size = {1920, 1080};
    return scene;
}

} // namespace

std::span<const Workload> workloads() {
    static constexpr std::array all{
        Workload{"even", even<6>, 1, 0, 20},
        Workload{"even-small", even<6>, 0.1, 0, 20},
        Workload{"even-large", even<6>, 10, 0, 4},
        Workload{"clustered", clustered, 0.1, 1000, 20},
        Workload{"pair-radii", pair_radii, 1, 0, 20},
        Workload{"many-species", even<64>, 1, 0, 20},
        Workload{"colliding", colliding, 1, 50, 20},
        Workload{"drawing", small_discs, 1, 0, 3, Activity::drawing},
        Workload{"drawing-fans", small_discs, 1, 0, 3, Activity::drawing_fans},
    };
    return all;
}

std::span<const Comparison> comparisons() {
    static constexpr std::array all{
        Comparison{"pair-radii", "even", "radii per pair against one radius"},
        Comparison{"many-species", "even", "64 species against 6"},
        Comparison{"colliding", "even", "a step of collisions against a step of forces"},
        Comparison{"even-large", "even", "ten times the particles"},
        Comparison{"even", "even-small", "ten times the particles"},
        Comparison{"drawing", "drawing-fans", "a frame against one with every disc as a fan"},
    };
    return all;
}

} // namespace motes::bench
