#include "collisions.hpp"

#include <bit>

namespace motes::gpu {

void CollisionSolver::run(Device& device, const Storage& storage, const SceneTables& tables, std::size_t count,
                          const Grid& grid, const Scene& scene, const CancelFlag& cancel) const {
    if (tables.has_walls()) storage.moved.bodies.copy_from(storage.sorted.bodies, 0, count * record_bytes(dimensions_));
    // The first three kernels use the same bindings.
    sparse_.bind({storage.sorted.bodies, storage.sorted.motions, storage.cell_starts(), storage.dense_tiles});
    for (const Kernel* kernel : {&confine_, &dense_, &sparse_, &find_dense_}) {
        kernel->use();
        kernel->set_space(scene.space);
        kernel->set("restitution", scene.collisions.restitution);
        grid.set_in(*kernel);
    }
    find_dense_.use();
    device.run(find_dense_, grid.entries());
    const Status status = device.read_status();
    if (status.overflowed != 0) return;
    for (unsigned colour = 0; colour < 1U << dimensions_; ++colour)
        if (!collide_sparse(device, grid, colour, cancel) || !collide_dense(device, status, colour, cancel)) return;
    confine_.bind({storage.sorted.bodies, storage.sorted.motions, storage.moved.bodies});
    tables.bind_walls(confine_);
    device.run(confine_, count);
}

bool CollisionSolver::collide_sparse(Device& device, const Grid& grid, unsigned colour,
                                     const CancelFlag& cancel) const {
    constexpr std::size_t most_pairs_in_group = 64 * 496; // quads, and the pairs among 32 discs
    const glm::ivec3 parity(colour % 2, colour / 2 % 2, colour / 4);
    const glm::ivec3 quads = (grid.table_size + 1 - parity) / 2;
    const std::size_t count = static_cast<std::size_t>(quads.x) * quads.y * quads.z;
    sparse_.use();
    sparse_.set("parity", parity);
    sparse_.set("count", static_cast<unsigned>(count));
    return device.run_in_batches(sparse_, sparse_.groups_for(count), most_pairs_in_group, cancel);
}

bool CollisionSolver::collide_dense(Device& device, const Status& status, unsigned colour,
                                    const CancelFlag& cancel) const {
    constexpr std::size_t most_pairs_in_group = 64 * 64 * 8; // two tiles; with its barrier a pair costs several
    dense_.use();
    dense_.set("colour", colour);
    for (unsigned pairing = 0; pairing < std::bit_ceil(status.most_tiles[colour]); ++pairing) {
        dense_.set("pairing", pairing);
        if (!device.run_in_batches(dense_, status.dense_tiles[colour], most_pairs_in_group, cancel)) return false;
    }
    return true;
}

} // namespace motes::gpu
