#include "motes/gpu/gpu_engine.hpp"

#include <stdexcept>

namespace motes::gpu {

std::unique_ptr<Engine> make_engine() {
    throw std::runtime_error("this build has no GPU engine");
}

} // namespace motes::gpu
