#include "driver.hpp"

using namespace motes::test;

TEST_CASE("A sweep's thumbnail is clicked to go there") {
    const ScratchFolder home;
    Driver window(home);
    window.key("space");
    window.open("Measure", {"Sweep", "Ranges"});
    window.type("Values.value", "2");
    window.type("Seconds.value", "0.1");
    window.type("Across to.value", "0.625");
    window.click("Run the sweep");
    REQUIRE(window.shows("sweeping", "false"));
    window.click("sweep.2");
    CHECK(window.shows("forces.repulsion", "0.625"));
    CHECK(window.text("warning").empty());
}
