#include "reactions.hpp"

#include "neighbour_walk.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/reactions.hpp"

namespace motes::gpu {

std::optional<Reactions::Totals> Reactions::choose(Device& device, Storage& storage, const CellSort& sort,
                                                   std::size_t count, const Scene& scene, StepRandom random,
                                                   const CancelFlag& cancel) const {
    const auto reaction_count = static_cast<unsigned>(scene.reactions.size());
    const float reach = reaction_reach(scene);
    const Grid grid = force_grid(scene.space, reach, count);
    if (reach > 0)
        sort.run(device, storage, storage.moved, count, grid);
    else
        std::swap(storage.sorted, storage.moved);
    choose_.use();
    choose_.set_random(random);
    choose_.set("reaction_count", reaction_count);
    if (!walk_neighbours(device, choose_, storage, storage.force_sums, count, grid, scene.space, cancel))
        return std::nullopt;

    // The cells' starts are not needed now, and their buffer has room for two numbers a particle.
    const Buffer& ranks = storage.cell_starts();
    count_.bind({storage.sorted.motions, storage.force_sums, ranks});
    count_.set("reaction_count", reaction_count);
    device.run(count_, count);
    sort.scan(device, storage.scan_levels, 2 * count + 1);
    const auto rank_at = [&](std::size_t index) {
        std::uint32_t rank = 0;
        device.download(ranks, std::as_writable_bytes(std::span(&rank, 1)), index * sizeof rank);
        return std::size_t{rank};
    };
    const std::size_t survivors = rank_at(count);
    const std::size_t most = std::max<std::size_t>(scene.space.capacity, survivors);
    return Totals{survivors, has_births(scene) ? std::min(rank_at(2 * count), most) - survivors : 0};
}

Census Reactions::apply(Device& device, const Storage& storage, const SceneTables& tables, std::size_t count,
                        Totals totals, const Scene& scene, const State& state, const ParticleBuffers& to) const {
    MOTES_ASSERT(state.next_id + totals.births <= std::uint64_t{1} << 32);
    device.reset_status();
    write_.bind({storage.sorted.bodies, storage.sorted.motions, to.bodies, to.motions, storage.force_sums,
                 storage.cell_starts()});
    tables.bind_walls(write_);
    write_.set_space(scene.space);
    write_.set_random(StepRandom::of(scene.seed, state.step));
    write_.set("reaction_count", static_cast<unsigned>(scene.reactions.size()));
    write_.set("new_count", static_cast<unsigned>(totals.survivors + totals.births));
    write_.set("next_id", static_cast<unsigned>(state.next_id));
    device.run(write_, count);
    const Status status = device.read_status();
    return {status.census.begin(), status.census.end()};
}

} // namespace motes::gpu
