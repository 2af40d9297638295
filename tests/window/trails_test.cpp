#include "driver.hpp"

#include "support/pixels.hpp"

#include "motes/io/save_folder.hpp"

using namespace motes;
using namespace motes::test;

namespace {

/// Clear of the panel, the bars and the messages.
Image world_on(const Driver& window) {
    return cropped(window.screen(), {400, 100}, {580, 340});
}

} // namespace

TEST_CASE("Kept trails survive the camera, resizing, clearing and a restart") {
    const ScratchFolder home;
    Image painted;
    {
        Driver window(home);
        window.key("t");
        const double first_step = window.number("step");
        REQUIRE(eventually([&] { return window.number("step") > first_step + 100; }));
        window.key("space");
        painted = world_on(window);

        window.point(Driver::world_middle);
        window.xdotool({"click", "--repeat", "12", "--delay", "5", "4"});
        window.settle();
        CHECK(difference(world_on(window), painted) > 100);
        window.point({5, 5});
        window.key("Home");
        CHECK(difference(world_on(window), painted) == 0);

        window.xdotool({"windowsize", "WINDOW", "700", "420"});
        REQUIRE(window.shows("window", "700 420"));
        window.xdotool({"windowsize", "WINDOW", "1024", "640"});
        REQUIRE(window.shows("window", "1024 640"));
        window.settle();
        CHECK(difference(world_on(window), painted) == 0);

        for (const char* keys : {"shift+t", "t", "r"}) {
            INFO(keys);
            window.key(keys);
            CHECK(difference(world_on(window), painted) > 100);
            window.key("ctrl+z");
            CHECK(difference(world_on(window), painted) <= 2);
        }
        window.quit();
    }
    const std::string autosave = io::saves_in(home / "state/motes/autosaves").at(0).path;
    Driver window(home, {autosave});
    window.key("space");
    const Image reopened = world_on(window);
    int lit = 0;
    int lost = 0;
    for (int y = 0; y < painted.height; ++y) {
        for (int x = 0; x < painted.width; ++x) {
            if (difference(color_at(painted, x, y), Color()) < 100) continue;
            ++lit;
            lost += color_at(reopened, x, y) == Color() ? 1 : 0;
        }
    }
    CHECK(lit > 2000);
    CHECK(lost < lit / 100);
}
