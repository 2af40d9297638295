#pragma once

#include "motes/core/world.hpp"

namespace motes::measure {

/// Follows particles by id across the seam of a wrapping world, through births and deaths. A newborn starts inside it.
class Unwrapper {
public:
    /// Whether it must see every step. Otherwise the states that are measured will do.
    static bool needs_every_step(const Space& space) { return space.boundary == Boundary::wrap; }

    /// The first call gives the start. A particle is taken to have gone the shortest way, unless `dt` says that just
    /// one step of that length has passed, whose velocities then tell.
    void follow(const Scene& scene, const State& state, const Particles& particles, float dt = 0);

    /// As if there were no seam, of the particle with this index in the last call.
    [[nodiscard]] glm::dvec3 position(std::size_t index) const;
    /// Since the start, of the particles that were there then. NaN if none is left.
    [[nodiscard]] double mean_square_displacement() const;

private:
    struct Followed {
        std::uint32_t id;
        glm::vec3 position;
        glm::vec3 crossings; // of the seam along each axis, less those back
        glm::vec3 start;
    };

    std::vector<Followed> followed_, earlier_;
    std::optional<std::uint64_t> first_newborn_; // its id
    std::uint64_t next_id_ = 0;
    glm::vec3 extent_{0};
};

} // namespace motes::measure
