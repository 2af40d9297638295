#pragma once

#include "motes/core/engine.hpp"
#include "motes/measure/unwrapper.hpp"

namespace motes::measure {

/// What a state does not tell of the run that led to it.
struct History {
    std::optional<CollisionTally> last_step; // none before the first step
    std::uint64_t collisions = 0;            // in all the steps
    const Unwrapper* unwrapper = nullptr;    // which has just followed this state
};

/// One state of a world, being measured. Work that several measurements share is done once, when first asked for.
/// It keeps references to the scene and the particles.
class Reading {
public:
    Reading(const Scene& scene, const Particles& particles, History history = {});
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading();

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Particles& particles() const { return particles_; }
    [[nodiscard]] const History& history() const { return history_; }

    const Census& census();
    double kinetic_energy();
    // These take time in proportion to the number of particles, wherever they are.
    /// In particles, the smallest first.
    const std::vector<std::size_t>& cluster_sizes();
    std::size_t largest_cluster() { return cluster_sizes().empty() ? 0 : cluster_sizes().back(); }
    double mixing();

private:
    struct Grids;
    Grids& grids();

    const Scene& scene_;
    const Particles& particles_;
    History history_;
    std::optional<Census> census_;
    std::optional<double> kinetic_energy_;
    std::optional<std::vector<std::size_t>> cluster_sizes_;
    std::unique_ptr<Grids> grids_;
};

} // namespace motes::measure
