#include "motes/core/spawn.hpp"

#include <array>

namespace motes {
namespace {

glm::vec2 uniform(const SpawnSlot& slot, Random& random) {
    return slot.world_size * glm::vec2{random.unit(), random.unit()};
}

} // namespace

std::span<const SpawnPattern> spawn_patterns() {
    static constexpr std::array patterns{SpawnPattern{"uniform", uniform}};
    return patterns;
}

} // namespace motes
