#include "motes/discover/breeding.hpp"

#include "motes/core/edit.hpp"
#include "motes/core/generators.hpp"
#include "motes/core/palettes.hpp"
#include "motes/core/portable_math.hpp"
#include "motes/core/validation.hpp"

#include <algorithm>
#include <cmath>

namespace motes::discover {
namespace {

/// To three significant digits, so that a scene file is pleasant to read.
float tidied(double value) {
    if (value == 0) return 0;
    double scale = 1;
    while (std::abs(value) * scale < 100) scale *= 10;
    while (std::abs(value) * scale >= 1000) scale /= 10;
    return static_cast<float>(std::round(value * scale) / scale);
}

double random_factor(float spread, Random& random) {
    return portable_exp(spread * random.normal());
}

/// Holds a value between `anchor` ÷ `leeway` and `anchor` × `leeway`.
float tethered(double value, double anchor, double leeway) {
    const auto [least, greatest] = std::minmax({anchor / leeway, anchor * leeway});
    return tidied(std::clamp(value, least, greatest));
}

/// Scales all the radii together, and half the time each pair's by itself too.
void vary_radii(PairTable& radii, const PairTable& anchor, std::size_t species, float spread, double leeway,
                Random& random) {
    const double common = random_factor(spread, random);
    const bool by_pair = random.below(2) == 0;
    if (by_pair || !anchor.is_single()) radii = radii.resized(species, 0);
    const std::size_t side = std::max<std::size_t>(radii.side(), 1);
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const double own = by_pair ? random_factor(1.5F * spread, random) : 1;
            radii.at(row, column) = tethered(radii.at(row, column) * common * own, anchor.at(row, column), leeway);
        }
    }
}

/// Nudges every entry, and redraws a few.
PairTable varied_matrix(const PairTable& matrix, float boldness, Random& random) {
    const float limit = std::max({1.0F, matrix.greatest(), -matrix.least()});
    PairTable result = mutated(matrix, 0.12F * boldness, -limit, limit, random);
    for (float& entry : result.values()) {
        if (random.unit() < 0.08F * boldness) entry = random.between(-1, 1);
        entry = std::round(100 * entry) / 100 + 0.0F;
    }
    return result;
}

void vary_physics(Scene& scene, const Scene& anchor, float boldness, Random& random) {
    Forces& forces = scene.forces;
    const std::size_t species = scene.species.size();
    vary_radii(forces.repulsion_radius, anchor.forces.repulsion_radius, species, 0.1F * boldness, 2, random);
    vary_radii(forces.attraction_radius, anchor.forces.attraction_radius, species, 0.07F * boldness, 1.5, random);
    forces.strength = tethered(forces.strength * random_factor(0.2F * boldness, random), anchor.forces.strength, 4);
    forces.repulsion = tethered(forces.repulsion * random_factor(0.2F * boldness, random), anchor.forces.repulsion, 3);
    scene.world.damping = tethered(scene.world.damping * random_factor(0.2F * boldness, random), anchor.world.damping, 3);
    for (const Parameter<Scene>& parameter : scene_parameters())
        parameter.set(scene, nearest_legal(parameter, parameter.get(scene)));
    order_radii(forces);
}

void repaint(Scene& scene, Random& random) {
    const Palette& palette = palettes()[random.below(static_cast<std::uint32_t>(palettes().size()))];
    for (std::size_t index = 0; index < scene.species.size(); ++index)
        scene.species[index].color = palette_color(palette, index, scene.species.size());
}

} // namespace

Scene typical_scene(std::size_t species) {
    constexpr std::size_t full_population = 7680;
    Scene scene = default_scene(species);
    scene.world.size = {1920, 1080};
    scene.field.target = 0.5F * scene.world.size;
    scene.field.strength = 400;
    scene.forces.strength = 250;
    scene.forces.repulsion = 2;
    scene.forces.attraction_radius = PairTable(70);
    scene.forces.repulsion_radius = PairTable(22);
    scene.look.background = rgb(0x04050d);
    scene.look.particles = ParticleStyle::glow;
    for (std::size_t index = 0; index < species; ++index) {
        scene.species[index].name = std::string(1, static_cast<char>('a' + index % 26));
        scene.species[index].count = static_cast<std::uint32_t>(full_population / species);
    }
    return scene;
}

Scene random_scene(Random& random) {
    const Scene typical = typical_scene(3 + random.below(6));
    const std::size_t species = typical.species.size();
    Scene scene = typical;
    const std::span<const MatrixGenerator> generators = matrix_generators();
    const std::uint32_t kind = random.below(2) == 0 ? 0 : random.below(static_cast<std::uint32_t>(generators.size()));
    const PairTable drawn = generators[kind].make(species, random);
    scene.forces.matrix = varied_matrix(drawn, random.between(0, 1.5F), random);
    vary_physics(scene, typical, 1.8F, random);
    repaint(scene, random);
    scene.seed = random.below(1'000'000);
    return scene;
}

Scene offspring_of(const Scene& parent, const Scene& anchor, float boldness, Random& random) {
    Scene child = parent;
    child.forces.matrix = varied_matrix(parent.forces.matrix, boldness, random);
    vary_physics(child, anchor, boldness, random);
    child.seed = random.below(1'000'000);
    return child;
}

} // namespace motes::discover
