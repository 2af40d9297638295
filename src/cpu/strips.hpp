#pragma once

#include "columns.hpp"
#include "workers.hpp"

#include <glm/vec2.hpp>

#include <algorithm>

namespace motes::cpu {

/// The world cut into equal horizontal strips. Within a strip particles are in order of x, then of id, so the
/// neighbours in a strip are one run of indices, and the order depends on nothing but the particles themselves.
struct Strips {
    std::int32_t count = 1;
    float per_length = 0;              // strips in a unit of y
    std::vector<std::uint32_t> starts; // count + 1 indices

    /// What lies outside the world belongs to the first or last strip.
    [[nodiscard]] std::int32_t at(float y) const {
        return static_cast<std::int32_t>(std::min(std::max(y * per_length, 0.0F), static_cast<float>(count - 1)));
    }

    /// The strip that holds the particle at this index.
    [[nodiscard]] std::int32_t holding(std::size_t index) const {
        return static_cast<std::int32_t>(std::upper_bound(starts.begin(), starts.end(), index) - starts.begin()) - 1;
    }
};

/// How many strips of at least this height to cut: never so many that an empty world would cost memory.
std::int32_t strip_count(float world_height, double least_height, std::size_t particles);

class StripSorter {
public:
    /// Copies `from` into `to` in strip order.
    const Strips& sort(const Columns& from, Columns& to, glm::vec2 world_size, std::int32_t count, Workers& workers);

private:
    void deal_into_strips(const Columns& from, float world_width, Workers& workers);
    void sort_strip(std::size_t strip, const Columns& from, Columns& to);

    struct Key {
        std::uint32_t place; // rises with x, though not strictly
        std::uint32_t index;
    };

    Strips strips_;
    LargeVector<Key> keys_, spare_keys_;
    std::vector<std::uint32_t> cursors_; // for each chunk of particles and each strip
};

} // namespace motes::cpu
