#include "engines.hpp"

#include "vector_target.hpp"

#include "support/catch.hpp"

namespace motes::test {
namespace {

void on_cpu(const EngineTest& test, std::size_t target) {
    const ChosenTarget chosen(target);
    INFO("the CPU engine with " << cpu::vector_targets()[target].name);
    test(*cpu::make_engine({.threads = 2}));
}

} // namespace

void for_cpu_and_gpu(const EngineTest& test) {
    on_cpu(test, 0);
#ifdef MOTES_GRAPHICS
    on_gpu(test);
#endif
}

void for_each_engine(const EngineTest& test) {
    for_cpu_and_gpu(test);
    for (std::size_t target = 1; target < cpu::vector_targets().size(); ++target) on_cpu(test, target);
}

} // namespace motes::test
