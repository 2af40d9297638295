#include "cell_grid.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/geometry.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace motes::measure {
namespace {

constexpr std::uint32_t no_cell = std::numeric_limits<std::uint32_t>::max();
constexpr double most_cells_across = 1 << 30;

} // namespace

CellGrid::CellGrid(const Space& space, float least_width, const Particles& particles) : space_(space) {
    MOTES_ASSERT(least_width > 0 && particles.size() < no_cell);
    for (int axis = 0; axis < space.dimensions(); ++axis)
        counts_[axis] =
            static_cast<std::int32_t>(std::clamp(double{space.extent()[axis]} / least_width, 1.0, most_cells_across));
    const double all_cells = 1.0 * counts_[0] * counts_[1] * counts_[2];
    hashed_ = space.boundary == Boundary::open || all_cells > 8 * static_cast<double>(particles.size());
    table_.assign(hashed_ ? std::bit_ceil(2 * particles.size() + 1) : static_cast<std::size_t>(all_cells), no_cell);

    cell_of_.reserve(particles.size());
    for (const Particle& particle : particles) {
        const Coordinates coordinates = coordinates_of(particle.position);
        std::uint32_t& cell = table_[slot_of(coordinates)];
        if (cell == no_cell) {
            cell = size();
            coordinates_.push_back(coordinates);
        }
        cell_of_.push_back(cell);
    }
    sort_members();
}

CellGrid::Coordinates CellGrid::coordinates_of(glm::vec3 position) const {
    position = confined(space_, position);
    Coordinates coordinates{};
    for (int axis = 0; axis < space_.dimensions(); ++axis) {
        const double along = double{position[axis]} / space_.extent()[axis] * counts_[axis];
        if (space_.boundary == Boundary::open)
            coordinates[axis] =
                static_cast<std::int32_t>(std::floor(std::clamp(along, -most_cells_across, most_cells_across)));
        else
            coordinates[axis] = along > 0 ? std::min(static_cast<std::int32_t>(along), counts_[axis] - 1) : 0;
    }
    return coordinates;
}

std::size_t CellGrid::slot_of(Coordinates coordinates) const {
    const std::uint64_t index =
        (static_cast<std::uint64_t>(coordinates[2]) * counts_[1] + coordinates[1]) * counts_[0] + coordinates[0];
    if (!hashed_) return index;
    std::uint64_t mixed = index * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 32)) * 0xbf58476d1ce4e5b9;
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = (mixed >> 32) & mask;
    while (table_[slot] != no_cell && coordinates_[table_[slot]] != coordinates) slot = (slot + 1) & mask;
    return slot;
}

void CellGrid::sort_members() {
    starts_.assign(coordinates_.size() + 1, 0);
    for (const std::uint32_t cell : cell_of_) ++starts_[cell];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(cell_of_.size());
    for (auto particle = static_cast<std::uint32_t>(cell_of_.size()); particle-- > 0;)
        members_[--starts_[cell_of_[particle]]] = particle;
}

CellGrid::Block CellGrid::block(std::uint32_t cell) const {
    // Along each axis, the places that the block has.
    struct Step {
        std::int32_t place;
        float shift;
    };
    std::array<std::array<Step, 3>, 3> steps{};
    std::array<std::size_t, 3> step_counts{0, 0, space_.is_flat() ? 1U : 0U};
    for (int axis = 0; axis < space_.dimensions(); ++axis) {
        for (const int way : {-1, 0, 1}) {
            const std::int32_t place = coordinates_[cell][axis] + way;
            const int wraps = space_.boundary == Boundary::open ? 0 : place < 0 ? -1 : place >= counts_[axis] ? 1 : 0;
            // In a grid of one or two cells, those across the seam are in the block already.
            if (wraps != 0 && (space_.boundary != Boundary::wrap || counts_[axis] <= 2)) continue;
            steps[axis][step_counts[axis]++] = {place - wraps * counts_[axis],
                                                static_cast<float>(wraps) * space_.extent()[axis]};
        }
    }
    Block block;
    for (const Step& z : std::span(steps[2]).first(step_counts[2]))
        for (const Step& y : std::span(steps[1]).first(step_counts[1]))
            for (const Step& x : std::span(steps[0]).first(step_counts[0]))
                if (const std::uint32_t found = table_[slot_of({x.place, y.place, z.place})]; found != no_cell)
                    block.cells[block.count++] = {found, {x.shift, y.shift, z.shift}};
    return block;
}

} // namespace motes::measure
