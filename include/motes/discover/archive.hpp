#pragma once

#include "motes/discover/trial.hpp"

#include <map>

namespace motes::discover {

/// How different two finds look: 0 if they are the same, and 1 or more if they are plainly different.
double difference(const Find& first, const Find& second);

enum class Selection : std::uint8_t {
    varied,  // for scores from 0 to 1, which are weighed against being different
    highest, // for scores on any scale, of which only the order counts
};

/// A MAP-Elites archive: the best find in each niche, by its kind and its look.
class Archive {
public:
    /// It also holds the best `keep` of those that lost their niche, so that there are always enough to show.
    explicit Archive(std::size_t keep, Selection selection = Selection::varied) : keep_(keep), selection_(selection) {}

    void add(FindPtr find);
    /// Puts a confirmation in the place of its trial, or drops the trial if the confirmation got no score.
    void confirm(const FindPtr& confirmation);

    /// The best of a random niche, more often if it scores well. Null while every score is too low.
    [[nodiscard]] FindPtr pick_parent(Random& random) const;
    /// Up to `keep` finds, best first.
    [[nodiscard]] std::vector<FindPtr> winners() const;
    /// The same, with unconfirmed finds only in the places that no confirmed one can fill.
    [[nodiscard]] std::vector<FindPtr> confirmed_winners() const;

private:
    [[nodiscard]] std::vector<FindPtr> all_finds() const;
    [[nodiscard]] std::vector<FindPtr> select(std::vector<FindPtr> finds, std::size_t count) const;

    std::size_t keep_;
    Selection selection_;
    std::map<std::pair<Kind, int>, FindPtr> elites_;
    std::vector<FindPtr> runners_up_; // best first
    std::vector<FindPtr> confirmed_;
};

} // namespace motes::discover
