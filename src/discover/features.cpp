#include "features.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::discover {
namespace {

struct Feature {
    double Traits::*trait;
    double typical;
    int niches;
    double weight; // in the distance

    /// From 0 up to 1, and a half at the typical value. It depends on the ratio to that value.
    [[nodiscard]] double normalized(const Traits& traits) const {
        const double square = traits.*trait * traits.*trait;
        return square / (square + typical * typical);
    }
};

constexpr auto body_features = std::to_array<Feature>({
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

constexpr auto texture_features = std::to_array<Feature>({
    {&Traits::species, 3, 2, 0.8},
    {&Traits::fill, 0.6, 2, 1.5},
    {&Traits::segregation, 0.4, 2, 1},
    {&Traits::speed, 0.4, 2, 0.8},
    {&Traits::turnover, 0.3, 1, 0.8},
    {&Traits::regularity, 0.5, 1, 0.8},
    {&Traits::strands, 0.4, 1, 0.8},
    {&Traits::stripes, 0.5, 1, 0.5},
    {&Traits::network, 0.5, 1, 0.6},
    {&Traits::hollow, 0.3, 1, 0.6},
    {&Traits::flow, 0.6, 1, 0.5},
});

double squared_distance(std::span<const Feature> features, const Traits& first, const Traits& second) {
    double squares = 0;
    for (const Feature& feature : features) {
        const double gap = feature.weight * (feature.normalized(first) - feature.normalized(second));
        squares += gap * gap;
    }
    return squares;
}

} // namespace

int niche_of(const Traits& traits) {
    int niche = 0;
    for (const Feature& feature : is_pattern(traits.kind) ? std::span<const Feature>(texture_features) : body_features)
        niche = niche * feature.niches +
                std::min(feature.niches - 1, static_cast<int>(feature.normalized(traits) * feature.niches));
    return niche;
}

double feature_distance(const Traits& first, const Traits& second) {
    // The clusters that happen to form in a pattern say nothing of how it looks.
    const bool are_patterns = is_pattern(first.kind) && is_pattern(second.kind);
    return std::sqrt(squared_distance(texture_features, first, second) +
                     (are_patterns ? 0 : squared_distance(body_features, first, second)));
}

} // namespace motes::discover
