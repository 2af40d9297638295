#pragma once

#include "grid.hpp"
#include "storage.hpp"

namespace motes::gpu {

/// A counting sort by cell, row after row. Within a cell the particles are in id order.
class CellSort {
public:
    explicit CellSort(int dimensions) : dimensions_(dimensions) {}

    /// Fills the storage's sorted particles and cell starts, and overwrites its force sums. False if it was cancelled.
    bool run(Device& device, Stage stage, const Storage& storage, const ParticleBuffers& from, std::size_t count,
             const Grid& grid, const CancelFlag& cancel) const;
    /// Replaces so many numbers of the first level by their exclusive prefix sums.
    void scan(const Device& device, std::span<const Buffer> levels, std::size_t numbers) const;

private:
    int dimensions_;
    Kernel bin_{dimensions_, "bin.comp"}, scan_{dimensions_, "scan.comp"}, carry_{dimensions_, "scan_carry.comp"},
        list_ranks_{dimensions_, "list_ranks.comp"}, scatter_{dimensions_, "scatter.comp"};
};

} // namespace motes::gpu
