#pragma once

#include "motes/discover/trial.hpp"

#include <map>

namespace motes::discover {

using FindPtr = std::shared_ptr<const Find>;

/// How different two finds look: 0 if they are the same, and 1 or more if they are plainly different.
double difference(const Find& first, const Find& second);

/// A MAP-Elites archive: the best find in each niche, by the size, shape, speed and species of its bodies.
class Archive {
public:
    /// It also holds the best `keep` of those that lost their niche, so that there are always enough to show.
    explicit Archive(std::size_t keep) : keep_(keep) {}

    void add(FindPtr find);
    /// The best of a random niche, weighted by the square of its score. Null while every score is too low.
    [[nodiscard]] FindPtr pick_parent(Random& random) const;
    /// Up to `keep` finds that score well and differ from each other, best first.
    [[nodiscard]] std::vector<FindPtr> winners() const;

private:
    std::size_t keep_;
    std::map<int, FindPtr> elites_;
    std::vector<FindPtr> runners_up_; // best first
};

} // namespace motes::discover
