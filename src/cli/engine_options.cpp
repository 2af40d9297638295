#include "engine_options.hpp"

#include "motes/core/errors.hpp"
#include "motes/cpu/cpu_engine.hpp"

#include <algorithm>

namespace motes::cli {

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

std::unique_ptr<Engine> EngineOptions::make_engine() {
    if (choice() == EngineChoice::gpu) throw std::runtime_error("this build has no GPU engine");
    return cpu::make_engine({.threads = threads()});
}

} // namespace motes::cli
