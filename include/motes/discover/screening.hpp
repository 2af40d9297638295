#pragma once

#include "motes/discover/archive.hpp"

// Looks for lively matrices for one world's own physics and species, which stay as they are.
namespace motes::discover {

/// The small world in which matrices are tried for this scene. Many species are joined into a few groups.
Scene screening_scene(const Scene& scene);

/// Whether a matrix would do much the same in two screening scenes.
bool have_like_physics(const Scene& first, const Scene& second);

/// A matrix for a screening scene, of the kind that is most often lively.
PairTable untried_matrix(const Scene& scene, Random& random);

/// The best of so many brief trials, by how lively it is and how unlike the `recent` finds or, if there are none, the
/// scene's own matrix. Null if cancelled.
FindPtr screen_matrices(const Scene& scene, std::vector<FindPtr> recent, int trials, Random random,
                        const CancelFlag& cancel = never_cancelled);

/// A screening scene's matrix, for the scene of so many species that it was made from.
PairTable ungrouped(const PairTable& matrix, std::size_t species);

} // namespace motes::discover
