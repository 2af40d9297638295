#include "motes/discover/trial.hpp"

#include "sighting.hpp"

#include "motes/core/generators.hpp"
#include "motes/cpu/cpu_engine.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::discover {
namespace {

constexpr double beat_seconds = 0.2; // between a sighting's frames
constexpr int beats_in_sighting = 8;
constexpr double least_reaches_across = 4; // of a sample's shorter side

struct Checkpoint {
    int beat;        // at which its sighting starts
    double hopeless; // a lower score ends the trial
};
constexpr auto checkpoints = std::to_array<Checkpoint>({{25, 0.02}, {60, 0.05}, {90, 0.05}, {115, 0.05}, {140, 0}});

/// A sample world being stepped.
class TrialRun {
public:
    TrialRun(World world, const CancelFlag& cancel)
        : world_(std::move(world)), engine_(cpu::make_engine({.threads = 1})), cancel_(cancel) {
        const Time& time = world_.scene.time;
        steps_in_beat_ = static_cast<int>(std::clamp(beat_seconds * time.speed / time.dt + 0.5, 1.0, 50.0));
        engine_->load(world_.particles);
    }

    /// None if the world overflowed or the trial was cancelled.
    std::optional<Sighting> watch_from(int beat) {
        const Time& time = world_.scene.time;
        Sighting sighting{.seconds = beats_in_sighting * steps_in_beat_ * double{time.dt} / time.speed};
        for (int frame = 0; frame <= beats_in_sighting; ++frame) {
            if (!run_to(static_cast<std::uint64_t>(beat + frame) * steps_in_beat_)) return std::nullopt;
            engine_->read(sighting.frames.emplace_back());
        }
        if (!run_to(world_.state.step + 1)) return std::nullopt;
        engine_->read(sighting.step_after);
        return sighting;
    }

    [[nodiscard]] const Scene& scene() const { return world_.scene; }
    World finish() {
        engine_->read(world_.particles);
        return std::move(world_);
    }

private:
    bool run_to(std::uint64_t step) {
        for (; world_.state.step < step; ++world_.state.step) {
            if (engine_->step(world_.scene, world_.scene.time.dt, cancel_) != StepOutcome::done) return false;
            world_.state.time += world_.scene.time.dt;
        }
        return true;
    }

    World world_;
    std::unique_ptr<Engine> engine_;
    const CancelFlag& cancel_;
    int steps_in_beat_;
};

std::span<const Traits> latest(std::span<const Traits> seen, std::size_t count) {
    return seen.last(std::min(seen.size(), count));
}

/// The mean of the later sightings, marked down if the world was running down or was dropped.
Traits verdict_of(std::span<const Traits> seen) {
    const std::span<const Traits> later = latest(seen, 3);
    Traits verdict;
    for (const Traits& traits : later)
        for (const TraitColumn& column : trait_columns())
            verdict.*column.value += traits.*column.value / static_cast<double>(later.size());
    const double best = std::ranges::max(seen, {}, &Traits::score).score;
    const double last = (seen.back().score + later[later.size() / 2].score) / 2;
    if (best > 0) verdict.persistence *= std::min(1.0, last / (0.7 * best));
    if (seen.size() < checkpoints.size()) verdict.persistence /= 4;
    verdict.score = verdict.structure * verdict.motion * verdict.persistence;
    return verdict;
}

} // namespace

Scene sample_of(const Scene& scene, std::size_t particles) {
    Scene sample = scene;
    sample.camera.clear();
    sample.forces.drift = 0;
    sample.field.enabled = false;
    if (population(scene) <= particles) return sample;

    const double share = static_cast<double>(particles) / static_cast<double>(population(scene));
    const double roomy = least_reaches_across * mean_entry(scene.forces.attraction_radius) /
                         std::min(scene.space.size.x, scene.space.size.y);
    const double scale = std::clamp(roomy, std::sqrt(share), 1.0);
    sample.space.size *= static_cast<float>(scale);
    sample.field.target *= static_cast<float>(scale);
    sample.forces.strength *= static_cast<float>(scale * scale / share);
    for (Species& species : sample.species)
        species.count = static_cast<std::uint32_t>(std::lround(species.count * share));
    return sample;
}

std::optional<Find> run_trial(const Scene& scene, std::size_t trial_size, const CancelFlag& cancel) {
    TrialRun run(spawn_world(sample_of(scene, trial_size)), cancel);
    std::vector<Traits> seen;
    for (const Checkpoint& checkpoint : checkpoints) {
        const std::optional<Sighting> sighting = run.watch_from(checkpoint.beat);
        if (cancel) return std::nullopt;
        if (!sighting) return Find{scene, spawn_world(run.scene()), {}};
        seen.push_back(traits_of(run.scene(), *sighting));
        // One sighting may catch a lively world in a lull or a crash.
        if (std::ranges::max(latest(seen, 2), {}, &Traits::score).score < checkpoint.hopeless) break;
    }
    Find find{scene, run.finish(), verdict_of(seen)};
    if (find.scene.description.empty()) find.scene.description = describe(find.traits);
    return find;
}

} // namespace motes::discover
