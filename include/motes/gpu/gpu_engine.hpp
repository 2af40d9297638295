#pragma once

#include "motes/core/engine.hpp"
#include "motes/gl/context.hpp"

namespace motes::gpu {

/// Whether the GPU engine can run on a device, and whether `--engine auto` should take it.
struct Verdict {
    bool possible = false;
    bool preferred = false;
    std::string reason; // for people: "llvmpipe is a software rasteriser"
};

Verdict judge(const gl::Device& device);

/// An engine in the context that is current on the calling thread, which must be current for every call to the engine
/// and when it is destroyed. Its frames may be drawn in any context that shares objects with that one, and dropped on
/// any thread, also after the engine. Throws std::runtime_error, saying why, where it cannot work.
std::unique_ptr<Engine> make_engine();

} // namespace motes::gpu
