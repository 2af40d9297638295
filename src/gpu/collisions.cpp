#include "collisions.hpp"

#include <bit>

namespace motes::gpu {

bool CollisionSolver::run(Device& device, const Storage& storage, const SceneTables& tables, const CellSort& sort,
                          std::size_t count, const DiscSizes& sizes, const Scene& scene,
                          const CancelFlag& cancel) const {
    const float largest_small = sizes.largest_small(most_large_discs);
    const Grid grid = collision_grid(scene.space, largest_small, count);
    if (!sort.run(device, Stage::collision_sort, storage, storage.moved, count, grid, cancel)) return false;
    device.demands.reset();
    if (tables.has_walls()) storage.moved.bodies.copy_from(storage.sorted.bodies, 0, count * record_bytes(dimensions_));
    // The first three kernels use the same bindings.
    sparse_.bind({storage.sorted.bodies, storage.sorted.motions, storage.cell_starts(), storage.dense_tiles});
    for (const Kernel* kernel : {&confine_, &touch_large_, &large_, &dense_, &sparse_, &find_dense_}) {
        kernel->use();
        kernel->set_space(scene.space);
        kernel->set("restitution", scene.collisions.restitution);
        grid.set_in(*kernel);
    }
    find_dense_.use();
    device.run(find_dense_, grid.entries());
    const Demand demand = device.demands.get(Stage::dense_quads);
    for (unsigned colour = 0; colour < 1U << dimensions_; ++colour)
        if (!collide_sparse(device, grid, colour, cancel) || !collide_dense(device, demand, colour, cancel))
            return false;
    if (largest_small < sizes.greatest() && !collide_large(device, storage, sort, count, largest_small, cancel))
        return false;
    confine_.bind({storage.sorted.bodies, storage.sorted.motions, storage.moved.bodies});
    tables.bind_walls(confine_);
    device.run(confine_, count);
    return true;
}

bool CollisionSolver::collide_large(Device& device, const Storage& storage, const CellSort& sort, std::size_t count,
                                    float largest_small, const CancelFlag& cancel) const {
    constexpr std::size_t contacts_in_batch = 1024;     // times most_large_discs, under llvmpipe's limit on a loop
    constexpr std::size_t pairs_like_a_batch = 1 << 20; // one invocation leaves most of a device idle
    // The cells' starts and slots and the force sums are not needed now.
    const auto bind = [&](const Kernel& kernel) {
        kernel.bind({storage.sorted.bodies, storage.sorted.motions, storage.cell_starts(), storage.cell_slots,
                     storage.force_sums});
        kernel.set("largest_small", largest_small);
    };
    device.demands.reset();
    for (const Kernel* kernel : {&find_large_, &touch_large_}) {
        bind(*kernel);
        device.run(*kernel, count);
    }
    sort.scan(device, storage.scan_levels, count + 1);
    bind(list_large_);
    device.run(list_large_, count);
    const std::size_t contacts = device.demands.get(Stage::large_discs).large_contacts;
    large_.use();
    large_.set("count", static_cast<unsigned>(contacts_in_batch));
    for (std::size_t first = 0; first < contacts; first += contacts_in_batch) {
        large_.set("first_contact", static_cast<unsigned>(first));
        if (!device.run_in_batches(large_, 1, pairs_like_a_batch, cancel)) return false;
    }
    return true;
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

bool CollisionSolver::collide_dense(Device& device, const Demand& demand, unsigned colour,
                                    const CancelFlag& cancel) const {
    constexpr std::size_t most_pairs_in_group = 64 * 64 * 8; // two tiles; with its barrier a pair costs several
    dense_.use();
    dense_.set("colour", colour);
    for (unsigned pairing = 0; pairing < std::bit_ceil(demand.most_tiles[colour]); ++pairing) {
        dense_.set("pairing", pairing);
        if (!device.run_in_batches(dense_, demand.dense_tiles[colour], most_pairs_in_group, cancel)) return false;
    }
    return true;
}

} // namespace motes::gpu
