// Counts what passes through operator new. oneTBB takes its tasks from a pool of its own, which this does not see.
#include "worlds.hpp"

#include "motes/cpu/cpu_engine.hpp"

#include "support/catch.hpp"

#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> bytes_ever_allocated{0};

void* counted_allocation(std::size_t bytes) noexcept {
    bytes_ever_allocated += bytes;
    return std::malloc(bytes == 0 ? 1 : bytes);
}

} // namespace

void* operator new(std::size_t bytes) {
    if (void* const memory = counted_allocation(bytes)) return memory;
    throw std::bad_alloc();
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    return counted_allocation(bytes);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace motes::test {
namespace {

Scene scene_with_every_stage(Random& random) {
    Scene scene = living_scene(6, random);
    scene.space.size = {5000, 4000};
    scene.collisions.enabled = true;
    scene.field.enabled = true;
    return scene;
}

std::size_t bytes_allocated_by_steps(Engine& engine, const Scene& scene, int steps) {
    const std::size_t before = bytes_ever_allocated;
    int done = 0;
    while (done < steps && step_once(engine, scene, scene.time.dt) == StepOutcome::done) ++done;
    const std::size_t bytes = bytes_ever_allocated - before;
    REQUIRE(done == steps);
    return bytes;
}

} // namespace

TEST_CASE("A steady CPU step allocates nothing") {
    Random random = Random::seeded(1);
    const Scene scene = scene_with_every_stage(random);
    const Particles start = scattered(scene, {.count = 17'000, .speed = 100}, random);
    for (const int threads : {1, 2}) {
        CAPTURE(threads);
        const std::unique_ptr<Engine> engine = cpu::make_engine({.threads = threads});
        engine->load(start);
        CHECK(bytes_allocated_by_steps(*engine, scene, 2) > 0);
        CHECK(bytes_allocated_by_steps(*engine, scene, 10) == 0);
    }
}

TEST_CASE("A vast empty world costs the CPU engine no more memory than a small one") {
    const auto bytes_for = [](float side) {
        Random random = Random::seeded(2);
        Scene scene = scene_with_every_stage(random);
        scene.space.size = {side, side};
        const std::unique_ptr<Engine> engine = cpu::make_engine({.threads = 1});
        engine->load(scattered(scene, {.count = 2000}, random));
        return bytes_allocated_by_steps(*engine, scene, 2);
    };
    CHECK(bytes_for(1e9F) < bytes_for(1000) * 11 / 10);
}

} // namespace motes::test
