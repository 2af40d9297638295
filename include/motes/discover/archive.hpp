#pragma once

#include "motes/discover/trial.hpp"

#include <map>

namespace motes::discover {

using FindPtr = std::shared_ptr<const Find>;

/// How unlike two finds look: 0 for twins, and 1 or more for those that nobody would confuse.
double difference(const Find& first, const Find& second);

/// A MAP-Elites archive: the best find of each kind, by size, shape, speed and make-up of its bodies.
class Archive {
public:
    /// It also holds the best `keep` of those that lost their niche, so that there are always enough to show.
    explicit Archive(std::size_t keep) : keep_(keep) {}

    void add(FindPtr find);
    /// One niche's best, more likely a high scorer. Null while there is nothing worth breeding from.
    [[nodiscard]] FindPtr pick_parent(Random& random) const;
    /// Up to `keep` finds that score well and differ from each other, best first.
    [[nodiscard]] std::vector<FindPtr> winners() const;

private:
    std::size_t keep_;
    std::map<int, FindPtr> elites_;
    std::vector<FindPtr> runners_up_; // best first
};

} // namespace motes::discover
