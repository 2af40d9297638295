#pragma once

#include <set>
#include <span>
#include <string>

namespace motes::discover {

/// What a world was seen to do. Lengths are in reaches (the mean attraction radius), and seconds are those of
/// someone watching at the scene's speed. docs/discover.md defines each.
struct Traits {
    double score = 0; // structure × motion × persistence, each from 0 to 1
    double structure = 0;
    double motion = 0;
    double persistence = 0;

    double bodies = 0;
    double cover = 0;
    double body_size = 0;
    double body_species = 0;
    double elongation = 0;
    double travel = 0;
    double turn = 0;
    double pulse = 0;
    double churn = 0;
    double jitter = 0;
    double mixing = 0;
    double loose = 0;
    bool operator==(const Traits&) const = default;
};

/// A world that scores less is neither mutated nor shown.
constexpr double least_useful_score = 0.02;

struct TraitColumn {
    std::string_view key; // heads a CSV column
    double Traits::*value;
};

/// Every member of Traits.
std::span<const TraitColumn> trait_columns();

/// A sentence for people: "Large long bodies of about 4 species that race."
std::string describe(const Traits& traits);

/// Names finds by what they look like, such as "Racing worms", and never gives one name twice.
class FindNames {
public:
    std::string next(const Traits& traits);

private:
    std::set<std::string> given_;
};

/// Whether FindNames or describe() could have written this.
bool is_find_name(std::string_view text);
bool is_find_description(std::string_view text);

} // namespace motes::discover
