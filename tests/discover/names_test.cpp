#include "support/catch.hpp"

#include "motes/discover/names.hpp"

using namespace motes;
using namespace motes::discover;

TEST_CASE("Finds are named by how they look, each name once, and a user's words are told from them") {
    const Traits worms{.structure = 0.5, .body_size = 80, .elongation = 0.7, .travel = 2, .kind = Kind::worms};
    FindNames names;
    CHECK(names.next(worms) == "Racing worms");
    CHECK(names.next({.structure = 0.5, .body_size = 400, .turn = 1, .kind = Kind::spinners}) == "Spinning cells");
    CHECK(names.next({}) == "Haze");
    for (int count = 1; count < 25; ++count) CHECK(is_find_name(names.next(worms)));
    CHECK(names.next(worms) == "Racing worms 2");
    for (const char* given : {"Racing worms 2", "Haze 12", "Find 347-146"}) CHECK(is_find_name(given));
    for (const char* typed : {"", "7", "Racing", "Racing cars", "My worms", "Racing worms, slower"})
        CHECK_FALSE(is_find_name(typed));
    CHECK(is_find_description(describe(worms)));
    CHECK_FALSE(is_find_description(describe(worms) + " My favourite."));
}

TEST_CASE("Each kind has a noun of its own, and a word comes again only when no other fits") {
    FindNames names;
    std::set<std::string> nouns;
    for (std::size_t kind = 1; kind < kind_count; ++kind) {
        const Traits traits{.kind = static_cast<Kind>(kind)};
        const std::string name = names.next(traits);
        CHECK(is_find_name(name));
        CHECK(is_find_description(describe(traits)));
        CHECK(nouns.insert(name.substr(name.find(' '))).second);
    }
    FindNames fresh;
    CHECK(fresh.next({.kind = Kind::lattice}) == "Resting lattice");
    CHECK(fresh.next({.kind = Kind::web}) == "Sleepy web");
    CHECK(fresh.next({.kind = Kind::lattice}) == "Quiet crystal");
}

TEST_CASE("A find keeps a user's words, and an earlier search's name while it is true and free") {
    Find find{.scene = default_scene(2), .traits = {.kind = Kind::web}};
    find.scene.name = "Idle lace";
    find.scene.description = describe(find.traits);
    FindNames names;
    CHECK(named(find, names)->scene == find.scene);
    CHECK(named(find, names)->scene.name == "Resting web");

    find.traits.kind = Kind::stripes;
    FindNames fresh;
    CHECK(named(find, fresh)->scene.name == "Resting stripes");
    find.scene.name = "Mine";
    find.scene.description = "My own words.";
    CHECK(named(find, fresh)->scene == find.scene);
}
