#include "support/catch.hpp"

#include "motes/core/overloaded.hpp"
#include "motes/core/tracks.hpp"
#include "motes/core/validation.hpp"
#include "motes/cpu/cpu_engine.hpp"
#include "motes/io/saved_world.hpp"
#include "motes/io/scene_file.hpp"
#include "motes/simulation/simulation.hpp"

#include <algorithm>

using namespace motes;

namespace {

/// Moves about a third of the settings to an end of their legal range, or to nearly nothing.
void push_to_extremes(Scene& scene, Random& random) {
    const auto extreme = [&] { return std::array{-1e30F, 1e-30F, 1e30F}.at(random.below(3)); };
    for (const Path& path : all_paths(scene)) {
        if (random.below(3) != 0) continue;
        const Parameter& parameter = *path.parameter;
        Value value = value_at(scene, path);
        std::visit(Overloaded{[&](float& number) { number = extreme(); }, [&](bool& truth) { truth = true; },
                              [&](glm::vec3& vector) {
                                  vector = {extreme(), extreme(), scene.space.is_flat() ? 0 : extreme()};
                              },
                              [&](Range& range) {
                                  range = {extreme(), extreme()};
                              },
                              [&](Choice& choice) { choice.index = random.bits() % parameter.choices.size(); },
                              [&](PairTable& pairs) { std::ranges::generate(pairs.values(), extreme); }, [](auto&) {}},
                   value);
        set_value(scene, path, nearest_legal(parameter, value));
    }
}

} // namespace

TEST_CASE("whatever a file may legally set, the run keeps every particle and can be saved and opened") {
    int overflows = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        Random random = Random::seeded(seed);
        Scene scene = default_scene(2, seed);
        if (seed % 2 == 1) scene.space.depth = 500;
        push_to_extremes(scene, random);
        for (Species& species : scene.species) species.count = 12;
        order_radii(scene.forces);
        Scene later = scene;
        push_to_extremes(later, random);
        for (const Path& path : all_paths(later)) {
            if (random.below(8) != 0 || why_untrackable(scene, path)) continue;
            set_key(scene, path, 0, *key_value_at(scene, path));
            set_key(scene, path, 2.5F * std::clamp(scene.time.dt / scene.time.speed, 1e-9F, 1e5F),
                    *key_value_at(later, path));
        }
        if (scene.spawn.pattern == SpawnPatternId::text && seed % 8 != 0) scene.spawn.pattern = {}; // it is slow
        const std::string text = io::format_scene(scene);
        CAPTURE(text);
        Simulation simulation(spawn_world(io::parse_scene(text)), cpu::make_engine({.threads = 1}));
        for (int step = 0; step < 4; ++step) overflows += simulation.step() == StepOutcome::overflowed ? 1 : 0;
        World world = simulation.world();
        world.scene = scene_to_save(world); // as a save holds it
        world.state.drifted_matrix.reset();
        REQUIRE(world.particles.size() == 24);
        // Opening refuses a number that is not finite, and moves a particle that has left a wrapping world.
        REQUIRE(io::open_input({"saved", io::saved_world_bytes(world)}).world == world);
    }
    CHECK(overflows > 0);
}
