#include "contacts.hpp"

#include <bit>

namespace motes::gpu {

void Contacts::run(Device& device, const Storage& storage, std::size_t count, const Grid& grid, const Scene& scene,
                   const CancelFlag& cancel) const {
    // All four kernels use the same bindings.
    confine_.bind({storage.sorted.bodies, storage.sorted.motions, storage.cell_starts(), storage.crowd_tiles});
    for (const Kernel* kernel : {&confine_, &crowds_, &quads_, &find_crowds_}) {
        kernel->use();
        kernel->set_space(scene.space);
        kernel->set("restitution", scene.collisions.restitution);
        grid.set_in(*kernel);
    }
    find_crowds_.use();
    device.run(find_crowds_, grid.entries());
    const Status census = device.read_status();
    if (census.overflowed != 0) return;
    for (unsigned colour = 0; colour < 4; ++colour)
        if (!collide_quads(device, grid, colour, cancel) || !collide_crowds(device, census, colour, cancel)) return;
    confine_.use();
    device.run(confine_, count);
}

bool Contacts::collide_quads(Device& device, const Grid& grid, unsigned colour, const CancelFlag& cancel) const {
    constexpr std::size_t most_pairs_in_group = 64 * 496; // quads, and the pairs among 32 discs
    const glm::ivec2 parity(colour % 2, colour / 2);
    const glm::ivec2 quads = (grid.table_size + 1 - parity) / 2;
    const std::size_t count = static_cast<std::size_t>(quads.x) * quads.y;
    quads_.use();
    quads_.set("parity", parity);
    quads_.set("count", static_cast<unsigned>(count));
    return device.run_paced(quads_, quads_.groups_for(count), most_pairs_in_group, cancel);
}

bool Contacts::collide_crowds(Device& device, const Status& census, unsigned colour, const CancelFlag& cancel) const {
    constexpr std::size_t most_pairs_in_group = 64 * 64 * 8; // two tiles; with its barrier a pair costs several
    crowds_.use();
    crowds_.set("colour", colour);
    for (unsigned pairing = 0; pairing < std::bit_ceil(census.largest_crowd[colour]); ++pairing) {
        crowds_.set("pairing", pairing);
        if (!device.run_paced(crowds_, census.crowd_tiles[colour], most_pairs_in_group, cancel)) return false;
    }
    return true;
}

} // namespace motes::gpu
