#include "render_fixture.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE_METHOD(RenderFixture, "A wall is drawn at its thickness with round ends, in each style and across the seam") {
    scene.look.particles = GENERATE(ParticleStyle::circles, ParticleStyle::glow, ParticleStyle::hidden);
    scene.look.trails = GENERATE(Trails::off, Trails::keep, Trails::fade);
    scene.look.wall_color = red;
    scene.walls = {{{{150, 50}, {230, 50}}, 10}};
    const Image picture = draw();
    for (const glm::ivec2 outline : {glm::ivec2(170, 45), {170, 54}, {20, 45}, {145, 50}, {34, 50}})
        CHECK(color_at(picture, outline.x, outline.y).red > 200);
    for (const glm::ivec2 outside : {glm::ivec2(170, 43), {170, 56}, {145, 45}, {36, 50}})
        CHECK(color_at(picture, outside.x, outside.y).red < 10);
    scene.walls.clear();
    CHECK(redness(draw()).area < 1); // it leaves no trail
}

TEST_CASE_METHOD(RenderFixture, "In an animation the newborn fade in and the dead fade out") {
    scene.reactions = {{.rate = 1}};
    particles = {{{50, 50, 0}, {0, 0, 0}, 10}};
    is_animated = true;
    draw();
    particles = {{.position = {150, 50, 0}, .radius = 10, .id = 1}};
    const auto reds_at = [&](double seconds) {
        time = seconds;
        const Image picture = draw();
        return std::pair<int, int>(color_at(picture, 50, 50).red, color_at(picture, 150, 50).red);
    };
    const auto [dead_early, born_early] = reds_at(0.05);
    const auto [dead_later, born_later] = reds_at(0.3);
    CHECK(dead_early > 150);
    CHECK(born_early < 100);
    CHECK(dead_later < dead_early);
    CHECK(born_later > born_early);
    CHECK(reds_at(0.6) == std::pair(0, 255));
}
