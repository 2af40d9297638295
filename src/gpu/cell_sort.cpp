#include "cell_sort.hpp"

#include "motes/core/assert.hpp"

namespace motes::gpu {

void CellSort::run(const Device& device, const Storage& storage, const ParticleBuffers& from, std::size_t count,
                   const Grid& grid) const {
    MOTES_ASSERT(count <= storage.capacity && grid.entries() <= most_cells(storage.capacity));
    MOTES_ASSERT(&from != &storage.sorted);
    const std::size_t starts = grid.entries() + 1; // the last is the end
    storage.cell_starts().clear(starts * sizeof(std::uint32_t));
    bin_.bind({from.bodies, storage.cell_starts(), storage.cell_slots});
    grid.set_in(bin_);
    device.run(bin_, count);

    scan(device, storage.scan_levels, starts);

    scatter_.bind({from.bodies, from.motions, storage.sorted.bodies, storage.sorted.motions, storage.cell_starts(),
                   storage.cell_slots});
    device.run(scatter_, count);
}

/// The padding of the first level's last run affects only sums beyond the end.
void CellSort::scan(const Device& device, std::span<const Buffer> levels, std::size_t numbers) const {
    MOTES_ASSERT(levels.size() >= 2);
    const std::size_t invocations = divide_rounding_up(numbers, 4);
    scan_.bind({levels[0], levels[1]});
    device.run(scan_, invocations);
    if (numbers <= scan_run) return;
    scan(device, levels.subspan(1), divide_rounding_up(numbers, scan_run));
    carry_.bind({levels[0], levels[1]});
    device.run(carry_, invocations);
}

} // namespace motes::gpu
