// The files in fixtures/0.1.0 were written by that release, from one scene.
#include "support/catch.hpp"

#include "motes/io/particle_table.hpp"
#include "motes/io/saved_world.hpp"
#include "motes/io/source.hpp"

namespace motes::test {
namespace {

const std::string released_folder = MOTES_SOURCE_DIR "/tests/io/fixtures/0.1.0/";

void check_released_scene(const Scene& scene) {
    CHECK(scene.name == "Zoë's world");
    CHECK(scene.space.size == glm::vec2(400, 300));
    CHECK(scene.forces.drift == 0.2F);
    CHECK(scene.look.trails == Trails::fade);
    REQUIRE(scene.species.size() == 2);
    CHECK(scene.species[1] == Species{"grün", rgb(0x33ff80), 30, {1, 3}, 4.0F});
    REQUIRE(scene.camera.size() == 2);
    CHECK(scene.camera[1] == CameraKey{2, {{200, 150, 0}, 3}});
}

} // namespace

TEST_CASE("A save, a picture and a table from release 0.1.0 hold the same world") {
    const io::Document save = io::open_source(released_folder + "save.motes");
    check_released_scene(save.world.scene);
    CHECK(save.world.state.step == 100);
    CHECK(save.world.particles.size() == 70);

    const io::Document picture = io::open_source(released_folder + "picture.png");
    CHECK(picture.world == save.world);
    CHECK(picture.view == View{{200, 150, 0}, 2});

    const io::Document table =
        io::open_source(released_folder + "save.motes", {.particles = released_folder + "particles.csv"});
    CHECK(table.world.particles == save.world.particles);
}

TEST_CASE("An autosave from release 0.1.0 opens, and has its thumbnail") {
    const io::Document autosave = io::open_source(released_folder + "autosave.motes");
    check_released_scene(autosave.world.scene);
    CHECK(autosave.world.particles.size() == 70);
    const io::SaveSummary summary = io::read_save_summary(io::Input(released_folder + "autosave.motes"));
    CHECK(summary.step == autosave.world.state.step);
    CHECK(summary.step > 0);
    CHECK(summary.thumbnail.starts_with("\x89PNG"));
}

} // namespace motes::test
