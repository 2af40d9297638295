#include "errands.hpp"

#include <utility>

namespace motes::ui {

Errands::~Errands() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Errands::add(Errand errand) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(errand));
    ++undelivered_;
    wake_.notify_one();
}

void Errands::deliver() {
    std::unique_lock lock(mutex_);
    const std::vector<Sequel> sequels = std::exchange(ready_, {});
    lock.unlock();
    for (const Sequel& sequel : sequels) {
        --undelivered_;
        if (sequel) studio_.notices.attempt(sequel);
        studio_.window.wake();
    }
}

void Errands::work() {
    for (std::unique_lock lock(mutex_);;) {
        wake_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
        if (stopping_) return;
        Errand errand = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        Sequel sequel;
        try {
            sequel = errand();
        } catch (...) {
            sequel = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        errand = nullptr; // it may hold a large world
        lock.lock();
        ready_.push_back(std::move(sequel));
        studio_.window.wake();
    }
}

} // namespace motes::ui
