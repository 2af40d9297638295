#include "headless_app.hpp"

using namespace motes;
using namespace motes::test;

TEST_CASE_METHOD(HeadlessApp, "A film of the last second lasts a second, whatever the steps before it were") {
    const auto play = [&](float dt, int steps) {
        app->world.set(path_to("time.dt"), dt);
        settle();
        for (; steps > 0; --steps) {
            app->world.runner().step_once();
            app->update(now);
        }
    };
    play(0.002F, 250);
    play(0.05F, 30);
    app->captures.settings.film_kind = 3; // numbered PNGs
    app->captures.settings.fps = 10;
    app->captures.film_timeline(1);
    settle();
    CHECK_THAT(last_notice(), has_text("(11 frames)")); // one at each end
}
