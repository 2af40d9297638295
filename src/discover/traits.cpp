#include "motes/discover/traits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::discover {

std::span<const TraitColumn> trait_columns() {
    static constexpr auto columns = std::to_array<TraitColumn>({
        {"score", &Traits::score},
        {"structure", &Traits::structure},
        {"motion", &Traits::motion},
        {"persistence", &Traits::persistence},
        {"bodies", &Traits::bodies},
        {"cover", &Traits::cover},
        {"body_size", &Traits::body_size},
        {"body_species", &Traits::body_species},
        {"elongation", &Traits::elongation},
        {"travel", &Traits::travel},
        {"turn", &Traits::turn},
        {"pulse", &Traits::pulse},
        {"churn", &Traits::churn},
        {"jitter", &Traits::jitter},
        {"mixing", &Traits::mixing},
        {"loose", &Traits::loose},
    });
    static_assert(sizeof(Traits) == columns.size() * sizeof(double));
    return columns;
}

std::string describe(const Traits& traits) {
    if (traits.structure < 0.02) return "No distinct bodies of several species.";
    const char* const size = traits.body_size < 120 ? "Small" : traits.body_size < 300 ? "Mid-sized" : "Large";
    const char* const shape = traits.elongation > 0.55 ? "long" : traits.elongation > 0.3 ? "oval" : "round";
    const char* habit = "hardly move";
    if (traits.travel > 0.1) habit = traits.travel > 1.5 ? "race" : traits.travel > 0.5 ? "swim" : "creep";
    if (std::max(traits.turn, traits.pulse) > std::max(0.1, traits.travel))
        habit = traits.turn > traits.pulse ? "turn" : "pulse";
    return fmt::format("{} {} bodies of about {} species that {}.", size, shape,
                       std::max(2L, std::lround(traits.body_species)), habit);
}

} // namespace motes::discover
