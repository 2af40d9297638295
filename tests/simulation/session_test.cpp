#include "small_world.hpp"

#include "motes/simulation/step_loop.hpp"

using namespace motes;
using namespace motes::test;

namespace {

/// The world at each tick, after that tick's commands.
std::vector<World> play_at_random(Session& session, std::uint64_t seed, int ticks) {
    Random random = Random::seeded(seed);
    std::vector<World> worlds;
    for (int tick = 0; tick <= ticks; ++tick) {
        if (tick > 0) REQUIRE(session.step() == StepOutcome::done);
        while (random.below(3) == 0) session.perform(random_command(session.simulation().scene(), random));
        if (random.below(25) == 0) session.undo();
        if (random.below(40) == 0) session.redo();
        worlds.push_back(session.simulation().world());
        REQUIRE_FALSE(find_problem(worlds.back().scene));
    }
    return worlds;
}

void take_steps(Session& session, int steps) {
    while (steps-- > 0) session.step();
}

} // namespace

TEST_CASE("going back and playing forward gives the same bits") {
    const std::uint64_t seed = GENERATE(1, 2, 3, 4);
    Session session(small_world(), one_thread());
    const std::vector<World> worlds = play_at_random(session, seed, 200);
    Random random = Random::seeded(seed, 1);
    for (int jump = 0; jump < 12; ++jump) {
        const std::uint32_t tick = random.below(201);
        session.seek(tick);
        REQUIRE(session.simulation().world() == worlds[tick]);
    }
    session.seek(3);
    for (std::size_t tick = 4; tick <= 200; ++tick) {
        session.perform(command::AimField{{1, 2, 0}}); // the pointer wanders while the past plays
        session.step();
        REQUIRE(session.simulation().world() == worlds[tick]);
    }
    CHECK_FALSE(session.in_the_past());
}

TEST_CASE("a recording plays a stretch again") {
    Session session(small_world(), one_thread());
    const std::vector<World> worlds = play_at_random(session, 5, 120);
    const Recording recording = session.record(43, 110);
    Simulation simulation(*recording.start, one_thread());
    StepLoop loop(simulation, never_cancelled, recording.commands);
    std::vector<std::uint64_t> observed;
    loop.observe([&] { observed.push_back(loop.tick()); }, 30);
    REQUIRE(loop.run(recording.steps) == StepOutcome::done);
    CHECK(observed.size() == recording.steps / 30);
    CHECK(observed.at(1) == 60);
    CHECK(recording.steps - recording.lead_in == 67);
    CHECK(simulation.world() == worlds[110]);
}

TEST_CASE("the timeline keeps to its budget by thinning the older keyframes") {
    Session session(small_world(20), one_thread());
    session.set_history_bytes(40'000);
    take_steps(session, 700);
    const World earlier = session.simulation().world();
    take_steps(session, 1300);
    const HistoryStatus history = session.history();
    CHECK(history.bytes <= 40'000);
    CHECK(history.first == 0);
    const auto& ticks = history.keyframes;
    CHECK(ticks[1] - ticks[0] > 4 * (ticks.back() - ticks[ticks.size() - 2]));
    session.seek(700);
    CHECK(session.simulation().world() == earlier);
}

TEST_CASE("a drag is one entry, and undoing a setting leaves the particles running") {
    Session session(small_world(), one_thread());
    const Simulation& simulation = session.simulation();
    for (const float reach : {60.0F, 10.0F, 50.0F})
        session.perform(edit_of(simulation.scene(), [&](Scene& s) { s.forces.attraction_radius = PairTable(reach); }),
                        7);
    take_steps(session, 5);
    const World dragged = simulation.world();
    session.undo();
    CHECK(simulation.scene() == small_world().scene);
    CHECK(simulation.world().particles == dragged.particles);
    CHECK(session.history().undo_label.empty());
    session.redo();
    CHECK(simulation.world() == dragged);
}

TEST_CASE("undo brings back destroyed particles") {
    Session session(small_world(), one_thread());
    take_steps(session, 5);
    const World before = session.simulation().world();
    const Command command = GENERATE_COPY(Command(command::Respawn{}), command::RemoveSpecies{1},
                                          command::Replace{std::make_shared<World>(small_world(5))},
                                          command::Dab{{BrushKind::erase, {100, 100, 0}, 90}},
                                          edit_of(before.scene, [](Scene& s) { s.species[0].count = 3; }));
    session.perform(command);
    const World after = session.simulation().world();
    REQUIRE(after != before);
    session.undo();
    CHECK(session.simulation().world() == before);
    session.redo();
    CHECK(session.simulation().world() == after);
}

TEST_CASE("camera keys are undone like any other setting") {
    Session session(small_world(), one_thread());
    const Simulation& simulation = session.simulation();
    session.perform(edit_of(simulation.scene(), [](Scene& s) { s.camera = {{0, {}}, {2, {}}}; }), 1);
    session.perform(edit_of(simulation.scene(), [](Scene& s) { s.camera[1].view.zoom = 4; }), 2);
    session.undo();
    CHECK(simulation.scene().camera == std::vector<CameraKey>{{0, {}}, {2, {}}});
    session.undo();
    CHECK(simulation.scene().camera.empty());
    session.redo();
    session.redo();
    CHECK(simulation.scene().camera.at(1).view.zoom == 4);
}

TEST_CASE("an edit in the past starts a new future, and undo leads back to the old one") {
    Session session(small_world(), one_thread());
    take_steps(session, 60);
    const World present = session.simulation().world();
    session.seek(20);
    session.perform(edit_of(present.scene, [](Scene& s) { s.forces.strength = 5; }));
    CHECK(session.history().last == 20);
    session.undo();
    session.undo();
    CHECK(session.simulation().world() == present);
}

TEST_CASE("the look is outside the timeline") {
    Session session(small_world(), one_thread());
    const Simulation& simulation = session.simulation();
    take_steps(session, 30);
    session.perform(edit_of(simulation.scene(), [](Scene& s) { s.look.mesh = true; }));
    World other = small_world(5);
    other.id = 1;
    session.perform(command::Replace{std::make_shared<World>(other)});
    take_steps(session, 30);
    session.seek(10);
    CHECK(simulation.scene().look.mesh);
    session.perform(edit_of(simulation.scene(), [](Scene& s) { s.look.size = 3; }));
    CHECK(session.history().last == 60);
    session.seek(50);
    CHECK(simulation.scene().look == Look{});
}

TEST_CASE("seconds lead back to their tick through changes of step, speed and world, and through a rewind") {
    Session session(small_world(5), one_thread());
    const Simulation& simulation = session.simulation();
    std::vector<double> played{0}, simulated{0}; // by tick
    const auto play = [&](int steps) {
        while (steps-- > 0) {
            played.push_back(played.back() + simulation.step_length() / simulation.scene().time.speed);
            simulated.push_back(simulated.back() + simulation.step_length());
            session.step();
        }
    };
    play(40);
    session.perform(edit_of(simulation.scene(), [](Scene& s) { s.time.dt = 0.002F; }));
    play(100);
    session.seek(90);
    played.resize(91);
    simulated.resize(91);
    session.perform(edit_of(simulation.scene(), [](Scene& s) { s.time.speed = 0.1F; }));
    play(30);
    session.perform(command::Replace{std::make_shared<World>(small_world(4))});
    play(30);
    for (Random random = Random::seeded(1); played.size() <= 200; play(1))
        session.perform(command::SetStepLength{random.between(0.004F, 0.06F)});
    session.seek(100); // playing the past again adds nothing
    session.seek(200);

    for (const std::uint64_t to : {200, 130, 60}) {
        for (std::uint64_t from = 0; from <= to; ++from) {
            REQUIRE(session.tick_before(to, played[to] - played[from], TimeScale::play) == from);
            REQUIRE(session.tick_before(to, simulated[to] - simulated[from], TimeScale::simulated) == from);
        }
    }
    CHECK(session.tick_before(200, 1e9, TimeScale::play) == 0);

    session.set_history_bytes(12'000);
    const std::uint64_t first = session.history().first;
    REQUIRE(first > 0);
    REQUIRE(first < 200);
    CHECK(session.tick_before(200, 1e9, TimeScale::play) == first);
    CHECK(session.tick_before(200, played[200] - played[first + 1], TimeScale::play) == first + 1);
}
