#include "driver.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE("In 3D the camera orbits and pans, a brush erases, and undo goes back to the flat world") {
    const ScratchFolder home;
    Driver window(home);
    window.key("space");
    const std::string flat = window.text("hash");
    const glm::ivec2 middle = Driver::world_middle;
    window.click("3D");
    REQUIRE(window.numbers("world.size").size() == 3);
    CHECK(window.text("orbit") == "30 20");
    CHECK(lit_pixels(window.screen()) > 1000);

    const std::string view = window.text("view");
    window.drag(middle, middle + glm::ivec2(100, 50));
    CHECK(window.numbers("orbit")[0] == Approx(0).margin(0.1));
    CHECK(window.numbers("orbit")[1] == Approx(35).margin(0.1));
    CHECK(window.text("view") == view);
    window.drag(middle, middle + glm::ivec2(40, 0), 2);
    CHECK(window.text("view") != view);
    window.xdotool({"keydown", "Up"});
    CHECK(eventually([&] { return window.numbers("orbit")[1] > 36; }));
    window.xdotool({"keyup", "Up"});
    window.key("Home");
    CHECK(window.text("orbit") == "30 20");

    const std::string solid = window.text("hash");
    window.click("tool.Erase");
    window.drag(middle - glm::ivec2(80, 0), middle + glm::ivec2(80, 0));
    CHECK(window.number("particles") < 300);
    window.key("ctrl+z");
    CHECK(window.text("hash") == solid);
    window.key("ctrl+z");
    CHECK(window.text("hash") == flat);
}
