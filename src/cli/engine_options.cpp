#include "engine_options.hpp"

#include "motes/core/errors.hpp"
#include "motes/cpu/cpu_engine.hpp"
#include "motes/gpu/gpu_engine.hpp"

#include <algorithm>
#include <cstdio>

namespace motes::cli {
namespace {

void note_fallback(const char* reason) {
    std::fprintf(stderr, "motes: using the CPU engine: %s\n", reason);
}

/// The GPU engine, until it is given a world that it cannot hold.
class GpuThenCpu final : public Engine {
public:
    explicit GpuThenCpu(int threads) : threads_(threads) {}

    [[nodiscard]] std::string description() const override { return engine_->description(); }
    [[nodiscard]] bool is_reproducible() const override { return engine_->is_reproducible(); }
    void read(Particles& particles) override { engine_->read(particles); }
    std::shared_ptr<const Frame> frame() override { return engine_->frame(); }
    void nudge(const Space& space, const Nudge& nudge) override { engine_->nudge(space, nudge); }
    StepOutcome step(const Scene& scene, float dt, const CancelFlag& cancel) override {
        return engine_->step(scene, dt, cancel);
    }

    void load(const Particles& particles) override {
        try {
            engine_->load(particles);
        } catch (const std::runtime_error& refusal) { // the CPU engine throws only std::bad_alloc
            std::unique_ptr<Engine> roomier = cpu::make_engine({.threads = threads_});
            roomier->load(particles);
            engine_ = std::move(roomier);
            note_fallback(refusal.what());
        }
    }

private:
    int threads_;
    std::unique_ptr<Engine> engine_ = gpu::make_engine();
};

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
    const gpu::Verdict verdict = gpu::judge(gl::current_device());
    if (wanted == EngineChoice::gpu || verdict.preferred) return true;
    note_fallback(verdict.reason.c_str());
    return false;
}

std::unique_ptr<Engine> EngineOptions::make_engine() {
    if (takes_gpu()) {
        if (choice() == EngineChoice::gpu) return gpu::make_engine();
        try {
            return std::make_unique<GpuThenCpu>(threads());
        } catch (const std::runtime_error& failure) { // the driver could not build a shader, or has no memory
            note_fallback(failure.what());
        }
    }
    return cpu::make_engine({.threads = threads()});
}

} // namespace motes::cli
