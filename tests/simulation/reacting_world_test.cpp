#include "small_world.hpp"

#include "motes/simulation/population_watch.hpp"

using namespace motes;
using namespace motes::test;

namespace {

/// What a watch says over 200 steps, a line each.
std::string news_of(const std::vector<Reaction>& reactions) {
    World world = small_world();
    world.scene.space.capacity = 500;
    world.scene.reactions = reactions;
    for (std::size_t index = 0; index < 3; ++index) world.scene.species[index].name = std::string(1, "abc"[index]);
    Simulation simulation(world, one_thread());
    PopulationWatch watch;
    std::string all;
    for (int step = 0; step < 200; ++step, simulation.step())
        if (const auto news = watch.check(simulation.scene(), simulation.state(), simulation.census()))
            all += news->text + (news->is_extinction ? " Respawn?\n" : "\n");
    return all;
}

} // namespace

TEST_CASE("a full world and a species that dies out are each told once") {
    CHECK(news_of({{.from = 0, .rate = 9, .to = {0, 0}}}) ==
          "The world is full: births stop at its capacity of 500 particles (world.capacity).\n");
    CHECK(news_of({{.from = 1, .rate = 9}}) == "Died out: b. Respawn?\n");
    CHECK(news_of({{.from = 0, .rate = 1e6}, {.from = 1, .rate = 1e6}, {.from = 2, .rate = 1e6}}) ==
          "Every particle has died. Respawn?\n");
    CHECK(news_of({{.from = 1, .rate = 1e6}, {.from = 0, .rate = 0.01F, .to = {1}}}).empty()); // it can return
    CHECK(
        news_of({{.from = 2, .rate = 1e6}, {.from = 1, .rate = 1e6, .to = {2}}, {.from = 0, .rate = 1e-4F, .to = {1}}})
            .empty()); // by way of another that is gone too
}

TEST_CASE("removing a species drops the reactions that need it, and renumbers the rest") {
    World world = small_world();
    world.scene.reactions = {{0, {1}, 9, 1, {}, 1, {2}},
                             {2, {0, 1}, 9, 1, {}, 2, {2, 1, 0}},
                             {.from = 1, .rate = 3},
                             {.from = 0, .rate = 4, .to = {1}},
                             {2, {1}, 9, 0, 3, 5, {2, 2}}};
    Session session(world, one_thread());
    session.perform(command::RemoveSpecies{1});
    CHECK(session.simulation().scene().reactions ==
          std::vector<Reaction>{{1, {0}, 9, 1, {}, 2, {1, 0}}, {.from = 1, .rate = 5, .to = {1, 1}}});
    session.undo();
    CHECK(session.simulation().scene().reactions == world.scene.reactions);
    session.perform(command::SetSpeciesCount{1});
    CHECK(session.simulation().scene().reactions.empty());
}

TEST_CASE("an edit and its undoing leave the newborn alone") {
    World world = small_world();
    world.scene.reactions = {{.from = 0, .rate = 1e6, .to = {0, 0}}};
    Session session(world, one_thread());
    session.step();
    session.perform(edit_of(world.scene, [](Scene& scene) { scene.reactions.clear(); }));
    session.step();
    session.undo();
    CHECK(session.simulation().census() == Census{200, 100, 100});
    CHECK(session.simulation().scene() == world.scene);
}
