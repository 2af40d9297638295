#include "reference.hpp"

#include "motes/core/force_law.hpp"

#include "support/catch.hpp"

#include <algorithm>
#include <cmath>

namespace motes::test {
namespace {

struct Point {
    double x, y;
};

struct Disc {
    Point at, velocity;
    double radius;
    std::size_t species;
};

Point separation(const Space& space, Point from, Point to) {
    const Point direct{to.x - from.x, to.y - from.y};
    if (space.boundary != Boundary::wrap) return direct;
    return {std::remainder(direct.x, space.size.x), std::remainder(direct.y, space.size.y)};
}

/// Adds a vector of this length along `direction`, unless that has none.
void add_along(Point& sum, Point direction, double length) {
    if (length == 0 || (direction.x == 0 && direction.y == 0)) return;
    const double scale = length / std::hypot(direction.x, direction.y);
    sum = {sum.x + scale * direction.x, sum.y + scale * direction.y};
}

double field_node(double position, double extent, double cell) {
    if (cell == 0 || cell > extent) return position;
    return cell * std::clamp(std::floor(position / cell), 0.0, std::floor(extent / cell) - 1);
}

Point acceleration_of(const Scene& scene, const Disc& own, const std::vector<Disc>& discs) {
    const Space& space = scene.space;
    Point sum{space.gravity.x, space.gravity.y};
    if (scene.forces.strength != 0) {
        const double longest_reach = scene.forces.attraction_radius.greatest();
        for (const Disc& other : discs) {
            const Point toward = separation(space, own.at, other.at);
            const double distance = std::sqrt(toward.x * toward.x + toward.y * toward.y);
            if (distance >= longest_reach) continue;
            add_along(sum, toward,
                      scene.forces.strength * pair_force(scene.forces, own.species, other.species, distance));
        }
    }
    if (const Field& field = scene.field; field.enabled) {
        const Point toward{field.target.x - field_node(own.at.x, space.size.x, field.cell),
                           field.target.y - field_node(own.at.y, space.size.y, field.cell)};
        add_along(sum, toward, field.strength * own.radius);
    }
    return sum;
}

void collide(const Scene& scene, Disc& a, Disc& b) {
    const Point apart = separation(scene.space, a.at, b.at);
    const double distance = std::sqrt(apart.x * apart.x + apart.y * apart.y);
    const double overlap = a.radius + b.radius - distance;
    if (overlap <= 0) return;
    const Point normal = distance > 0 ? Point{apart.x / distance, apart.y / distance} : Point{1, 0};
    const double closing = (a.velocity.x - b.velocity.x) * normal.x + (a.velocity.y - b.velocity.y) * normal.y;
    const double impulse = std::max(closing, 0.0) * (1 + scene.collisions.restitution) / 2;
    add_along(a.velocity, normal, -impulse);
    add_along(b.velocity, normal, impulse);
    add_along(a.at, normal, -overlap / 2);
    add_along(b.at, normal, overlap / 2);
}

void confine(const Space& space, double extent, double radius, double& position, double& velocity) {
    if (space.boundary == Boundary::wrap) {
        position -= extent * std::floor(position / extent);
        return;
    }
    const double inside = std::clamp(position, radius, extent - radius);
    if ((position - inside) * velocity > 0) velocity *= -space.wall_bounce;
    position = inside;
}

} // namespace

Particles reference_step(const Scene& scene, const Particles& start) {
    std::vector<Disc> before;
    for (const Particle& p : start)
        before.push_back({{p.position.x, p.position.y}, {p.velocity.x, p.velocity.y}, p.radius, p.species});

    const double dt = scene.time.dt;
    std::vector<Disc> discs = before;
    for (Disc& disc : discs) {
        const Point acceleration = acceleration_of(scene, disc, before);
        const double kept = std::exp(-scene.species[disc.species].damping.value_or(scene.space.damping) * dt);
        disc.velocity = {(disc.velocity.x + acceleration.x * dt) * kept,
                         (disc.velocity.y + acceleration.y * dt) * kept};
        disc.at = {disc.at.x + disc.velocity.x * dt, disc.at.y + disc.velocity.y * dt};
    }
    if (scene.collisions.enabled)
        for (std::size_t a = 0; a < discs.size(); ++a)
            for (std::size_t b = a + 1; b < discs.size(); ++b) collide(scene, discs[a], discs[b]);

    Particles end = start;
    for (std::size_t index = 0; index < end.size(); ++index) {
        Disc& disc = discs[index];
        confine(scene.space, scene.space.size.x, disc.radius, disc.at.x, disc.velocity.x);
        confine(scene.space, scene.space.size.y, disc.radius, disc.at.y, disc.velocity.y);
        end[index].position = {disc.at.x, disc.at.y};
        end[index].velocity = {disc.velocity.x, disc.velocity.y};
    }
    return end;
}

void require_close(const Space& space, const Particles& got, const Particles& wanted, double tolerance) {
    REQUIRE(got.size() == wanted.size());
    double squared_speeds = 0;
    double farthest = 0;
    for (const Particle& particle : wanted) {
        squared_speeds += std::pow(particle.velocity.x, 2) + std::pow(particle.velocity.y, 2);
        farthest = std::max<double>({farthest, particle.position.x, particle.position.y});
    }
    const double typical_speed = std::sqrt(squared_speeds / static_cast<double>(wanted.size()));
    for (std::size_t index = 0; index < got.size(); ++index) {
        const Particle& is = got[index];
        const Particle& should = wanted[index];
        const Point moved = separation(space, {is.position.x, is.position.y}, {should.position.x, should.position.y});
        const double velocity_error = std::hypot(is.velocity.x - should.velocity.x, is.velocity.y - should.velocity.y);
        const bool is_itself = is.id == should.id && is.species == should.species && is.radius == should.radius;
        const bool is_in_place = std::hypot(moved.x, moved.y) <= 0.1 * tolerance * farthest;
        if (is_itself && is_in_place && velocity_error <= tolerance * typical_speed) continue;
        CAPTURE(index, is.id, should.id, is.position.x, is.position.y, moved.x, moved.y, velocity_error, typical_speed);
        FAIL("a particle differs");
    }
}

} // namespace motes::test
