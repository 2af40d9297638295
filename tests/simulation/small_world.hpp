#pragma once

#include "support/catch.hpp"
#include "support/random_commands.hpp"

#include "motes/cpu/cpu_engine.hpp"
#include "motes/simulation/session.hpp"

namespace motes::test {

inline World small_world(std::uint32_t each = 100) {
    Scene scene = default_scene(3);
    scene.space.size = {400, 300};
    for (Species& species : scene.species) species.count = each;
    return spawn_world(scene);
}

inline EnginePolicy one_thread() {
    return EnginePolicy(cpu::make_engine({.threads = 1}));
}

} // namespace motes::test
