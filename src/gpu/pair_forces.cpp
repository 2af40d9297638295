#include "pair_forces.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/force_law.hpp"

namespace motes::gpu {

bool PairForces::run(Device& device, const Storage& storage, std::size_t count, const Grid& grid, const Scene& scene,
                     const CancelFlag& cancel) {
    constexpr std::size_t most_pairs_in_group = 64 * 128 * 16; // particles, tile_length and rounds in forces.comp
    const Forces& forces = scene.forces;
    if (uploaded_ != forces) upload_rules(forces);
    const float reach = forces.attraction_radius.greatest();
    kernel_.use();
    kernel_.set_space(scene.space);
    grid.set_in(kernel_);
    kernel_.set("count", static_cast<unsigned>(count));
    const std::array<float, 4>& cubic = shape_of(forces.law).cubic;
    kernel_.set("cubic", glm::vec4(cubic[0], cubic[1], cubic[2], cubic[3]));
    kernel_.set("species_count", static_cast<unsigned>(forces.matrix.side()));
    kernel_.set("longest_reach_squared", reach * reach);
    kernel_.set("columns_in_reach", grid.columns_in_reach);

    for (std::size_t pass = 0, blocks = kernel_.groups_for(count); blocks > 0; ++pass) {
        device.reset_status();
        kernel_.bind({storage.sorted.bodies, storage.cell_starts(), rules_, storage.force_sums,
                      storage.block_lists[pass % 2], storage.block_lists[1 - pass % 2]});
        kernel_.set("resumes", pass > 0);
        if (!device.run_in_batches(kernel_, blocks, most_pairs_in_group, cancel)) return false;
        blocks = device.read_status().unfinished_blocks;
        MOTES_ASSERT(blocks <= kernel_.groups_for(count));
    }
    return true;
}

void PairForces::upload_rules(const Forces& forces) {
    constexpr float smallest_core = 1e-12F; // keeps repulsion / core finite
    const std::size_t species = forces.matrix.side();
    std::vector<Rule> rules(species * species);
    for (std::size_t pair = 0; pair < rules.size(); ++pair) {
        const auto entry = [&](const PairTable& table) { return table.at(pair / species, pair % species); };
        const float core = entry(forces.repulsion_radius);
        const float reach = entry(forces.attraction_radius);
        rules[pair] = {entry(forces.matrix), core < smallest_core ? 0 : forces.repulsion / core, core, reach};
    }
    rules_.upload(std::as_bytes(std::span(rules)));
    uploaded_ = forces;
}

} // namespace motes::gpu
