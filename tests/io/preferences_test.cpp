#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include "motes/io/preferences.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE("every preference of release 0.1.0 is carried over once, and its file stays") {
    const ScratchFolder folder;
    const std::string released = contents(MOTES_SOURCE_DIR "/tests/io/fixtures/0.1.0/preferences.conf");
    const std::string old = released + "files.folder = C:\\Zoë's \"worlds\" = 1\n";
    folder.write("preferences.conf", old);
    for (int launch = 0; launch < 2; ++launch) {
        io::Preferences preferences(folder.path());
        CHECK_FALSE(preferences.notice());
        const auto number = [&](const char* key) { return preferences.number(key, -1, 0, 1e6); };
        CHECK(number("autosave.seconds") == 190);
        CHECK_FALSE(preferences.flag("capture.embed", true));
        CHECK(number("capture.fps") == 24);
        CHECK(preferences.text("capture.multiple") == "2×");
        CHECK_FALSE(preferences.flag("capture.transparent", true));
        CHECK(preferences.flag("panel.shown", false));
        CHECK(preferences.text("panel.tab") == "Capture");
        CHECK(number("timeline.megabytes") == 100);
        CHECK(number("window.height") == 640);
        CHECK(number("window.scale") == 0);
        CHECK(number("window.width") == 1024);
        CHECK(preferences.text("files.folder") == "C:\\Zoë's \"worlds\" = 1");
        preferences.save();
        if (launch == 0) CHECK(contents(folder / "preferences.conf") == old);
        folder.write("preferences.conf", "capture.fps = 50\n");
    }
    CHECK_THAT(contents(folder / "preferences.toml"), has_text("[window]\nheight = 640\n"));
}

TEST_CASE("preferences keep what they do not know, and are written only when they change") {
    const ScratchFolder folder;
    const std::string typed =
        "# mine\nlater = [1, 2]\npanel.shown = false\n[window]\nwidth = 99999\nborn = 2001-02-03\n";
    folder.write("preferences.toml", typed);
    io::Preferences preferences(folder.path());
    CHECK_FALSE(preferences.flag("panel.shown", true));
    CHECK(preferences.number("window.width", 800, 1, 16384) == 800);
    CHECK(preferences.number("later", 7, 0, 9) == 7);
    CHECK(preferences.text("absent", "usual") == "usual");
    preferences.set("window.width", 99999);
    preferences.save();
    CHECK(contents(folder / "preferences.toml") == typed);

    preferences.set("window.scale", 1.1);
    preferences.set("panel.tab", "Look");
    preferences.save();
    CHECK_THAT(contents(folder / "preferences.toml"), has_text("later = [ 1, 2 ]") && has_text("born = 2001-02-03"));
    CHECK(io::Preferences(folder.path()).number("window.scale", 0, 0, 3) == 1.1);
    CHECK(io::Preferences(folder.path()).text("panel.tab") == "Look");
}

TEST_CASE("damaged preferences are set aside with a notice") {
    const std::string name = GENERATE("preferences.toml", "preferences.conf");
    std::string deep = "a.b = 1\n";
    while (deep.size() < 100'000) deep += "a.";
    for (const std::string& damage : {std::string("a.b = 1\n\0\xff", 10), deep + "a = 1"}) {
        const ScratchFolder folder;
        folder.write("preferences.conf", "a.b = 2\n");
        folder.write(name, damage);
        io::Preferences preferences(folder.path());
        CHECK_THAT(preferences.notice().value_or(""), has_text("preferences.damaged"));
        CHECK((contents(folder / "preferences.damaged") == damage));
        CHECK(preferences.number("a.b", 0, 0, 9) == 0);
        preferences.save();
        const io::Preferences next(folder.path());
        CHECK_FALSE(next.notice());
        CHECK(next.number("a.b", 0, 0, 9) == 0);
    }
}
