#pragma once

#include "studio.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace motes::ui {

/// A thread that does slow work with files, in order, so that the window never waits for a disk.
class Errands {
public:
    /// What is left to do on the window's thread.
    using Sequel = std::function<void()>;
    /// It must not touch the studio. What it throws becomes a warning.
    using Errand = std::function<Sequel()>;

    explicit Errands(Studio& studio) : studio_(studio), thread_(&Errands::work, this) {}
    Errands(const Errands&) = delete;
    Errands& operator=(const Errands&) = delete;
    /// Waits for the errand under way, and drops the rest.
    ~Errands();

    void add(Errand errand);
    /// Runs the sequels that are ready. Call it outside any frame.
    void deliver();
    [[nodiscard]] bool is_busy() const { return undelivered_ > 0; }

private:
    void work();

    Studio& studio_;
    std::size_t undelivered_ = 0;

    std::mutex mutex_; // guards this group
    std::condition_variable wake_;
    std::deque<Errand> waiting_;
    std::vector<Sequel> ready_;
    bool stopping_ = false;

    std::thread thread_;
};

} // namespace motes::ui
