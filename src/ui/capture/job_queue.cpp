#include "job_queue.hpp"

namespace motes::ui {
namespace {

class CurrentContext {
public:
    explicit CurrentContext(gl::Context& context) : context_(context) { context.make_current(); }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;
    ~CurrentContext() { context_.release(); }

private:
    gl::Context& context_;
};

} // namespace

void JobQueue::add(Job job) {
    if (!context_) context_ = studio_.window.make_shared_context();
    waiting_.push_back(std::move(job));
    update();
}

void JobQueue::update() {
    if (is_busy()) {
        if (running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        studio_.notices.attempt([&] { studio_.notices.say(running_.get()); });
    }
    // A driver holds on to a context's last targets, deleted or not, and a poster's take hundreds of megabytes.
    if (waiting_.empty()) return context_.reset();
    status_.stop = false;
    status_.done = 0;
    status_.total = 0;
    started_ = std::chrono::steady_clock::now();
    running_ = std::async(std::launch::async, [this, job = std::move(waiting_.front())] {
        const CurrentContext current(*context_);
        return job(status_);
    });
    waiting_.pop_front();
}

void JobQueue::wait_for_all() {
    while (is_busy()) {
        running_.wait_for(std::chrono::milliseconds(50));
        studio_.world.runner().latest(); // cuts short a step that keeps a job's question waiting
        update();
    }
}

std::optional<double> JobQueue::seconds_left() const {
    const auto done = static_cast<double>(status_.done);
    if (done == 0) return std::nullopt;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started_;
    return taken.count() * std::max(static_cast<double>(status_.total) / done - 1, 0.0);
}

} // namespace motes::ui
