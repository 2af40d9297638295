#include "headless_app.hpp"

#include <set>

using namespace motes;
using namespace motes::test;

TEST_CASE("A search in the window ends with confirmed finds, each under a name of its own") {
    HeadlessApp headless;
    app::Searches& searches = headless.app->searches;
    searches.trial_size = 300;
    searches.trials = 3;
    headless.app->actions.random = Random::seeded(1);
    searches.start();
    headless.settle();
    CHECK(searches.running() == nullptr);
    const std::vector<app::Searches::Card>& cards = searches.pages().front().cards;
    REQUIRE_FALSE(cards.empty());
    std::set<std::string> names;
    for (const app::Searches::Card& card : cards) {
        CHECK(card.find->is_confirmation);
        CHECK(discover::is_find_name(card.find->scene.name));
        CHECK(names.insert(card.find->scene.name).second);
    }
}
