#pragma once

#include "studio.hpp"

#include <deque>
#include <future>

namespace motes::ui {

/// Work that is too slow for the window's thread. Jobs run one after another, each with an OpenGL context.
class JobQueue {
public:
    /// What the running job and the window share.
    struct Status {
        CancelFlag stop{false};
        std::atomic<std::uint64_t> done{0}, total{0};
    };
    /// Returns what to tell the user. It may throw.
    using Job = std::function<std::string(Status&)>;

    explicit JobQueue(Studio& studio) : studio_(studio) {}
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;

    void add(Job job);
    /// Reports the job that has ended, and starts the next.
    void update();
    void wait_for_all();

    [[nodiscard]] bool is_busy() const { return running_.valid(); }
    Status& status() { return status_; }
    /// Of the running job, from its pace so far; none until it has one.
    [[nodiscard]] std::optional<double> seconds_left() const;

private:
    Studio& studio_;
    std::unique_ptr<gl::Context> context_; // while there are jobs
    std::deque<Job> waiting_;
    Status status_;
    std::chrono::steady_clock::time_point started_;
    std::future<std::string> running_; // last, since it waits for the job when it goes
};

} // namespace motes::ui
