#include "support/catch.hpp"
#include "support/drawn_worlds.hpp"
#include "support/pixels.hpp"

#include "motes/capture/camera_moves.hpp"
#include "motes/capture/picture.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE("A picture of a world with depth has no seams between its tiles") {
    require_context();
    Scene scene = coasting_scene();
    scene.space.depth = 100;
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.look.bloom = 0;
    scene.look.lens_blur = 1;
    scene.look.dust = 0.5F;
    const World world = crowd(scene);
    const auto frame = std::make_shared<Frame>(Frame{world.particles.size(), world.particles});
    const auto drawn = [&](int tile_side) {
        Image whole{400, 240};
        capture::draw_in_bands(
            {{400, 240}, whole_world(scene.space)},
            [&](render::Renderer& renderer, const capture::Framing& tile) {
                renderer.draw(tile.draw_request(world.scene, frame, 0));
            },
            [&](const Image& band) { whole.rgba.insert(whole.rgba.end(), band.rgba.begin(), band.rgba.end()); },
            tile_side);
        return whole;
    };
    CHECK(redness(drawn(400)).area > 50);
    CHECK(difference(drawn(100), drawn(400)) <= 2);
}

TEST_CASE("Camera keys turn the camera, by more than a turn if they say so") {
    const std::vector<CameraKey> keys{{0, {.yaw = 0, .pitch = -10}}, {2, {.yaw = 720, .pitch = 50}}};
    CHECK(capture::view_along(keys, 1).yaw == 360);
    CHECK(capture::view_along(keys, 1).pitch == 20);
}
