#pragma once

#include "motes/core/errors.hpp"

#include <chrono>
#include <string>
#include <vector>

namespace motes::app {

/// Messages for the user, each shown for a while.
class Notices {
public:
    using Clock = std::chrono::steady_clock;
    struct Notice {
        std::string text;
        bool is_warning;
        Clock::time_point until;
    };

    void say(std::string text) { add(std::move(text), false); }
    /// The notes of one file make one notice, so that none pushes another off the screen.
    void say_all(const std::vector<std::string>& notes);
    /// For what went wrong: it stays longer, and goes to standard error too.
    void warn(std::string text) { add(std::move(text), true); }

    /// Runs `work`, and turns a failure into a warning. Returns whether it got through. A lost device and a
    /// std::logic_error, which is a fault in Motes, are not for the user to mend, and are thrown on.
    template <class Work>
    bool attempt(const Work& work) {
        try {
            work();
            return true;
        } catch (const DeviceLost&) {
            throw;
        } catch (const std::bad_alloc&) {
            warn("Out of memory. Try fewer particles, a smaller picture or a shorter timeline.");
        } catch (const std::runtime_error& error) {
            warn(error.what());
        }
        return false;
    }

    /// Oldest first. Change `until` to keep or dismiss one.
    std::vector<Notice>& shown() { return shown_; }
    /// Drops those whose time is up. Returns whether any came or went since the last call.
    bool expire();

private:
    void add(std::string text, bool is_warning);

    std::vector<Notice> shown_;
    bool changed_ = false;
};

} // namespace motes::app
