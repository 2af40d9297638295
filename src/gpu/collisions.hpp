#pragma once

#include "grid.hpp"
#include "scene_tables.hpp"
#include "storage.hpp"

namespace motes::gpu {

/// Collisions, a colour of quads at a time: see shaders/gpu/quad.glsl.
class CollisionSolver {
public:
    explicit CollisionSolver(int dimensions) : dimensions_(dimensions) {}

    /// Resolves the contacts among the storage's sorted particles, and then applies the walls and the boundary. It
    /// overwrites the moved particles, and adds to the status, whose lists of dense tiles must be empty. It stops early
    /// if it is cancelled or finds an overflow.
    void run(Device& device, const Storage& storage, const SceneTables& tables, std::size_t count, const Grid& grid,
             const Scene& scene, const CancelFlag& cancel) const;

private:
    bool collide_sparse(Device& device, const Grid& grid, unsigned colour, const CancelFlag& cancel) const;
    bool collide_dense(Device& device, const Status& status, unsigned colour, const CancelFlag& cancel) const;

    int dimensions_;
    Kernel find_dense_{dimensions_, "find_dense_quads.comp"}, sparse_{dimensions_, "collide.comp"},
        dense_{dimensions_, "collide_dense.comp"};
    Kernel confine_{dimensions_, "confine.comp"};
};

} // namespace motes::gpu
