#include "headless_app.hpp"

#include "motes/discover/traits.hpp"

using namespace motes;
using namespace motes::test;

namespace {

class MatrixApp : public HeadlessApp {
public:
    /// Lets time pass, and returns how many matrices are then in stock.
    std::size_t stock_after(int seconds) {
        for (; seconds > 0; --seconds) {
            now += std::chrono::seconds(1);
            app->update(now);
        }
        return app->actions.matrices.size();
    }
    void open(const std::string& source) {
        app->world.open(io::open_source(source));
        settle();
    }
};

} // namespace

TEST_CASE_METHOD(MatrixApp, "The stock fills, rests, is drawn on by M, and is dropped with the physics") {
    CHECK(stock_after(12) == 2);
    CHECK_FALSE(app->executor.is_busy(app::queue::screening));
    press("M");
    CHECK(app->actions.matrices.size() == 1);
    CHECK(running_scene().forces.matrix != small_world().scene.forces.matrix);
    CHECK(stock_after(20) == 5);
    CHECK_FALSE(app->executor.is_busy(app::queue::screening));

    press("Shift+M");
    app->world.set(path_to("time.speed"), 0.1F);
    app->world.set(path_to("forces.strength"), 420.0F);
    CHECK(stock_after(1) == 5);
    app->world.set(path_to("forces.strength"), 100.0F);
    CHECK(stock_after(1) == 0);
}

TEST_CASE_METHOD(MatrixApp, "A matrix that was being screened for other species is not used") {
    REQUIRE(stock_after(1) == 0);
    REQUIRE(app->executor.is_busy(app::queue::screening));
    app->actions.set_rules(path_to("forces.matrix"), PairTable(2, 0));
    press("M");
    CHECK(app->actions.matrices.size() == 0);
    CHECK(running_scene().forces.matrix.side() == 2);
    CHECK(running_scene().forces.matrix != PairTable(2, 0));
}

TEST_CASE_METHOD(MatrixApp, "M changes the matrix of any number of species, with or without a stock") {
    const std::size_t species = GENERATE(1, 2, 256);
    app->world.perform(command::SetSpeciesCount{species});
    settle();
    for (const int seconds : {0, 0, 4}) {
        CHECK((stock_after(seconds) > 0) == (seconds > 0 && species > 1));
        const PairTable before = running_scene().forces.matrix;
        press("M");
        CHECK(running_scene().forces.matrix.side() == species);
        CHECK(running_scene().forces.matrix != before);
    }
}

TEST_CASE_METHOD(MatrixApp, "With other rules a preset loses its name and description, until one undo") {
    open("snakes");
    const Scene snakes = running_scene();
    SECTION("by M") {
        press("M");
    }
    SECTION("by a raw draw") {
        press("Shift+M");
    }
    SECTION("by pasting") {
        app->actions.paste_table(path_to("forces.matrix"), "0.5 -1\n0 0.25");
    }
    SECTION("by a file of a matrix") {
        app->files.open(home.write("matrix.txt", "0.5 -1\n0 0.25\n"));
    }
    settle();
    CHECK(running_scene().name == "New rules");
    CHECK(running_scene().description.empty());
    press("Ctrl+Z");
    CHECK(running_scene() == snakes);
}

TEST_CASE_METHOD(MatrixApp, "Screened rules bring a name each, unless the user has typed one") {
    app->world.set(path_to("name"), std::string("Snakes"));
    app->world.set(path_to("description"), std::string("For my talk."));
    REQUIRE(stock_after(12) == 2);
    press("M");
    const std::string first = running_scene().name;
    CHECK(discover::is_find_name(first));
    press("M");
    CHECK(running_scene().name != first);
    app->world.set(path_to("name"), std::string("Mine"));
    press("M");
    CHECK(running_scene().name == "Mine");
    CHECK(running_scene().description == "For my talk.");
}

TEST_CASE_METHOD(MatrixApp, "Where the rules are off, M says so and then switches them on") {
    open(GENERATE("gas", "pile", "mesh"));
    const Scene preset = running_scene();
    CHECK(app->actions.rules_are_off());
    CHECK(stock_after(4) == 0);
    press("M");
    CHECK_THAT(last_notice(), has_text("The rules are off"));
    CHECK(running_scene() == preset);

    press("M");
    CHECK_FALSE(app->actions.rules_are_off());
    const Scene& scene = running_scene();
    CHECK(scene.name != preset.name);
    CHECK(scene.space.damping > 0);
    CHECK_FALSE(scene.field.enabled);
    CHECK(scene.forces.matrix != preset.forces.matrix);
    CHECK(scene.forces.repulsion_radius.least() > 1.5F * scene.species.front().radius.greatest);
    press("Ctrl+Z");
    CHECK(running_scene() == preset);
}

TEST_CASE_METHOD(MatrixApp, "Rules that the user turned off come back as they were") {
    app->world.set(path_to("forces.strength"), 0.0F);
    app->actions.switch_rules_on();
    settle();
    CHECK(running_scene() == small_world().scene);
}
