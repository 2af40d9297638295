#pragma once

#include "motes/discover/trial.hpp"

#include <functional>

namespace motes::discover {

/// Trials that run side by side, with a result that does not depend on the threads or on which trial ends first.
struct TrialBatch {
    /// Trial n is prepared just after trial n − this was taken, so that this many can run at once.
    static constexpr std::uint64_t most_at_once = 32;

    std::uint64_t count;
    std::function<Find(std::uint64_t index)> prepare; // in order, and never beside `take`
    std::function<std::optional<Find>(Find)> run;     // on any thread; none ends the batch
    std::function<void(Find)> take;                   // in order, by one thread at a time
};

/// With 0 threads it uses every core. It throws what any of the batch's functions threw.
void run_batch(const TrialBatch& batch, int threads);

} // namespace motes::discover
