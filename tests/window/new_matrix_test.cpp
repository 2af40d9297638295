#include "driver.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE("M takes a screened matrix and its name, Shift+M draws a raw one, and undo brings back the preset") {
    const ScratchFolder home;
    Driver window(home, {"snakes"});
    window.key("space");
    const std::string matrix = window.text("forces.matrix");
    REQUIRE(window.shows("matrices", "2"));

    window.key("m");
    const std::string screened = window.text("forces.matrix");
    CHECK(screened != matrix);
    CHECK(window.text("name") != "Snakes");
    CHECK(window.text("name") != "New rules");
    CHECK(window.text("description").empty());
    window.key("shift+m");
    CHECK(window.text("forces.matrix") != screened);
    CHECK(window.text("name") == "New rules");

    window.key("ctrl+z");
    window.key("ctrl+z");
    CHECK(window.text("forces.matrix") == matrix);
    CHECK(window.text("name") == "Snakes");
    CHECK(window.quit().status == 0); // while the stock is being refilled
}

TEST_CASE("In Gas, M says that the rules are off, and then switches them on") {
    const ScratchFolder home;
    Driver window(home, {"gas", "--set", "look.particles=circles", "--set", "look.trails=off"});
    window.xdotool({"key", "m"});
    CHECK(window.shows("notice", "The rules are off"));
    CHECK(window.number("forces.strength") == 0);
    window.key("m");
    CHECK(window.number("forces.strength") > 0);
    CHECK(window.text("name") != "Gas");
    CHECK(window.text("warning").empty());
}
