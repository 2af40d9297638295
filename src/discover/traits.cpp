#include "motes/discover/traits.hpp"

#include <array>
#include <cstddef>

namespace motes::discover {

std::string_view kind_name(Kind kind) {
    static constexpr auto names =
        std::to_array<std::string_view>({"haze", "swimmers", "worms", "spinners", "cells", "vesicles", "chains", "web",
                                         "stripes", "lattice", "pools", "waves", "flocks", "currents", "branches"});
    static_assert(names.size() == kind_count);
    return names[static_cast<std::size_t>(kind)];
}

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
        {"species", &Traits::species},
        {"fill", &Traits::fill},
        {"segregation", &Traits::segregation},
        {"regularity", &Traits::regularity},
        {"strands", &Traits::strands},
        {"stripes", &Traits::stripes},
        {"network", &Traits::network},
        {"hollow", &Traits::hollow},
        {"speed", &Traits::speed},
        {"flow", &Traits::flow},
        {"turnover", &Traits::turnover},
        {"pinned", &Traits::pinned},
        {"driven", &Traits::driven},
    });
    static_assert(offsetof(Traits, kind) == columns.size() * sizeof(double));
    return columns;
}

} // namespace motes::discover
