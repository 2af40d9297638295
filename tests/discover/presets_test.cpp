#include "support/catch.hpp"

#include "motes/cpu/cpu_engine.hpp"
#include "motes/discover/trial.hpp"
#include "motes/io/png.hpp"
#include "motes/io/source.hpp"

using namespace motes;

TEST_CASE("Every preset has a description and a thumbnail, and moves without overflowing", "[many-steps]") {
    const std::vector<io::Preset> presets = io::presets();
    CHECK(presets.size() >= 12);
    for (const auto& [name, scene] : presets) {
        INFO(name);
        CHECK_FALSE(scene.description.empty());
        const auto file = std::filesystem::path(MOTES_SOURCE_DIR) / "assets/thumbnails" / (name + ".png");
        const Image thumbnail = io::decode_png(io::Input(file));
        CHECK(glm::ivec2(thumbnail.width, thumbnail.height) == glm::ivec2(320, 180));

        const World world = spawn_world(scene);
        Scene pulled = scene;
        pulled.field.enabled = true;
        const auto engine = cpu::make_engine({.threads = 1});
        engine->load(world.particles);
        for (int step = 0; step < 20; ++step)
            REQUIRE(engine->step(step < 10 ? scene : pulled, scene.time.dt, never_cancelled) == StepOutcome::done);
        CHECK(state_hash(engine->frame()->particles) != state_hash(world.particles));
    }
}

TEST_CASE("The first preset is light, and has creatures that travel", "[many-steps]") {
    const Scene scene = io::presets().front().scene;
    CHECK(population(scene) <= 10'000);
    const discover::Traits traits = discover::run_trial(scene)->traits;
    CHECK(traits.score > 0.1);
    CHECK(traits.travel > 0.5);
}
