#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>

namespace motes::discover {

/// What a world looks like at a glance.
enum class Kind : std::uint8_t {
    haze, // none of the others
    swimmers,
    worms,
    spinners,
    cells,
    rings,
    chains,
    web,
    stripes,
    lattice,
    pools,
    waves,
    flocks,
    currents,
    branches,
};
constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::branches) + 1;

/// As a table gives it: "lattice".
std::string_view kind_name(Kind kind);

/// What a world was seen to do. Lengths are in reaches (the mean attraction radius), and seconds are those of
/// someone watching at the scene's speed. docs/discover.md defines each.
struct Traits {
    double score = 0; // structure × motion × persistence, each from 0 to 1, unless a Scorer gave it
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

    double species = 0;
    double fill = 0;
    double segregation = 0;
    double regularity = 0;
    double strands = 0;
    double stripes = 0;
    double network = 0;
    double hollow = 0;
    double speed = 0;
    double flow = 0;
    double turnover = 0;
    double pinned = 0;
    double driven = 0;

    Kind kind = Kind::haze;
    bool operator==(const Traits&) const = default;
};

/// A world that scores less is neither mutated nor shown.
constexpr double least_useful_score = 0.02;

struct TraitColumn {
    std::string_view key; // heads a CSV column
    double Traits::*value;
};

/// Every number in Traits.
std::span<const TraitColumn> trait_columns();

/// A sentence for people: "Large long bodies of about 4 species that race."
std::string describe(const Traits& traits);

/// Names finds by what they look like, such as "Racing worms", and never gives one name twice.
class FindNames {
public:
    std::string next(const Traits& traits);
    /// Keeps a name from being given. False if it was taken already.
    bool reserve(const std::string& name) { return given_.insert(name).second; }

private:
    std::set<std::string> given_;
};

/// Whether FindNames or describe() could have written this.
bool is_find_name(std::string_view text);
bool is_find_description(std::string_view text);

} // namespace motes::discover
