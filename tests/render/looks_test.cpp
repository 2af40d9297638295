#include "render_fixture.hpp"

#include <cmath>

using namespace motes;
using namespace motes::test;

TEST_CASE_METHOD(RenderFixture, "Glow adds up, and a dense core keeps its colour") {
    scene.look.particles = ParticleStyle::glow;
    scene.look.background = rgb(0x000000);
    particles = {{.position = {40, 50, 0}, .radius = 3}};
    const Image one = draw();
    particles.resize(40, particles.front());
    const Image many = draw();
    CHECK(color_at(many, 45, 50).red > color_at(one, 45, 50).red + 60);
    CHECK(color_at(many, 40, 50).red > 245);
    CHECK(color_at(many, 40, 50).green > color_at(one, 40, 50).green);
    CHECK(color_at(many, 40, 50).green < 253);
    CHECK(color_at(many, 43, 50).green < 200);
}

TEST_CASE_METHOD(RenderFixture, "Bloom spills beyond the sprites and across the seam, in a large picture too") {
    scene.look.particles = ParticleStyle::glow;
    particles.assign(30, {.position = {10, 50, 0}, .radius = 2});
    const Image small = draw();
    CHECK(color_at(small, 21, 50).red > 8);
    CHECK(color_at(small, 198, 50).red > 8);
    size *= 4;
    view.center.x = 50;
    CHECK(color_at(draw(), 4 * 71 + 2, 200).red > 4);
    scene.look.bloom = 0;
    CHECK(color_at(draw(), 4 * 71 + 2, 200) == navy);
}

TEST_CASE_METHOD(RenderFixture, "A crowd that glows keeps its colours, and the dark between them") {
    scene.look.particles = ParticleStyle::glow;
    scene.look.background = rgb(0x000000);
    size = {800, 400};
    for (int y = 0; y < 25; ++y)
        for (int x = 0; x < 50; ++x)
            particles.insert(particles.end(), 100,
                             {.position = 4.0F * glm::vec3(x, y, 0), .radius = 0.04F, .species = (x + y) % 2U});
    const Image image = draw();
    const Color creature = color_at(image, 416, 208);
    CHECK(creature.red > 200);
    CHECK(creature.green < 140);
    CHECK(difference(color_at(image, 424, 200), scene.look.background) < 24);
}

TEST_CASE_METHOD(RenderFixture, "Kept trails stay whole until they are cleared, or time goes back") {
    particles = {{.position = {20, 50, 0}, .velocity = {100, 0, 0}, .radius = 3}};
    CHECK(color_at(play(0.2F, 4), 25, 50) == navy);
    scene.look.trails = Trails::keep;
    const Image image = play(1, 20);
    for (int x = 41; x < 135; ++x) REQUIRE(color_at(image, x, 50) == red);
    CHECK(color_at(image, 90, 55) == navy);
    particles.front().velocity = {0, 0, 0};
    CHECK(color_at(play(1000, 3), 90, 50) == red);
    SECTION("cleared") {
        renderer.clear_trails();
    }
    SECTION("rewound") {
        time = 0;
    }
    CHECK(color_at(draw(), 90, 50) == navy);
}

TEST_CASE_METHOD(RenderFixture, "Fading trails leave exactly the background") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.look.background = GENERATE(navy, rgb(0x999999));
    scene.look.trails = Trails::fade;
    const Image empty = draw();
    particles = crowd().particles;
    play(0.2F, 5);
    particles.clear();
    CHECK(difference(draw(), empty) > 50);
    CHECK(difference(play(1.5F * scene.look.trail_length, 12), empty) == 0);
}

TEST_CASE_METHOD(RenderFixture, "A fading trail is as long and as bright at any frame rate") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.look.trails = Trails::fade;
    scene.look.bloom = 0;
    const auto trail_at = [&](int fps) {
        renderer.clear_trails();
        particles = {{.position = {20, 49.5F, 0}, .velocity = {160, 0, 0}, .radius = 3}};
        return play(1, fps);
    };
    const Image slow = trail_at(20);
    const Image fast = trail_at(144);
    CHECK(color_at(slow, 160, 50).red > color_at(slow, 125, 50).red + 20);
    CHECK(color_at(slow, 125, 50).red > 10);
    CHECK(color_at(slow, 90, 50) == navy); // half a second is 80 long
    for (int x = 80; x < 170; x += 3) CHECK(difference(color_at(slow, x, 50), color_at(fast, x, 50)) <= 10);
}

TEST_CASE_METHOD(RenderFixture,
                 "Trails stay with the world as the camera moves, and can be handed to another renderer") {
    scene.look.trails = Trails::keep;
    particles = {{.position = {60, 50, 0}, .velocity = {100, 0, 0}, .radius = 3}};
    play(0.4F, 8);
    particles.clear();
    view.center = {90, 70, 0};
    const Image panned = draw();
    CHECK(color_at(panned, 90, 70) == red);
    CHECK(color_at(panned, 80, 50) == navy);
    render::Renderer other;
    other.restore_trails(*renderer.save_trails());
    other.draw({scene, nullptr, view, 2 * size, time});
    CHECK(color_at(other.read(), 180, 140) == red);
}

TEST_CASE_METHOD(RenderFixture, "The mesh joins particles in order, in two layers") {
    scene.space.boundary = Boundary::bounce;
    scene.look = {.background = rgb(0x999999), .particles = ParticleStyle::hidden, .mesh = true, .mesh_opacity = 0.2F};
    for (const glm::vec2 place : {glm::vec2(10, 10), {10, 90}, {100, 50}, {190, 90}, {190, 10}, {100, 95}})
        particles.push_back({.position = {place, 0}, .radius = 4});
    const Image image = draw();
    CHECK(color_at(image, 40, 50).red == Approx(0x99 * 0.8 * 0.8).margin(1));
    CHECK(color_at(image, 160, 50).red == Approx(0x99 * 0.8 * 0.8).margin(1));
    CHECK(color_at(image, 100, 20) == rgb(0x999999)); // no (1, 2, 3)
    CHECK(color_at(image, 100, 5) == rgb(0x999999));  // the last particle is hidden, and in no triangle

    renderer.limit_mesh(1);
    CHECK(color_at(draw(), 160, 50) == rgb(0x999999));

    scene.look.mesh_opacity = 1;
    scene.look.mesh_color = rgb(0x123456);
    CHECK(color_at(draw(), 40, 50) == rgb(0x123456));
    scene.look.mesh_tint = MeshTint::species;
    particles[2].species = 1;
    CHECK(difference(color_at(draw(), 11, 50), red) < 10);
    CHECK(difference(color_at(draw(), 95, 50), green) < 20);
}

TEST_CASE_METHOD(RenderFixture, "Many very faint triangles add up") {
    scene.look = {
        .background = rgb(0x404040), .particles = ParticleStyle::hidden, .mesh = true, .mesh_opacity = 0.002F};
    for (int pair = 0; pair < 50; ++pair)
        for (const glm::vec2 place : {glm::vec2(80, 30), {100, 70}, {120, 30}, {100, 70}})
            particles.push_back({.position = {place, 0}});
    CHECK(color_at(draw(), 100, 45).red == Approx(0x40 * std::pow(0.998, 2 * 99)).margin(3));
}

TEST_CASE_METHOD(RenderFixture, "A triangle takes the short way across the seam") {
    scene.look = {.particles = ParticleStyle::hidden, .mesh = true, .mesh_color = red, .mesh_opacity = 1};
    scene.look.tile = GENERATE(true, false);
    particles = {{.position = {180, 30, 0}}, {.position = {180, 70, 0}}, {.position = {20, 50, 0}}};
    const Image image = draw();
    CHECK(color_at(image, 190, 50) == red);
    CHECK(color_at(image, 5, 50) == red);
    CHECK(color_at(image, 100, 50) == scene.look.background);
}

TEST_CASE_METHOD(RenderFixture, "Field arrows point at the target, or away from it") {
    scene.look.field_arrows = true;
    scene.field.enabled = true;
    scene.field.target = {1e6F, 50, 0};
    size = {1600, 800};
    // An arrow's barbs put most of its pixels on the side of its tip. The arrows are 40 pixels apart.
    const auto lean = [&] { return redness(cropped(draw(), {800, 400}, {40, 40})).center - 20.0; };
    CHECK(lean().x > 1);
    CHECK(lean().y == Approx(0).margin(0.1));
    scene.field.strength *= -1;
    CHECK(lean().x < -1);
    scene.field.target = {100, -1e6F, 0};
    CHECK(lean().y < -1);
}

TEST_CASE_METHOD(RenderFixture, "A field that is off has no arrows, nor has a tiled world that is thinner than one") {
    scene.look.field_arrows = true;
    SECTION("off") {}
    SECTION("thin") {
        scene.field.enabled = true;
        scene.space.size = GENERATE(glm::vec2(1, 1e9F), glm::vec2(1e9F, 1));
        view = whole_world(scene.space);
    }
    const Image image = draw();
    scene.look.field_arrows = false;
    CHECK(difference(image, draw()) == 0);
}

TEST_CASE_METHOD(RenderFixture, "The window's picture is the middle of the whole one, though a period is drawn once") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.look.bloom = 0;
    particles = crowd().particles;
    size = GENERATE(glm::ivec2(400, 200), glm::ivec2(402, 201));
    view = {{30, 80, 0}, 120.0F / static_cast<float>(size.y), 0};
    const Image whole = draw();
    window_margin = 40;
    CHECK(difference(draw(), cropped(whole, {40, 0}, {size.x - 80, size.y})) <= 2);
}

TEST_CASE_METHOD(RenderFixture,
                 "A draft of the glow is about as bright, and leaves nothing behind in the next picture") {
    scene.look.particles = ParticleStyle::glow;
    size = {800, 400};
    particles = crowd().particles;
    const Image full = draw();
    is_draft = true;
    const Image draft = draw();
    CHECK(redness(draft).area == Approx(redness(full).area).epsilon(0.2));
    CHECK(difference(draft, full) > 0);
    CHECK(difference(draw(), draft) == 0);
    is_draft = false;
    CHECK(difference(draw(), full) == 0);
}
