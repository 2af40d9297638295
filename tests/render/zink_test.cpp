#include "support/catch.hpp"
#include "support/on_thread.hpp"

#include "motes/gl/context.hpp"

TEST_CASE("The tests that are meant for Zink run on it", "[.zink]") {
    const auto driver_name = [] {
        const std::unique_ptr<motes::gl::Context> context = motes::gl::make_windowless_context();
        return motes::gl::current_device().name;
    };
    // Another thread, so that the other tests' context stays current on this one.
    const std::string name = motes::test::on_another_thread(driver_name);
    if (!name.starts_with("zink")) FAIL("Zink is absent: the driver is " << name);
}
