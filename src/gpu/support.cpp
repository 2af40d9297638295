#include "motes/gpu/gpu_engine.hpp"

namespace motes::gpu {

GpuSupport support_of(const gl::Device& device) {
    if (!device.has_compute) return {false, false, device.name + " has no compute shaders, which need OpenGL 4.3"};
    if (device.is_software) return {true, false, device.name + " is a software rasteriser, slower than the CPU engine"};
    return {true, true, device.name + " has compute shaders"};
}

} // namespace motes::gpu
