#include "engine_options.hpp"

#include "motes/core/errors.hpp"
#include "motes/core/fallback_engine.hpp"
#include "motes/cpu/cpu_engine.hpp"
#include "motes/gpu/gpu_engine.hpp"

#include <algorithm>
#include <cstdio>

namespace motes::cli {
namespace {

void note_fallback(const char* reason) {
    std::fprintf(stderr, "motes: using the CPU engine: %s\n", reason);
}

} // namespace

Option threads_option(std::optional<std::uint64_t>& threads) {
    return {"--threads", "N", &threads, "How many threads compute (default: one a core)", false, 1, 1024};
}

void EngineOptions::declare(std::vector<Option>& options) {
    options.push_back({"--engine", "auto|cpu|gpu", &engine_, "What computes the steps (default: " + engine_ + ")"});
    options.push_back(threads_option(threads_));
}

EngineChoice EngineOptions::choice() const {
    std::string name = engine_;
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    if (name == "auto") return EngineChoice::automatic;
    if (name == "cpu") return EngineChoice::cpu;
    if (name == "gpu") return EngineChoice::gpu;
    throw InputError("--engine: there is no \"" + engine_ + "\"; allowed: auto, cpu, gpu");
}

void EngineOptions::require_context() {
    if (!context_) context_ = gl::make_windowless_context();
}

bool EngineOptions::takes_gpu() {
    const EngineChoice wanted = choice();
    if (wanted == EngineChoice::cpu) return false;
    try {
        require_context();
    } catch (const std::runtime_error& failure) {
        if (wanted == EngineChoice::gpu) throw std::runtime_error(std::string("--engine gpu: ") + failure.what());
        note_fallback(failure.what());
        return false;
    }
    const gpu::GpuSupport verdict = gpu::support_of(gl::current_device());
    if (wanted == EngineChoice::gpu || verdict.preferred) return true;
    note_fallback(verdict.reason.c_str());
    return false;
}

std::unique_ptr<Engine> EngineOptions::make_engine() {
    if (takes_gpu()) {
        if (choice() == EngineChoice::gpu) return gpu::make_engine();
        try {
            return with_fallback(gpu::make_engine(), [threads = threads()](const char* refusal) {
                note_fallback(refusal);
                return cpu::make_engine({.threads = threads});
            });
        } catch (const std::runtime_error& failure) { // the driver could not build a shader, or has no memory
            note_fallback(failure.what());
        }
    }
    return cpu::make_engine({.threads = threads()});
}

} // namespace motes::cli
