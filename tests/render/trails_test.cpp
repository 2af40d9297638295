#include "render_fixture.hpp"

#include "motes/gl/objects.hpp"
#include "motes/gl/vertex.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE_METHOD(RenderFixture, "Kept trails lose nothing to the camera or the picture's size") {
    renderer.set_painting_detail(4);
    scene.look.trails = Trails::keep;
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow);
    scene.space.boundary = GENERATE(Boundary::wrap, Boundary::bounce);
    particles = crowd().particles;
    play(0.5F, 10);
    particles.clear();
    const Image before = draw();
    REQUIRE(redness(before).area > 300);
    for (const float zoom : {1.3F, 2.7F, 9.0F, 0.3F}) {
        view = {{60, 30, 0}, zoom, 0};
        draw();
    }
    size = {50, 70};
    draw();
    size = {200, 100};
    view = whole_world(scene.space);
    CHECK(difference(draw(), before) == 0);
}

TEST_CASE_METHOD(RenderFixture, "Kept trails are laid out of sight too, and their painting opens sharp elsewhere") {
    renderer.set_painting_detail(4);
    scene.look.trails = Trails::keep;
    view = {{170, 20, 0}, 8, 0};
    particles = {{.position = {20, 70, 0}, .velocity = {100, 0, 0}, .radius = 1}};
    play(0.5F, 5);
    const std::shared_ptr<const Image> painting = renderer.painting();
    REQUIRE(glm::ivec2(painting->width, painting->height) == 4 * size);
    CHECK(color_at(*painting, 180, 120) == red);
    CHECK(alpha_at(*painting, 180, 280) == 0);

    render::Renderer other;
    other.restore_painting(painting);
    other.draw({scene, nullptr, whole_world(scene.space), 4 * size});
    const Image large = other.read();
    for (int y = 110; y < 130; ++y) CHECK(color_at(large, 180, y) == (y >= 116 && y < 124 ? red : navy));
}

TEST_CASE_METHOD(RenderFixture, "A trail is unbroken when frames are many steps apart and the path turns") {
    scene.look.trails = GENERATE(Trails::keep, Trails::fade);
    scene.look.trail_length = 100;
    const bool on_device = GENERATE(false, true);
    std::array<gl::Buffer, 3> buffers;
    const std::array<glm::vec2, 3> places{{{170, 20}, {30, 20}, {30, 60}}}; // across the seam, then up
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Particle particle{.position = {places[index], 0}, .velocity = {100, 0, 0}, .radius = 2};
        const gl::Vertex vertex{particle.position, particle.velocity, particle.radius, 0};
        glBindBuffer(GL_ARRAY_BUFFER, buffers[index].name());
        glBufferData(GL_ARRAY_BUFFER, sizeof vertex, &vertex, GL_STATIC_DRAW);
        const auto frame =
            std::make_shared<Frame>(on_device ? Frame{1, {}, buffers[index].name()} : Frame{1, {particle}});
        renderer.draw({scene, frame, view, size, 0.5 * static_cast<double>(index)});
    }
    const Image image = renderer.read();
    for (int x = 172; x < 230; ++x) REQUIRE(color_at(image, x % 200, 80).red > 150);
    for (int y = 40; y < 80; ++y) REQUIRE(color_at(image, 30, y).red > 150);
    CHECK(color_at(image, 100, 80) == navy);
}

TEST_CASE_METHOD(RenderFixture, "No trail joins a particle to another one, or follows a jump") {
    scene.look.trails = Trails::keep;
    particles = {{.position = {50, 50, 0}, .radius = 2}};
    draw();
    particles.front().position.x = 110;
    time += 0.5;
    SECTION("moved by hand") {}
    SECTION("another particle") {
        particles.front().velocity = {0, 100, 0};
        particles.front().id = 1;
    }
    SECTION("after a break") {
        particles.front().velocity = {120, 0, 0};
        renderer.break_trails();
    }
    const Image image = draw();
    CHECK(color_at(image, 80, 50) == navy);
}
