#include "render_fixture.hpp"

#include "motes/render/camera.hpp"

using namespace motes;
using namespace motes::test;

namespace {

/// A box seen from the front, with nothing but the particles drawn.
struct DepthFixture : RenderFixture {
    DepthFixture() {
        scene.space.depth = 100;
        scene.space.boundary = Boundary::bounce;
        scene.look.framing = FramingMode::fill;
        scene.look.box = false;
        scene.look.fog = scene.look.shadows = 0;
        view = {whole_world(scene.space).center, 1, 0, 0};
    }

    void add_ball(glm::vec3 position, float radius, std::uint32_t species = 0) {
        particles.push_back({position, {}, radius, species, static_cast<std::uint32_t>(particles.size())});
    }
    void add_body(glm::vec3 center) {
        Random random = Random::seeded(1);
        for (int count = 0; count < 400; ++count) add_ball(center + 14.0F * random.in_ball(3), 2);
    }
};

} // namespace

TEST_CASE_METHOD(DepthFixture, "A ball is drawn where the camera says, larger when nearer, and lit from above") {
    view = {{90, 55, 40}, 1.3F, GENERATE(0.0F, 130.0F), GENERATE(-20.0F, 50.0F)};
    add_ball({120, 40, 60}, 5);
    const render::Camera camera(scene, view, size);
    const glm::vec2 pixel = camera.to_pixel(particles[0].position);
    const float ahead = camera.to_view(particles[0].position).z;
    CHECK(glm::distance(camera.to_world(pixel, ahead), particles[0].position) < 0.01F);
    const Image picture = draw();
    CHECK(glm::distance(redness(picture).center, glm::dvec2(pixel)) < 1.5);
    CHECK(redness(picture).center.y < pixel.y - 0.2);

    particles[0].position = camera.to_world(pixel, ahead + 0.25F * (camera.distance() - ahead));
    CHECK(redness(draw()).area == Approx(redness(picture).area * 16 / 9).epsilon(0.05));
}

TEST_CASE_METHOD(DepthFixture, "Balls hide and cut into each other by true depth, as points or as triangles") {
    add_ball({100, 50, 50}, 30);
    add_ball({100, 50, 70}, 5, 1); // its centre is nearer, but it is inside
    add_ball({125, 50, 66}, 5, 1); // half out
    const Image picture = draw();
    CHECK(color_at(picture, 100, 50).green < 60);
    CHECK(color_at(picture, 128, 49).red < 60);
    renderer.force_fans(true);
    CHECK(difference(draw(), picture) <= 1);
}

TEST_CASE_METHOD(DepthFixture, "Fog dims the far side, and a body shades its own underside") {
    add_body({100, 50, 15});
    const Redness plain = redness(draw());
    scene.look.shadows = 1;
    CHECK(redness(draw()).center.y < plain.center.y - 0.4);
    scene.look.shadows = 0;
    scene.look.fog = 0.8F;
    CHECK(redness(draw()).area < 0.5 * plain.area);
}

TEST_CASE_METHOD(DepthFixture,
                 "Dust can be hidden, a slab cuts the world open, and a lens blurs what is off the focus") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.look.bloom = 0;
    add_body({50, 50, 50});
    add_ball({150.5F, 50, 95}, 2, 1);
    const glm::ivec2 speck(render::Camera(scene, view, size).to_pixel(particles.back().position));
    const int plain = color_at(draw(), speck.x, speck.y).green;
    REQUIRE(plain > 150);
    SECTION("dust") {
        scene.look.dust = 0;
    }
    SECTION("slab") {
        scene.look.slab = 0.2F;
    }
    SECTION("lens_blur") {
        scene.look.lens_blur = 4;
        CHECK(color_at(draw(), speck.x + 4, speck.y).green > 10);
    }
    const Image picture = draw();
    CHECK(color_at(picture, speck.x, speck.y).green < (scene.look.lens_blur > 0 ? plain : 3));
    CHECK(color_at(picture, 50, 46).red > 120);
}

TEST_CASE_METHOD(DepthFixture, "Trails follow a particle in perspective, and go when the camera is swung round") {
    scene.look.trails = GENERATE(Trails::fade, Trails::keep);
    scene.look.trail_length = 5;
    particles = {{{40, 50, 50}, {100, 0, 0}, 3}};
    CHECK(color_at(play(1, 10), 90, 50).red > 60);
    view.yaw = 20;
    CHECK(color_at(draw(), 90, 50).red < 3);
}

TEST_CASE_METHOD(DepthFixture, "No trail joins the two sides of a wrapping box, however long a frame takes") {
    scene.space.boundary = Boundary::wrap;
    scene.look.trails = Trails::fade;
    scene.look.trail_length = 9;
    particles = {{{170, 50, 50}, {100, 0, 0}, 3}};
    draw();
    particles[0].position.x = 60;
    time = 1;
    CHECK(color_at(draw(), 120, 50).red < 3);
}

TEST_CASE_METHOD(DepthFixture, "The whole box is in a picture that fits, however it is turned") {
    scene.look.framing = FramingMode::fit;
    scene.look.box = true;
    scene.look.wall_color = red;
    view.pitch = View().pitch;
    size = GENERATE(glm::ivec2(400, 200), glm::ivec2(200, 400));
    for (int turn = 0; turn < 18; ++turn) {
        view.yaw = 20.0F * static_cast<float>(turn);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec2 pixel =
                render::Camera(scene, view, size)
                    .to_pixel(scene.space.extent() * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2));
            CHECK(glm::clamp(pixel, glm::vec2(-1), glm::vec2(size + 1)) == pixel);
        }
    }
    CHECK(redness(draw()).area > 20);
}
