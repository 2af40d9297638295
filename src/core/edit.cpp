#include "motes/core/edit.hpp"

#include "motes/core/geometry.hpp"
#include "motes/core/spawn.hpp"

#include <algorithm>
#include <utility>

namespace motes {
namespace {

template <class Owner>
void collect_differences(std::span<const Parameter<Owner>> table, const Owner& from, const Owner& to,
                         std::optional<std::size_t> species, std::vector<Assignment>& found) {
    if (from == to) return;
    for (std::size_t index = 0; index < table.size(); ++index)
        if (Value value = table[index].get(to); value != table[index].get(from))
            found.push_back({index, species, std::move(value)});
}

/// Keeps a particle's place between the least and greatest radius, where it had one.
float resized_radius(float radius, Range from, Range to, Random& random) {
    if (from.least == from.greatest) return random.between(to.least, to.greatest);
    const float place = std::clamp((radius - from.least) / (from.greatest - from.least), 0.0F, 1.0F);
    return to.least + place * (to.greatest - to.least);
}

void add_species(Scene& scene, Random& random) {
    const std::size_t added = scene.species.size();
    Species species = default_species(added);
    const auto taken = [&] { return std::ranges::count(scene.species, species.name, &Species::name) > 0; };
    for (std::size_t index = 0; taken(); ++index) species = default_species(index);
    species.count = scene.species.back().count;
    species.radius = scene.species.back().radius;
    scene.species.push_back(species);

    Forces& forces = scene.forces;
    for (PairTable* radii : {&forces.repulsion_radius, &forces.attraction_radius})
        if (!radii->is_single()) *radii = radii->resized(added + 1, radii->at(added - 1, added - 1));
    forces.matrix = forces.matrix.resized(added + 1, 0);
    const auto drawn = [&] { return std::round(random.between(-100, 100)) / 100; };
    for (std::size_t other = 0; other <= added; ++other) {
        forces.matrix.at(added, other) = drawn();
        forces.matrix.at(other, added) = drawn();
    }
}

void drop_species(Scene& scene, std::size_t species) {
    scene.species.erase(scene.species.begin() + static_cast<std::ptrdiff_t>(species));
    for (PairTable* table : {&scene.forces.matrix, &scene.forces.repulsion_radius, &scene.forces.attraction_radius})
        *table = table->without(species);
}

} // namespace

const ParameterInfo& parameter_of(const Assignment& assignment) {
    if (assignment.species) return species_parameters()[assignment.parameter];
    return scene_parameters()[assignment.parameter];
}

std::vector<Assignment> differences(const Scene& from, const Scene& to) {
    std::vector<Assignment> found;
    collect_differences(scene_parameters(), from, to, std::nullopt, found);
    for (std::size_t species = 0; species < std::min(from.species.size(), to.species.size()); ++species)
        collect_differences(species_parameters(), from.species[species], to.species[species], species, found);
    return found;
}

void assign(Scene& scene, const Assignment& assignment) {
    if (!assignment.species)
        scene_parameters()[assignment.parameter].set(scene, assignment.value);
    else if (*assignment.species < scene.species.size())
        species_parameters()[assignment.parameter].set(scene.species[*assignment.species], assignment.value);
}

void order_radii(Forces& forces) {
    constexpr float most = 0.95F; // of the attraction radius
    PairTable& core = forces.repulsion_radius;
    const PairTable& reach = forces.attraction_radius;
    const bool mismatched = !core.is_single() && !reach.is_single() && core.side() != reach.side();
    if (mismatched || core.greatest() < reach.least()) return;
    if (core.is_single() && !reach.is_single()) core = core.resized(reach.side(), 0);
    const std::size_t side = std::max<std::size_t>(core.side(), 1);
    for (std::size_t row = 0; row < side; ++row)
        for (std::size_t column = 0; column < side; ++column)
            if (core.at(row, column) >= reach.at(row, column)) core.at(row, column) = most * reach.at(row, column);
}

bool affects_particles(const Scene& from, const Scene& to) {
    return from.space.size != to.space.size || from.space.boundary != to.space.boundary ||
           !std::ranges::equal(from.species, to.species, [](const Species& a, const Species& b) {
               return a.count == b.count && a.radius == b.radius;
           });
}

void change_scene(World& world, Scene scene) {
    const Scene old = std::exchange(world.scene, std::move(scene));
    const Scene& now = world.scene;
    if (!affects_particles(old, now)) return;

    // The youngest go first, so lowering a count takes back what raising it added.
    std::vector<std::uint32_t> missing;
    missing.reserve(now.species.size());
    for (const Species& species : now.species) missing.push_back(species.count);
    const bool moves = old.space.size != now.space.size || old.space.boundary != now.space.boundary;
    const glm::vec2 stretch = now.space.size / old.space.size;
    std::size_t kept = 0;
    for (Particle particle : world.particles) {
        if (missing[particle.species] == 0) continue;
        --missing[particle.species];
        const Range from = old.species[particle.species].radius;
        const Range to = now.species[particle.species].radius;
        if (from != to) particle.radius = resized_radius(particle.radius, from, to, world.state.random);
        if (moves) particle.position = confined(now.space, particle.position * stretch, particle.radius);
        world.particles[kept++] = particle;
    }
    world.particles.resize(kept);
    spawn_more(now, missing, world.state.random, world.particles);
}

Scene with_species_count(Scene scene, std::size_t count, Random& random) {
    const auto total = static_cast<double>(population(scene));
    while (scene.species.size() > count) drop_species(scene, scene.species.size() - 1);
    while (scene.species.size() < count) add_species(scene, random);
    if (population(scene) == 0)
        for (Species& species : scene.species) species.count = 1;

    const double share = total / static_cast<double>(population(scene));
    double owed = 0.5;
    for (Species& species : scene.species) {
        owed += species.count * share;
        species.count = static_cast<std::uint32_t>(owed);
        owed -= species.count;
    }
    return scene;
}

void remove_species(World& world, std::size_t species) {
    Scene& scene = world.scene;
    if (scene.species.size() < 2 || species >= scene.species.size()) return;
    drop_species(scene, species);
    std::erase_if(world.particles, [&](const Particle& particle) { return particle.species == species; });
    for (Particle& particle : world.particles)
        if (particle.species > species) --particle.species;
}

} // namespace motes
