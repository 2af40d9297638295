#include "observation.hpp"

#include <array>

namespace motes::discover {
namespace {

/// How well a world fits a kind, each from 0 to 1.
struct Fit {
    double structure;
    double motion = 1; // stays 1 for a kind that need not move
};

/// Half at `typical`, and never 1, so that a search can always improve on it.
double saturated(double value, double typical) {
    return std::max(0.0, value) / (std::max(0.0, value) + typical);
}

double unreactive(const Traits& t) {
    return ramp(t.turnover, 0.25, 0.05);
}

double calm(const Traits& t) {
    return ramp(t.speed, 2, 0.7);
}

/// A still pattern counts, and one that stirs counts more.
double stirring(const Traits& t) {
    return (0.75 + 0.25 * ramp(t.speed + t.turnover, 0.02, 0.3)) * calm(t);
}

Fit as_cells(const Traits& t) {
    return {0.45 * t.structure * ramp(t.elongation, 0.5, 0.3) * ramp(t.body_size, 25, 80) * ramp(t.fill, 0.85, 0.6) *
                (1 - t.hollow),
            ramp(t.travel + t.turn, 0.35, 0.12)};
}

Fit as_vesicles(const Traits& t) {
    return {0.6 * t.hollow * ramp(t.fill, 0.02, 0.22) * ramp(t.fill, 0.9, 0.75), stirring(t)};
}

Fit as_chains(const Traits& t) {
    return {0.6 * ramp(t.strands, 0.2, 1) * ramp(t.network, 0.7, 0.3) * ramp(t.fill, 0.2, 0.4), stirring(t)};
}

Fit as_web(const Traits& t) {
    const double open = ramp(t.fill, 0.92, 0.55) * ramp(t.fill, 0.2, 0.4);
    return {(0.45 + 0.15 * t.strands) * ramp(t.network, 0.4, 0.9) * open * ramp(t.pinned, 0.2, 0.05), stirring(t)};
}

Fit as_stripes(const Traits& t) {
    return {0.5 * ramp(t.stripes, 0.18, 0.5) * ramp(t.network, 0.3, 0.8) * ramp(t.fill, 0.75, 0.9) *
                ramp(t.segregation, 0, 0.15) * unreactive(t),
            stirring(t)};
}

Fit as_lattice(const Traits& t) {
    // Shuffled species on a perfect lattice have this much by chance.
    const double by_chance = std::min(0.6, 1 / std::max(1.0, t.species));
    // Species that alternate are on their way to a lattice, which takes some time to set.
    const double setting = 0.12 * ramp(t.segregation, -0.04, -0.1) * ramp(t.regularity, 0.15, 0.3);
    const double order = std::max(setting, ramp(t.regularity, by_chance, 1));
    return {0.6 * order * ramp(t.fill, 0.45, 0.75) * ramp(t.segregation, 0.3, 0.1), calm(t)};
}

Fit as_pools(const Traits& t) {
    return {0.45 * ramp(t.segregation, 0.35, 0.85) * ramp(t.fill, 0.75, 0.95) * ramp(t.species, 1.5, 3) * unreactive(t),
            stirring(t)};
}

Fit as_waves(const Traits& t) {
    return {0.7 * ramp(t.segregation, 0.15, 0.75) * ramp(t.fill, 0.6, 0.85) * ramp(t.species, 1.3, 2.2) *
                ramp(t.pinned, 0.2, 0.05),
            saturated(t.turnover - 0.1, 0.25) * ramp(t.turnover, 4.5, 2.5)};
}

Fit as_flocks(const Traits& t) {
    // Neither points nor an even stream.
    const double clouds = ramp(t.fill, 0.12, 0.35) * ramp(t.fill, 0.95, 0.65);
    return {0.65 * ramp(t.driven, 0.3, 0.7) * ramp(t.flow, 0.5, 0.95) * clouds *
                (0.6 + 0.4 * ramp(t.segregation, 0, 0.7)),
            saturated(t.speed, 0.6) * ramp(t.speed, 12, 6)};
}

Fit as_currents(const Traits& t) {
    return {0.4 * ramp(t.flow, 0.4, 0.85) * ramp(t.fill, 0.5, 0.75) * ramp(t.segregation, 0.2, 0.5) *
                ramp(t.driven, 0.7, 0.3),
            ramp(t.speed, 0.4, 1.5) * ramp(t.speed, 7, 3.5)};
}

Fit as_branches(const Traits& t) {
    return {0.55 * ramp(t.pinned, 0.1, 0.5) * ramp(t.segregation, 0.15, 0.7) * ramp(t.fill, 1, 0.75),
            saturated(t.turnover, 0.01)};
}

struct KindRule {
    Kind kind;
    Fit (*fit)(const Traits&);
};

/// Each is scaled so that a fine example scores about 0.4, as fine swimmers do.
constexpr auto kind_rules = std::to_array<KindRule>({
    {Kind::cells, as_cells},
    {Kind::vesicles, as_vesicles},
    {Kind::chains, as_chains},
    {Kind::web, as_web},
    {Kind::stripes, as_stripes},
    {Kind::lattice, as_lattice},
    {Kind::pools, as_pools},
    {Kind::waves, as_waves},
    {Kind::flocks, as_flocks},
    {Kind::currents, as_currents},
    {Kind::branches, as_branches},
});

} // namespace

Traits classified_as_moving_bodies(Traits measured) {
    measured.score = measured.structure * measured.motion * measured.persistence;
    if (measured.structure < 0.02)
        measured.kind = Kind::haze;
    else if (measured.elongation > 0.48)
        measured.kind = Kind::worms;
    else
        measured.kind = measured.turn > std::max(0.1, measured.travel) ? Kind::spinners : Kind::swimmers;
    return measured;
}

Traits classified(const Traits& measured) {
    Traits best = classified_as_moving_bodies(measured);
    for (const KindRule& rule : kind_rules) {
        auto [structure, motion] = rule.fit(measured);
        // The velocities of particles that are at rest, or that heat moves, change at random without vibrating.
        if (rule.kind != Kind::branches)
            motion *= std::max(ramp(measured.jitter, 0.7, 0.4), ramp(measured.speed, 0.5, 0.2));
        if (structure * motion <= std::max(best.score, least_useful_score)) continue;
        best.kind = rule.kind;
        best.structure = structure;
        best.motion = motion;
        best.persistence = 1;
        best.score = structure * motion;
    }
    return best;
}

} // namespace motes::discover
