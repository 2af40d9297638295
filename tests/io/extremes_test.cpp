#include "support/catch.hpp"
#include "support/extremes.hpp"

#include "motes/cpu/cpu_engine.hpp"
#include "motes/io/saved_world.hpp"
#include "motes/io/scene_file.hpp"
#include "motes/simulation/simulation.hpp"

using namespace motes;

TEST_CASE("whatever a file may legally set, the run keeps every particle and can be saved and opened") {
    int overflows = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const std::string text = io::format_scene(test::extreme_scene(seed, [](Scene&, Random&) {}));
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
