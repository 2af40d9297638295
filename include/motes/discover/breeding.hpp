#pragma once

#include "motes/core/random.hpp"
#include "motes/core/scene.hpp"

namespace motes::discover {

/// A scene with rules, species and colours drawn afresh.
Scene random_scene(Random& random);

/// The parent with another matrix, radii, strength, repulsion and damping: a little other at `boldness` 0.3, and very
/// at 2. Its lengths, strength and damping stay within a few times those of `anchor`, however many generations pass.
Scene offspring_of(const Scene& parent, const Scene& anchor, float boldness, Random& random);

/// The scene about whose lengths, strength and damping random_scene() varies.
Scene typical_scene(std::size_t species);

} // namespace motes::discover
