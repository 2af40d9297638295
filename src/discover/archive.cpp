#include "motes/discover/archive.hpp"

#include "motes/core/assert.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::discover {
namespace {

/// A way in which worlds look different.
struct Feature {
    double Traits::*trait;
    double typical;
    int niches;
    double weight; // in difference()

    /// From 0 up to 1, and a half at the typical value. It depends on the ratio to that value.
    [[nodiscard]] double normalized(const Traits& traits) const {
        const double square = traits.*trait * traits.*trait;
        return square / (square + typical * typical);
    }
};

constexpr auto features = std::to_array<Feature>({
    {&Traits::body_size, 200, 3, 1.2},
    {&Traits::elongation, 0.4, 3, 1.5},
    {&Traits::travel, 1.2, 3, 1},
    {&Traits::body_species, 3, 2, 1.5},
    {&Traits::mixing, 0.25, 1, 0.7},
    {&Traits::loose, 0.15, 2, 1},
    {&Traits::cover, 0.12, 1, 0.7},
    {&Traits::turn, 0.3, 1, 0.7},
    {&Traits::churn, 0.5, 1, 0.7},
});

int niche_of(const Traits& traits) {
    int niche = 0;
    for (const Feature& feature : features)
        niche = niche * feature.niches +
                std::min(feature.niches - 1, static_cast<int>(feature.normalized(traits) * feature.niches));
    return niche;
}

/// About 1 for two random matrices, and for those of different sizes.
double rule_difference(const PairTable& first, const PairTable& second) {
    if (first.side() != second.side()) return 1;
    double sum = 0;
    for (std::size_t index = 0; index < first.values().size(); ++index)
        sum += std::abs(first.values()[index] - second.values()[index]);
    return std::min(1.0, sum / static_cast<double>(first.values().size()) / 0.5);
}

double score_of(const FindPtr& find) {
    return find->traits.score;
}

} // namespace

double difference(const Find& first, const Find& second) {
    double squares = 0;
    for (const Feature& feature : features) {
        const double gap = feature.weight * (feature.normalized(first.traits) - feature.normalized(second.traits));
        squares += gap * gap;
    }
    // Finds with similar matrices look alike in ways that the traits miss.
    return std::sqrt(squares) * (0.3 + 0.7 * rule_difference(first.scene.forces.matrix, second.scene.forces.matrix));
}

void Archive::add(FindPtr find) {
    MOTES_ASSERT_SLOW(find && score_of(find) >= 0 && score_of(find) <= 1);
    FindPtr& elite = elites_[niche_of(find->traits)];
    if (!elite || score_of(find) > score_of(elite)) std::swap(elite, find);
    if (!find) return;
    const auto place = std::ranges::upper_bound(runners_up_, score_of(find), std::greater(), score_of);
    runners_up_.insert(place, std::move(find));
    if (runners_up_.size() > keep_) runners_up_.pop_back();
}

FindPtr Archive::pick_parent(Random& random) const {
    FindPtr parent;
    double total = 0;
    for (const auto& [niche, elite] : elites_) {
        if (score_of(elite) < least_useful_score) continue;
        const double weight = score_of(elite) * score_of(elite);
        total += weight;
        if (random.unit() * total < weight) parent = elite;
    }
    return parent;
}

std::vector<FindPtr> Archive::winners() const {
    struct Candidate {
        FindPtr find;
        double novelty = 1; // its difference from the nearest winner so far
    };
    std::vector<Candidate> candidates;
    candidates.reserve(elites_.size() + runners_up_.size());
    for (const auto& [niche, elite] : elites_) candidates.push_back({elite});
    for (const FindPtr& find : runners_up_) candidates.push_back({find});

    std::vector<FindPtr> chosen;
    while (chosen.size() < keep_ && !candidates.empty()) {
        const auto best = std::ranges::max_element(
            candidates, {}, [](const Candidate& candidate) { return score_of(candidate.find) * candidate.novelty; });
        chosen.push_back(best->find);
        candidates.erase(best);
        for (Candidate& other : candidates)
            other.novelty = std::min(other.novelty, difference(*other.find, *chosen.back()));
    }
    std::ranges::stable_sort(chosen, std::greater(), score_of);
    return chosen;
}

} // namespace motes::discover
