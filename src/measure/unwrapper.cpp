#include "motes/measure/unwrapper.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <limits>

namespace motes::measure {

void Unwrapper::follow(const Scene& scene, const State& state, const Particles& particles, float dt) {
    if (state.next_id < next_id_) *this = {}; // the ids ran out, and were dealt anew
    next_id_ = state.next_id;
    if (!first_newborn_) first_newborn_ = particles.empty() ? 0 : std::uint64_t{particles.back().id} + 1;
    extent_ = scene.space.extent();
    const int seams = needs_every_step(scene.space) ? scene.space.dimensions() : 0;
    // After a bounce, the velocity is no longer the one that moved the particle.
    if (scene.collisions.enabled || !scene.walls.empty()) dt = 0;

    earlier_.swap(followed_);
    followed_.resize(particles.size());
    auto before = earlier_.cbegin();
    for (auto now = followed_.begin(); const Particle& particle : particles) {
        while (before != earlier_.cend() && before->id < particle.id) ++before;
        if (before == earlier_.cend() || before->id != particle.id) {
            *now++ = {particle.id, particle.position, glm::vec3(0), particle.position};
            continue;
        }
        *now = {particle.id, particle.position, before->crossings, before->start};
        for (int axis = 0; axis < seams; ++axis) {
            const float jump = before->position[axis] + particle.velocity[axis] * dt - particle.position[axis];
            if (std::abs(jump) > 0.5F * extent_[axis]) now->crossings[axis] += std::round(jump / extent_[axis]);
        }
        ++now;
    }
}

glm::dvec3 Unwrapper::position(std::size_t index) const {
    const Followed& particle = followed_[index];
    return glm::dvec3(particle.position) + glm::dvec3(particle.crossings) * glm::dvec3(extent_);
}

double Unwrapper::mean_square_displacement() const {
    double sum = 0;
    std::size_t count = 0;
    for (; count < followed_.size() && followed_[count].id < *first_newborn_; ++count) {
        const glm::dvec3 moved = position(count) - glm::dvec3(followed_[count].start);
        sum += glm::dot(moved, moved);
    }
    return count > 0 ? sum / static_cast<double>(count) : std::numeric_limits<double>::quiet_NaN();
}

} // namespace motes::measure
