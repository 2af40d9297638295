#pragma once

#include "motes/app/live_world.hpp"
#include "motes/discover/screening.hpp"

namespace motes::app {

/// A few matrices that did well in trials with the open world's physics, so that New matrix answers at once.
/// They are screened in the background, which stops while the stock is full.
class MatrixStock {
public:
    struct Rules {
        PairTable matrix;
        std::optional<discover::Traits> traits; // if it was tried
    };

    MatrixStock(const LiveWorld& world, Executor& executor, Random& random)
        : world_(world), executor_(executor), random_(random) {}

    /// The next in stock or, if there is none, an untried one.
    Rules take();
    [[nodiscard]] std::size_t size() const { return stock_.size(); }

    void update(Instant now);

private:
    /// Empties the stock if the world's physics have changed. Returns whether they have.
    bool follow_world();
    void screen();

    const LiveWorld& world_;
    Executor& executor_;
    Random& random_;
    Scene scene_; // the screening scene that the stock is for
    std::deque<discover::FindPtr> stock_;
    discover::FindPtr quick_find_;          // screened with fewer trials, for an empty stock, and so taken last
    std::vector<discover::FindPtr> recent_; // the last that were stocked, taken or not
    std::size_t capacity_ = 2;              // more once one has been taken
    std::shared_ptr<Job> job_;
    Instant job_began_, idle_until_, next_check_;
};

} // namespace motes::app
