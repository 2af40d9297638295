#include "driver.hpp"

#include "support/pixels.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE("With no display the program says what to try") {
    const ScratchFolder home;
    const Finished finished = run({"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR=" + home.path().string(),
                                   "XDG_CONFIG_HOME=" + home.path().string(), MOTES_PROGRAM});
    CHECK(finished.status == 1);
    CHECK_THAT(finished.errors, has_text("no display") && has_text("motes render"));
}

TEST_CASE("Damaged preferences are set aside, and the window's state is remembered") {
    const ScratchFolder home;
    const std::string damage("\0\xff not preferences", 18);
    home.write("config/motes/preferences.conf", damage);
    {
        Driver window(home);
        CHECK_THAT(window.text("warning"), has_text("preferences could not be read"));
        CHECK(contents(home / "config/motes/preferences.damaged") == damage);
        window.click("tab.Settings");
        window.click("Scale");
        window.click("75%");
        CHECK(color_at(window.screen(), 4, 400) == rgb(0x14161d)); // the panel is still drawn
        window.xdotool({"windowsize", "WINDOW", "900", "600"});
        window.settle();
        CHECK(window.quit().status == 0);
    }
    Driver window(home);
    CHECK(window.text("tab") == "Settings");
    CHECK(window.number("scale") == 0.75);
    CHECK(window.text("window") == "900 600");
    CHECK(window.text("warning").empty());

    window.xdotool({"windowsize", "WINDOW", "1", "1", "sleep", "0.3", "windowunmap", "WINDOW", "sleep", "0.3",
                    "windowmap", "WINDOW", "windowsize", "WINDOW", "1024", "640"});
    CHECK(window.shows("window", "1024 640"));
    window.point(Driver::world_middle);
    CHECK(window.quit().status == 0);
}

TEST_CASE("Left alone, the window keeps drawing a running world") {
    const ScratchFolder home;
    const Driver window(home, {home.write("empty.toml", "[[species]]\ncount = 1\n[look]\ntile = false\n")});
    const double frame = window.number("frame");
    CHECK(eventually([&] { return window.number("frame") > frame + 100; }));
}

TEST_CASE("Pause, undo and quit answer in the middle of a step that would take minutes") {
    const ScratchFolder home;
    Driver window(home, {home.write("huge.toml", "[forces]\nattraction_radius = 1600\n[look]\nparticles = \"hidden\"\n"
                                                 "[[species]]\ncount = 500000\n")});
    window.key("m");
    CHECK(window.text("undo") == "Attraction");
    window.key("ctrl+z");
    CHECK(window.text("undo").empty());
    window.key("space");
    CHECK(window.text("paused") == "true");
    window.key("space");
    CHECK(window.number("step") == 0);
    CHECK(window.quit().status == 0);
}
