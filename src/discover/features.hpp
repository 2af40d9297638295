#pragma once

#include "motes/discover/traits.hpp"

// The traits by which worlds look different. None depends on a world's size or units.
namespace motes::discover {

/// Which of its kind's niches a world falls in.
int niche_of(const Traits& traits);

/// 0 for worlds that look the same, and 1 or more for those that are plainly different.
double feature_distance(const Traits& first, const Traits& second);

} // namespace motes::discover
