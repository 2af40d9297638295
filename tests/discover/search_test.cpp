#include "known_worlds.hpp"
#include "support/catch.hpp"

#include "motes/core/errors.hpp"
#include "motes/core/validation.hpp"
#include "motes/discover/mutation.hpp"
#include "motes/discover/search.hpp"
#include "motes/io/scene_file.hpp"

#include <algorithm>

using namespace motes;
using namespace motes::discover;

namespace {

std::vector<Find> contents_of(const std::vector<FindPtr>& finds) {
    std::vector<Find> contents;
    contents.reserve(finds.size());
    for (const FindPtr& find : finds) contents.push_back(*find);
    return contents;
}

FindPtr made_up_find(double score, double body_size, double travel, std::uint64_t seed) {
    const Traits traits{.score = score, .body_size = body_size, .body_species = 3, .travel = travel};
    return std::make_shared<const Find>(Find{default_scene(4, seed), World(), traits});
}

} // namespace

TEST_CASE("A search gives the same finds on any thread count, and others for another seed", "[many-steps]") {
    const Plan plan{.seed = 5, .trials = 48}; // enough that some are bred from earlier ones
    const auto alone = contents_of(search(plan, {.keep = 48, .trial_size = 150, .threads = 1}));
    CHECK(alone.size() == 48);
    CHECK(std::ranges::is_sorted(alone, std::greater(), [](const Find& find) { return find.traits.score; }));
    std::set<std::string> names;
    for (const Find& find : alone) names.insert(find.scene.name);
    CHECK(names.size() == alone.size());
    CHECK(std::ranges::all_of(names, is_find_name));
    CHECK(alone == contents_of(search(plan, {.keep = 48, .trial_size = 150, .threads = 5})));
    const Find other = *search({.seed = 6, .trials = 1}, {.trial_size = 150}).front();
    CHECK(std::ranges::none_of(alone, [&](const Find& find) { return find.scene.forces == other.scene.forces; }));
}

TEST_CASE("A cancelled search returns what it had found") {
    CancelFlag cancel{false};
    std::uint64_t reported = 0;
    const auto stop_at_five = [&](std::uint64_t done, const Archive&) {
        CHECK(done == ++reported);
        cancel = done == 5;
    };
    CHECK(search({.trials = 1'000'000}, {.trial_size = 150, .threads = 1}, cancel, stop_at_five).size() == 5);
}

TEST_CASE("A failure on any of a search's threads ends it, and is thrown to the caller") {
    const auto fail_at_three = [](std::uint64_t done, const Archive&) {
        if (done == 3) throw std::runtime_error("no room");
    };
    CHECK_THROWS_WITH(search({.trials = 1'000'000}, {.trial_size = 150, .threads = 4}, never_cancelled, fail_at_three),
                      "no room");
}

TEST_CASE("A search from a scene changes its rules and keeps the rest") {
    const Scene origin = test::chasers_world();
    const auto finds = search({.trials = 4, .origin = origin}, {.trial_size = 150});
    REQUIRE(finds.size() == 4);
    for (const FindPtr& find : finds) {
        CHECK(find->scene.species == origin.species);
        CHECK(find->scene.look == origin.look);
        CHECK(find->scene.space.size == origin.space.size);
        CHECK(find->scene.forces.matrix != origin.forces.matrix);
    }
}

TEST_CASE("A world without forces cannot be bred from") {
    CHECK_THROWS_AS(search({.origin = test::dud_worlds().front()}, {}), InputError);
}

TEST_CASE("However long a line of descent, its scenes are valid, stay near their anchor and read back") {
    Random random = Random::seeded(3);
    for (int line = 0; line < 10; ++line) {
        const Scene anchor = random_scene(random);
        Scene scene = anchor;
        for (int generation = 0; generation < 40; ++generation) {
            scene = mutated(scene, anchor, 2, random);
            REQUIRE_FALSE(find_problem(scene));
        }
        CHECK(scene.forces.attraction_radius.greatest() < 1.61 * anchor.forces.attraction_radius.greatest());
        CHECK(scene.forces.strength < 4.05 * anchor.forces.strength);
        CHECK(io::parse_scene(io::format_scene(scene)) == scene);
    }
}

TEST_CASE("The winners pass over a near twin for a weaker find that differs") {
    const FindPtr best = made_up_find(0.9, 200, 1, 1);
    const FindPtr twin = made_up_find(0.89, 201, 1, 1);
    const FindPtr unlike = made_up_find(0.5, 40, 3, 2);
    Archive archive(2);
    for (const FindPtr& find : {twin, unlike, best}) archive.add(find);
    CHECK(archive.winners() == std::vector{best, unlike});
}

TEST_CASE("Only the best of a niche breeds, and no dud does") {
    Random random = Random::seeded(1);
    Archive archive(4);
    archive.add(made_up_find(0.001, 40, 3, 1));
    CHECK(archive.pick_parent(random) == nullptr);
    const FindPtr best = made_up_find(0.6, 200, 1, 2);
    archive.add(best);
    archive.add(made_up_find(0.5, 200, 1, 3));
    for (int draw = 0; draw < 20; ++draw) CHECK(archive.pick_parent(random) == best);
}

TEST_CASE("Finds are named by how they look, each name once, and a user's words are told from them") {
    const Traits worms{.structure = 0.5, .body_size = 80, .elongation = 0.7, .travel = 2};
    FindNames names;
    CHECK(names.next(worms) == "Racing worms");
    CHECK(names.next({.structure = 0.5, .body_size = 400, .turn = 1}) == "Spinning cells");
    CHECK(names.next({}) == "Haze");
    for (int count = 1; count < 25; ++count) CHECK(is_find_name(names.next(worms)));
    CHECK(names.next(worms) == "Racing worms 2");
    for (const char* given : {"Racing worms 2", "Haze 12", "Find 347-146"}) CHECK(is_find_name(given));
    for (const char* typed : {"", "7", "Racing", "Racing cars", "My worms", "Racing worms, slower"})
        CHECK_FALSE(is_find_name(typed));
    CHECK(is_find_description(describe(worms)));
    CHECK_FALSE(is_find_description(describe(worms) + " My favourite."));
}

TEST_CASE("A world's relatives have other reactions and flocking, and one without them gains none") {
    Random random = Random::seeded(1);
    Scene scene = default_scene(2);
    const Scene plain = mutated(scene, scene, 1, random);
    CHECK(plain.forces.alignment == scene.forces.alignment);
    CHECK(plain.species[0].drive == 0);

    scene.reactions = {{0, {1}, 20, 1, {}, 3, {1}}};
    scene.forces.alignment = PairTable(2);
    scene.species[0].drive = 1;
    const Scene relative = mutated(scene, scene, 1, random);
    CHECK(relative.reactions[0].rate != 3);
    CHECK(relative.reactions[0].within != 20);
    CHECK(relative.reactions[0].to == SpeciesList{1});
    CHECK(relative.forces.alignment != scene.forces.alignment);
    CHECK(relative.species[0].drive != 1);
}
