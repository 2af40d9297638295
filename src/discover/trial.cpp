#include "motes/discover/trial.hpp"

#include "observation.hpp"

#include "motes/core/generators.hpp"
#include "motes/core/geometry.hpp"
#include "motes/core/reactions.hpp"
#include "motes/cpu/cpu_engine.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::discover {
namespace {

constexpr double frame_seconds = 0.2; // between an observation's frames
constexpr int intervals_in_observation = 8;
constexpr std::size_t most_growth = 3;     // of a sample's population
constexpr double least_reaches_across = 4; // of a sample's shorter side

struct Checkpoint {
    int frame;          // at which its observation starts
    double least_score; // a lower score ends the trial
};
constexpr auto full_trial = std::to_array<Checkpoint>({{25, 0.02}, {60, 0.05}, {90, 0.05}, {115, 0.05}, {140, 0}});
constexpr auto brief_trial = std::to_array<Checkpoint>({{15, 0.03}, {35, 0}});

/// A sample world being stepped.
class TrialRun {
public:
    TrialRun(World world, const CancelFlag& cancel)
        : world_(std::move(world)), engine_(cpu::make_engine({.threads = 1})), cancel_(cancel) {
        const Time& time = world_.scene.time;
        steps_per_frame_ = static_cast<int>(std::clamp(frame_seconds * time.speed / time.dt + 0.5, 1.0, 50.0));
        engine_->load(world_.particles);
    }

    /// None if the world overflowed or the trial was cancelled.
    std::optional<Observation> observe_from(int first_frame) {
        const Time& time = world_.scene.time;
        Observation observation{.seconds = intervals_in_observation * steps_per_frame_ * double{time.dt} / time.speed};
        for (int frame = 0; frame <= intervals_in_observation; ++frame) {
            if (!run_to(static_cast<std::uint64_t>(first_frame + frame) * steps_per_frame_)) return std::nullopt;
            engine_->read(observation.frames.emplace_back());
        }
        if (!run_to(world_.state.step + 1)) return std::nullopt;
        engine_->read(observation.step_after);
        return observation;
    }

    [[nodiscard]] const Scene& scene() const { return world_.scene; }
    World finish() {
        engine_->read(world_.particles);
        return std::move(world_);
    }

private:
    bool run_to(std::uint64_t step) {
        while (world_.state.step < step)
            if (engine_->step(world_.scene, world_.scene.time.dt, world_.state, cancel_) != StepOutcome::done)
                return false;
        return true;
    }

    World world_;
    std::unique_ptr<Engine> engine_;
    const CancelFlag& cancel_;
    int steps_per_frame_;
};

std::span<const Traits> latest(std::span<const Traits> history, std::size_t count) {
    return history.last(std::min(history.size(), count));
}

/// The mean of the later observations, with less persistence if the score was falling or the trial ended early.
Traits final_traits(std::span<const Traits> history, bool ended_early) {
    const std::span<const Traits> later = latest(history, 3);
    Traits mean;
    for (const Traits& traits : later)
        for (const TraitColumn& column : trait_columns())
            mean.*column.value += traits.*column.value / static_cast<double>(later.size());
    const double best = std::ranges::max(history, {}, &Traits::score).score;
    const double last = (history.back().score + later[later.size() / 2].score) / 2;
    if (best > 0) mean.persistence *= std::min(1.0, last / (0.7 * best));
    if (ended_early) mean.persistence /= 4;
    mean.score = mean.structure * mean.motion * mean.persistence;
    return mean;
}

} // namespace

Scene sample_of(const Scene& scene, std::size_t particles) {
    Scene sample = scene;
    sample.camera.clear();
    sample.forces.drift = 0;
    sample.field.enabled = false;
    // Rules under which the population explodes must not make their trial take hours.
    const auto most_born = static_cast<std::uint32_t>(std::min(most_growth * particles, max_particles));
    if (has_births(scene)) sample.space.capacity = std::min(scene.space.capacity, most_born);
    if (population(scene) <= particles) return sample;

    const double share = static_cast<double>(particles) / static_cast<double>(population(scene));
    const double least_scale =
        least_reaches_across * mean_entry(scene.forces.attraction_radius) / (2.0 * round_radius(scene.space));
    const double scale = std::clamp(least_scale, side_of(scene.space, share), 1.0);
    sample.space.set_extent(scene.space.extent() * static_cast<float>(scale));
    sample.field.target *= static_cast<float>(scale);
    for (Wall& wall : sample.walls)
        for (glm::vec2& point : wall.points) point *= static_cast<float>(scale);
    if (has_births(scene))
        sample.space.capacity = std::min(static_cast<std::uint32_t>(share * scene.space.capacity), most_born);
    sample.forces.strength *= static_cast<float>(scale * scale * (scene.space.is_flat() ? 1 : scale) / share);
    for (Species& species : sample.species)
        species.count = static_cast<std::uint32_t>(std::lround(species.count * share));
    return sample;
}

std::optional<Find> run_trial(const Scene& scene, std::size_t trial_size, const CancelFlag& cancel,
                              TrialLength length) {
    const auto checkpoints = length == TrialLength::full ? std::span<const Checkpoint>(full_trial) : brief_trial;
    // A solid body has more particles than a flat one.
    TrialRun run(spawn_world(sample_of(scene, scene.space.is_flat() ? trial_size : 2 * trial_size)), cancel);
    std::vector<Traits> history;
    for (const Checkpoint& checkpoint : checkpoints) {
        const std::optional<Observation> observation = run.observe_from(checkpoint.frame);
        if (cancel) return std::nullopt;
        if (!observation) return Find{scene, spawn_world(run.scene()), {}};
        history.push_back(traits_of(run.scene(), *observation));
        // One observation may fall in a quiet moment of a lively world.
        if (std::ranges::max(latest(history, 2), {}, &Traits::score).score < checkpoint.least_score) break;
    }
    Find find{scene, run.finish(), final_traits(history, history.size() < checkpoints.size())};
    if (find.scene.description.empty()) find.scene.description = describe(find.traits);
    return find;
}

} // namespace motes::discover
