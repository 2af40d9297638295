#pragma once

#include "motes/simulation/command.hpp"

namespace motes {

/// What commands leave in force that is not part of the world.
struct Hand {
    std::optional<Brush> brush;
    std::optional<float> dt;
};

/// The only writer of a running world. It owns no thread.
class Simulation {
public:
    Simulation(World world, std::unique_ptr<Engine> engine);

    /// Throws, changing nothing, if the result does not fit in the engine.
    void apply(const Command& command);
    StepOutcome step(const CancelFlag& cancel = never_cancelled);

    /// Carries on with another engine. Throws, keeping the old one, if the world does not fit in it.
    void switch_engine(std::unique_ptr<Engine> engine);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Hand& hand() const { return hand_; }
    [[nodiscard]] float step_length() const { return hand_.dt.value_or(scene_.time.dt); }
    [[nodiscard]] const Engine& engine() const { return *engine_; }

    /// A copy of everything. On the GPU engine it waits for the device.
    [[nodiscard]] World world() const;
    [[nodiscard]] std::shared_ptr<const Frame> frame() const { return engine_->frame(); }

private:
    void set_world(const World& world);
    template <class Change>
    void rework(const Change& change);
    void edit(const command::Edit& edit);
    void touch(const Brush& brush, float seconds);

    std::unique_ptr<Engine> engine_;
    Scene scene_;
    State state_;
    Hand hand_;
};

/// What to tell the user when a step overflows: which setting to lower.
std::string overflow_advice(const Scene& scene);

} // namespace motes
