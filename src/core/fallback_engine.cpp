#include "motes/core/fallback_engine.hpp"

#include <stdexcept>

namespace motes {
namespace {

class FallbackEngine final : public Engine {
public:
    using Maker = std::function<std::unique_ptr<Engine>(const char*)>;

    FallbackEngine(std::unique_ptr<Engine> first, Maker make_roomier)
        : engine_(std::move(first)), make_roomier_(std::move(make_roomier)) {}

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
        } catch (const std::runtime_error& refusal) { // not std::bad_alloc, which no other engine would be spared
            std::unique_ptr<Engine> roomier = make_roomier_(refusal.what());
            roomier->load(particles);
            engine_ = std::move(roomier);
        }
    }

private:
    std::unique_ptr<Engine> engine_;
    Maker make_roomier_;
};

} // namespace

std::unique_ptr<Engine> with_fallback(std::unique_ptr<Engine> first, FallbackEngine::Maker make_roomier) {
    return std::make_unique<FallbackEngine>(std::move(first), std::move(make_roomier));
}

} // namespace motes
