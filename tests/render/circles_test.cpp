#include "render_fixture.hpp"

#include "motes/gl/objects.hpp"
#include "motes/render/camera.hpp"

#include <numbers>

using namespace motes;
using namespace motes::test;

TEST_CASE_METHOD(RenderFixture, "A disc has its species' colour, its area and its place, with y up") {
    const float radius = GENERATE(1.5F, 6.0F, 20.0F);
    particles = {{.position = {50.25F, 70, 0}, .radius = radius},
                 {.position = {150, 30, 0}, .radius = radius, .species = 1}};
    const Image image = draw();
    CHECK(color_at(image, 50, 30) == red);
    CHECK(color_at(image, 150, 70) == green);
    CHECK(color_at(image, 100, 50) == navy);
    const Redness disc = redness(image);
    CHECK(disc.area == Approx(std::numbers::pi * radius * radius).epsilon(0.1)); // the rim is darker
    CHECK(disc.center.x == Approx(50.25).margin(0.05));
    CHECK(disc.center.y == Approx(30).margin(0.05));
}

TEST_CASE_METHOD(RenderFixture, "A disc's edge is anti-aliased") {
    particles = {{.position = {100.5F, 49.5F, 0}, .radius = 10}};
    const Image image = draw();
    CHECK(color_at(image, 109, 50).blue == 0);
    CHECK(color_at(image, 110, 50).blue == Approx(navy.blue / 2).margin(2));
    CHECK(color_at(image, 111, 50) == navy);
}

TEST_CASE_METHOD(RenderFixture, "Discs stay round in a picture of any shape, and the background fills the rest") {
    scene.space.boundary = Boundary::bounce;
    particles = {{.position = {100, 50, 0}, .radius = 20}};
    size = {100, 300};
    const Image image = draw();
    for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        CHECK(color_at(image, 50 + 8 * way.x, 150 + 8 * way.y).red > 150);
        CHECK(color_at(image, 50 + 12 * way.x, 150 + 12 * way.y) == navy);
    }
    CHECK(color_at(image, 0, 0) == navy);
    CHECK(color_at(image, 99, 299) == navy);
}

TEST_CASE_METHOD(RenderFixture, "Sizes scale with the picture, and the camera agrees with it") {
    particles = {{.position = {70, 60, 0}, .radius = 6}};
    const double area = redness(draw()).area;
    size *= 2;
    view = {{80, 55, 0}, 1.5F, 0};
    const Redness larger = redness(draw());
    CHECK(larger.area == Approx(9 * area).epsilon(0.03));
    const glm::vec2 expected = render::Camera(scene, view, size).to_pixel({70, 60, 0});
    CHECK(larger.center.x == Approx(expected.x).margin(0.05));
    CHECK(larger.center.y == Approx(expected.y).margin(0.05));
}

TEST_CASE_METHOD(RenderFixture, "A world that fills the picture shows nothing twice, in any shape of picture") {
    scene.space.boundary = Boundary::wrap;
    scene.look.tile = true;
    particles = {{.position = 0.5F * scene.space.extent() + glm::vec3(5, 5, 0), .radius = 4}};
    size = GENERATE(glm::ivec2(60, 300), glm::ivec2(600, 60));
    const auto discs_shown = [&] {
        const float radius = 4 * render::Camera(scene, view, size).pixels_per_length();
        return redness(draw()).area / (3.1416 * radius * radius);
    };
    CHECK(discs_shown() > 2);
    scene.look.framing = FramingMode::fill;
    CHECK(discs_shown() == Approx(1).epsilon(0.1));
}

TEST_CASE_METHOD(RenderFixture, "Lag draws a particle where it was") {
    particles = {{.position = {100, 50, 0}, .velocity = {400, 0, 0}, .radius = 3}};
    lag = 0.05F;
    CHECK(redness(draw()).center.x == Approx(80).margin(0.05));
}

TEST_CASE_METHOD(RenderFixture, "Points look the same as fans") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.space.boundary = GENERATE(Boundary::wrap, Boundary::bounce);
    scene.species[1].color = red; // points are drawn over fans, which would show between two colours
    scene.look.size = 0.5F;
    particles = crowd().particles;
    view.zoom = 1.3F;
    const Image points = draw();
    renderer.force_fans(true);
    CHECK(redness(points).area > 50);
    CHECK(difference(points, draw()) <= 2);
}

TEST_CASE_METHOD(RenderFixture, "A disc whose centre is off screen still shows its edge") {
    scene.space.boundary = Boundary::bounce;
    const float radius = GENERATE(3.0F, 30.0F);
    particles = {{.position = {50 - 0.5F * radius, 50, 0}, .radius = radius}};
    view.zoom = 2;
    CHECK(color_at(draw(), 0, 50).red > 200);
}

TEST_CASE_METHOD(RenderFixture, "Colour by speed grows lighter with speed, whatever the species") {
    scene.look.color_by = Coloring::speed;
    scene.look.top_speed = 100;
    particles = {{.position = {40, 50, 0}, .radius = 5},
                 {.position = {80, 50, 0}, .radius = 5, .species = 1},
                 {.position = {120, 50, 0}, .velocity = {0, 50, 0}, .radius = 5},
                 {.position = {160, 50, 0}, .velocity = {-900, 0, 0}, .radius = 5}};
    const Image image = draw();
    const auto lightness = [&](int x) { return color_at(image, x, 50).red + 2 * color_at(image, x, 50).green; };
    CHECK(color_at(image, 40, 50) == color_at(image, 80, 50));
    CHECK(lightness(40) + 100 < lightness(120));
    CHECK(lightness(120) + 100 < lightness(160));
}

TEST_CASE_METHOD(RenderFixture, "A transparent picture has no background, not even in its soft edges") {
    transparent = true;
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    particles = {{.position = {100.5F, 49.5F, 0}, .radius = 2}};
    const Image image = draw();
    CHECK(alpha_at(image, 0, 0) == 0);
    CHECK(alpha_at(image, 100, 50) > 220);
    CHECK(alpha_at(image, 102, 50) > 50);
    CHECK(alpha_at(image, 102, 50) < 200);
    CHECK(difference(color_at(image, 102, 50), red) < 16);
}

TEST_CASE_METHOD(RenderFixture, "A wrapping world tiles without a seam") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.look.bloom = 0;
    particles = crowd().particles;
    const Image home = draw();
    view.center = {200, 100, 0};
    const Image shifted = draw();
    CHECK(difference(cropped(shifted, {0, 50}, {100, 50}), cropped(home, {100, 0}, {100, 50})) <= 2);
    CHECK(difference(cropped(shifted, {100, 0}, {100, 50}), cropped(home, {0, 50}, {100, 50})) <= 2);
    view = {{100 + 7 * 200, 50 - 3 * 100, 0}, 0.2F, 0};
    size = {1000, 500};
    const Image many = draw();
    CHECK(difference(cropped(many, {0, 0}, {200, 100}), home) <= 2);
    CHECK(difference(cropped(many, {600, 400}, {200, 100}), home) <= 2);
}

TEST_CASE_METHOD(RenderFixture, "A disc on the seam shows on both sides, and an untiled world shows once") {
    particles = {{.position = {1, 50, 0}, .radius = 6}, {.position = {100, 50, 0}, .radius = 6, .species = 1}};
    CHECK(color_at(draw(), 198, 50) == red);
    view.zoom = 1.0F / 3;
    size = {600, 300};
    CHECK(color_at(draw(), 500, 50) == green);
    scene.look.tile = false;
    CHECK(color_at(draw(), 500, 50) == navy);
    CHECK(color_at(draw(), 300, 150) == green);
}

TEST_CASE_METHOD(RenderFixture, "present() shifts the picture and fills the gap with the background") {
    particles = {{.position = {100, 50, 0}, .radius = 4}};
    draw();
    const gl::Texture texture;
    const gl::Framebuffer framebuffer;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    const std::vector<std::uint8_t> white(std::size_t{4} * 200 * 100, 255);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 200, 100, 0, GL_RGBA, GL_UNSIGNED_BYTE, white.data());
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(), 0);
    renderer.present(framebuffer.name(), {30, 10});
    Image upside_down{200, 100, white};
    glReadPixels(0, 0, 200, 100, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.rgba.data());
    CHECK(color_at(upside_down, 130, 40) == red);
    CHECK(color_at(upside_down, 5, 50) == navy);
}

TEST_CASE_METHOD(RenderFixture, "An empty world and extreme sizes draw without an error") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.look.trails = Trails::fade;
    scene.look.mesh = true;
    scene.space.boundary = Boundary::bounce;
    CHECK(color_at(play(0.1F, 1), 100, 50) == navy);
    particles = {{.position = {100, 50, 0}, .velocity = {1e9F, 0, 0}, .radius = 1e6F}};
    CHECK(color_at(draw(), 100, 50).red > 200);
    size = {1, 1};
    view.zoom = GENERATE(0.1F, 1e5F);
    CHECK(draw().rgba.size() == 4);
}
