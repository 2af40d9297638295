#include "trial_queue.hpp"

#include "motes/core/executor.hpp"
#include "motes/cpu/cpu_engine.hpp"

#include <algorithm>

namespace motes::discover {
namespace {

class TrialQueue {
public:
    TrialQueue(std::uint64_t count, const MakeScene& make_scene, const Effort& effort, const OnProgress& on_progress)
        : count_(count), make_scene_(make_scene), on_progress_(on_progress), trial_size_(effort.trial_size),
          archive_(effort.keep) {
        while (proposed_ < std::min(count_, trials_in_flight)) waiting_.push_back(make_scene_(proposed_++, archive_));
    }

    /// Each thread runs this. When one ends, the others start no more trials.
    void work(const CancelFlag& cancel) {
        try {
            for (std::unique_lock lock(mutex_); run_next(lock, cancel);) changed_.notify_all();
        } catch (...) {
            close();
            throw;
        }
        close();
    }

    /// Once every thread has ended.
    Archive result() {
        for (auto& [trial, find] : finished_) archive_.add(std::move(find)); // those after one that was cancelled
        return std::move(archive_);
    }

private:
    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

    bool run_next(std::unique_lock<std::mutex>& lock, const CancelFlag& cancel) {
        changed_.wait(lock, [&] { return closed_ || !waiting_.empty() || started_ == count_; });
        if (closed_ || waiting_.empty()) return false;
        const std::uint64_t trial = started_++;
        const Scene scene = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        std::optional<Find> find = run_trial(scene, trial_size_, cancel);
        lock.lock();
        if (!find) return false;
        finished_[trial] = std::make_shared<const Find>(std::move(*find));
        while (auto next = finished_.extract(archived_)) add_to_archive(std::move(next.mapped()));
        return true;
    }

    void add_to_archive(FindPtr find) {
        archive_.add(std::move(find));
        ++archived_;
        if (proposed_ < count_) waiting_.push_back(make_scene_(proposed_++, archive_));
        if (on_progress_) on_progress_(archived_, archive_);
    }

    const std::uint64_t count_;
    const MakeScene& make_scene_;
    const OnProgress& on_progress_;
    const std::size_t trial_size_;

    std::mutex mutex_; // guards all that follows
    std::condition_variable changed_;
    Archive archive_;
    std::deque<Scene> waiting_;
    std::map<std::uint64_t, FindPtr> finished_; // and not yet archived
    std::uint64_t proposed_ = 0, started_ = 0, archived_ = 0;
    bool closed_ = false;
};

} // namespace

Archive run_trials(std::uint64_t count, const MakeScene& make_scene, const Effort& effort, const CancelFlag& cancel,
                   const OnProgress& on_progress) {
    TrialQueue queue(count, make_scene, effort, on_progress);
    const std::uint64_t wanted = effort.threads > 0 ? effort.threads : cpu::default_threads();
    const auto threads = static_cast<int>(std::min({wanted, count, trials_in_flight}));
    Executor others(Executor::Threads::one_per_queue);
    for (int thread = 1; thread < threads; ++thread)
        others.submit(
            thread, [&](Job&) { queue.work(cancel); }, [] {});
    queue.work(cancel);
    for (int thread = 1; thread < threads; ++thread) others.finish(thread);
    return queue.result();
}

} // namespace motes::discover
