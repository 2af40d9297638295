#include "motes/measure/reading.hpp"

#include "cell_clusters.hpp"
#include "dense_grid.hpp"
#include "mixing.hpp"

#include "motes/measure/clusters.hpp"

namespace motes::measure {

/// Only one of the two grids is made.
struct Reading::Grids {
    ClusterScale scale;
    std::optional<DenseGrid> dense;
    std::optional<CellGrid> sparse;
};

Reading::Reading(const Scene& scene, const Particles& particles, History history)
    : scene_(scene), particles_(particles), history_(history) {}

Reading::~Reading() = default;

Reading::Grids& Reading::grids() {
    if (grids_) return *grids_;
    auto made = std::make_unique<Grids>();
    made->scale = cluster_scale(scene_, particles_.size());
    const GridShape shape(scene_.space, made->scale.cell_width);
    if (shape.is_sparse(particles_.size()))
        made->sparse.emplace(scene_.space, made->scale.cell_width, particles_);
    else
        made->dense.emplace(shape, particles_);
    return *(grids_ = std::move(made));
}

const Census& Reading::census() {
    if (!census_) census_ = census_of(particles_, scene_.species.size());
    return *census_;
}

double Reading::kinetic_energy() {
    if (kinetic_energy_) return *kinetic_energy_;
    double sum = 0;
    for (const Particle& particle : particles_) {
        const glm::dvec3 velocity = particle.velocity;
        sum += scene_.species[particle.species].mass * glm::dot(velocity, velocity);
    }
    return kinetic_energy_.emplace(sum / 2);
}

const std::vector<std::size_t>& Reading::cluster_sizes() {
    if (cluster_sizes_) return *cluster_sizes_;
    const Grids& grid = grids();
    cluster_sizes_ = grid.dense ? grid.dense->cluster_sizes(grid.scale.crowd_threshold)
                                : label_cells(*grid.sparse, grid.scale.crowd_threshold).sizes;
    std::ranges::sort(*cluster_sizes_);
    return *cluster_sizes_;
}

double Reading::mixing() {
    const Grids& grid = grids();
    if (grid.sparse) return mixing_of(*grid.sparse, particles_);
    const std::optional<double> quick = grid.dense->mixing(census());
    return quick ? *quick : mixing_at(scene_.space, grid.scale.cell_width, particles_);
}

} // namespace motes::measure
