#include "driver.hpp"

#include "motes/io/save_folder.hpp"
#include "motes/io/saved_world.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE("A find is opened, undone, saved and bred from, and quitting ends a search") {
    const ScratchFolder home;
    Driver window(home);
    const std::string own_matrix = window.text("forces.matrix");
    window.click("tab.Discover");
    window.click("Search");
    const double step_at_start = window.number("step");
    REQUIRE(eventually([&] { return !window.text("@find.1").empty(); }));
    CHECK(window.number("step") > step_at_start);
    window.key("space");
    window.click("Stop");
    REQUIRE(window.shows("searching", "false"));

    window.click("find.1");
    REQUIRE(eventually([&] { return window.text("name") != "Small"; }));
    const std::string name = window.text("name");
    CHECK(window.text("forces.matrix") != own_matrix);
    window.key("ctrl+z");
    CHECK(window.shows("forces.matrix", own_matrix));

    window.click("find.1.star");
    window.click("find.1.more");
    CHECK(window.shows("searching", "true"));
    CHECK(window.text("warning").empty());
    CHECK(window.quit().status == 0);

    const std::vector<io::SaveFile> saves = io::saves_in(home / "data/motes/saves");
    REQUIRE(saves.size() == 1);
    const io::SaveSummary summary = io::read_save_summary(io::Input(saves.front().path));
    CHECK(summary.name == name);
    CHECK_FALSE(summary.thumbnail.empty());
}
