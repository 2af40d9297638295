#pragma once

#include "cell_sort.hpp"
#include "grid.hpp"
#include "scene_tables.hpp"
#include "storage.hpp"

namespace motes::gpu {

/// Collisions, a colour of quads at a time: see shaders/gpu/quad.glsl.
class CollisionSolver {
public:
    explicit CollisionSolver(int dimensions) : dimensions_(dimensions) {}

    /// Resolves the contacts among the storage's moved particles, and then applies the walls and the boundary. They
    /// become its sorted ones. False if it was cancelled.
    bool run(Device& device, const Storage& storage, const SceneTables& tables, const CellSort& sort, std::size_t count,
             const DiscSizes& sizes, const Scene& scene, const CancelFlag& cancel) const;

private:
    bool collide_sparse(Device& device, const Grid& grid, unsigned colour, const CancelFlag& cancel) const;
    bool collide_dense(Device& device, const Demand& demand, unsigned colour, const CancelFlag& cancel) const;
    bool collide_large(Device& device, const Storage& storage, const CellSort& sort, std::size_t count,
                       float largest_small, const CancelFlag& cancel) const;

    int dimensions_;
    Kernel find_dense_{dimensions_, "find_dense_quads.comp"}, sparse_{dimensions_, "collide.comp"},
        dense_{dimensions_, "collide_dense.comp"};
    Kernel find_large_{dimensions_, "find_large.comp"}, touch_large_{dimensions_, "touch_large.comp"},
        list_large_{dimensions_, "list_large_contacts.comp"}, large_{dimensions_, "collide_large.comp"};
    Kernel confine_{dimensions_, "confine.comp"};
};

} // namespace motes::gpu
