#pragma once

#include <glm/vec2.hpp>

#include <chrono>
#include <string>
#include <vector>

namespace motes::ui {

/// Messages that float over the world for a while. A click dismisses one.
class Notices {
public:
    void say(std::string text) { add(std::move(text), false); }
    /// For what went wrong: it stays longer, and goes to standard error too.
    void warn(std::string text) { add(std::move(text), true); }

    /// Runs `work`, and turns what it throws into a warning. Returns whether it got through.
    template <class Work>
    bool attempt(const Work& work) {
        try {
            work();
            return true;
        } catch (const std::bad_alloc&) {
            warn("Out of memory.");
        } catch (const std::exception& error) {
            warn(error.what());
        }
        return false;
    }

    /// Drops those whose time is up. Returns whether they need drawing again.
    bool expire();
    /// Stacked upward from this point.
    void draw(glm::vec2 bottom_center, float most_width);

private:
    using Clock = std::chrono::steady_clock;
    struct Notice {
        std::string text;
        bool is_warning;
        Clock::time_point until;
    };

    void add(std::string text, bool is_warning);

    std::vector<Notice> shown_;
    bool changed_ = false;
};

} // namespace motes::ui
