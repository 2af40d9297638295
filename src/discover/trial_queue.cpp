#include "trial_queue.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace motes::discover {
namespace {

class TrialQueue {
public:
    TrialQueue(std::uint64_t count, const Propose& propose, const Effort& effort, const Report& report)
        : count_(count), propose_(propose), report_(report), trial_size_(effort.trial_size), archive_(effort.keep) {
        while (proposed_ < std::min(count_, trials_in_flight)) waiting_.push_back(propose_(proposed_++, archive_));
    }

    /// Each thread runs this until there are no more trials.
    void work(const CancelFlag& cancel) {
        std::unique_lock lock(mutex_, std::defer_lock);
        try {
            lock.lock();
            while (run_next(lock, cancel)) changed_.notify_all();
        } catch (...) {
            if (!lock) lock.lock();
            failure_ = std::current_exception();
        }
        closed_ = true;
        changed_.notify_all();
    }

    /// Once every thread has ended.
    Archive result() {
        if (failure_) std::rethrow_exception(failure_);
        for (auto& [trial, find] : finished_) archive_.add(std::move(find)); // those after one that was cancelled
        return std::move(archive_);
    }

private:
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
        while (auto next = finished_.extract(filed_)) file(std::move(next.mapped()));
        return true;
    }

    void file(FindPtr find) {
        archive_.add(std::move(find));
        ++filed_;
        if (proposed_ < count_) waiting_.push_back(propose_(proposed_++, archive_));
        if (report_) report_(filed_, archive_);
    }

    const std::uint64_t count_;
    const Propose& propose_;
    const Report& report_;
    const std::size_t trial_size_;

    std::mutex mutex_; // guards all that follows
    std::condition_variable changed_;
    Archive archive_;
    std::deque<Scene> waiting_;
    std::map<std::uint64_t, FindPtr> finished_; // and not yet filed
    std::uint64_t proposed_ = 0, started_ = 0, filed_ = 0;
    bool closed_ = false;
    std::exception_ptr failure_;
};

} // namespace

Archive run_trials(std::uint64_t count, const Propose& propose, const Effort& effort, const CancelFlag& cancel,
                   const Report& report) {
    TrialQueue queue(count, propose, effort, report);
    const std::uint64_t wanted = effort.threads > 0 ? effort.threads : std::thread::hardware_concurrency();
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min({wanted, count, trials_in_flight}))
            others.emplace_back([&] { queue.work(cancel); });
        queue.work(cancel);
    }
    return queue.result();
}

} // namespace motes::discover
